from cotext.api.boundary import Evidence, Link
from cotext_boundary.coreference.mentions import CorefMention
from cotext_boundary.coreference.resolver import Resolver, resolve
from cotext_boundary.rules.evidence import NO_LINK, cite
from cotext_boundary.syntax import Sentence


def coreference(first: Sentence, second: Sentence, resolver: Resolver = resolve) -> Link:
    """Link sentences where an expression in one stands for something in the other."""

    def cite_mention(mention: CorefMention, role: str) -> Evidence:
        if mention.sentence:
            return cite("second", second, mention.words, role)
        return cite("first", first, mention.words, role)

    crossing = [ref for ref in resolver([first, second]) if ref.anaphor.sentence != ref.antecedent.sentence]
    if not crossing:
        return NO_LINK
    evidence: list[Evidence] = []
    for reference in crossing:
        role = "anaphor" if reference.anaphor.sentence else "cataphor"
        evidence += [cite_mention(reference.antecedent, "referent"), cite_mention(reference.anaphor, role)]
    return Link(True, max(reference.confidence for reference in crossing), tuple(dict.fromkeys(evidence)))
