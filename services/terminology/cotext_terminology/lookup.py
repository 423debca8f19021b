"""The terms that a source will need, before it is translated."""

from collections.abc import Sequence

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import ConceptTerms, SourceTerms
from cotext.language.detection import other_language
from cotext.language.tags import language_name
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept
from cotext_terminology.verdicts import valid_terms

_MOST_IN_PROMPT = 4


def italian_source(source: str) -> str:
    """A text in another language would have no terms, and so seem to need none."""
    if language := other_language(source, ITALIAN):
        detail = tr("The text is in {language}, and a source must be in Italian.", language=language_name(language))
        raise InvalidInputError(detail, code="wrong_language")
    return source


def terms_for(source: str, mentions: Sequence[SourceTerm]) -> SourceTerms:
    """Each concept once, in the order of the source. A word that is a verb, an adjective or a name is left out."""
    found: dict[str, ConceptTerms] = {}
    for mention in mentions:
        for concept in mention.meant if mention.termhood >= Termhood.LIKELY else ():
            terms = found.get(concept.id) or found.setdefault(concept.id, _concept_terms(concept, mention))
            terms.occurrences += [mention.span] if mention.span else []
            terms.is_ambiguous &= len(mention.meant) > 1
    return SourceTerms(list(found.values()), _prompt(source, list(found.values())))


def _concept_terms(concept: Concept, mention: SourceTerm) -> ConceptTerms:
    use = dict.fromkeys(term.text for term in valid_terms(concept, source_obsolete=mention.is_obsolete_for(concept)))
    avoid = dict.fromkeys(term.text for term in concept.terms_in(GERMAN) if term.text not in use)
    return ConceptTerms(concept.id, [], list(use), list(avoid), list(concept.domains), is_ambiguous=True)


def _prompt(source: str, concepts: Sequence[ConceptTerms]) -> str:
    parts = [tr("Translate the Italian text below into German, as it is written in the law of South Tyrol.")]
    if lines := [_instruction(each) for each in concepts if each.use or each.avoid]:
        rule = tr("Where the Italian words have their legal sense, use these terms, inflected as the sentence needs:")
        parts.append("\n".join([rule, *lines]))
    return "\n\n".join([*parts, tr("Answer with the translation only. The text:"), source])


def _instruction(terms: ConceptTerms) -> str:
    italian = " ".join(terms.occurrences[0].text.split())
    if terms.is_ambiguous and terms.domains:
        italian += f" ({terms.domains[0]})"
    avoid = tr("not: {terms}", terms=", ".join(terms.avoid[:_MOST_IN_PROMPT])) if terms.avoid else ""
    return f"- {italian}: " + "; ".join(filter(None, [" / ".join(terms.use[:_MOST_IN_PROMPT]), avoid]))
