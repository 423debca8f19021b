"""The term of another concept in a mention's place, as Landesregierung is for Consiglio provinciale."""

from collections.abc import Iterator
from itertools import product

from cotext.api.terminology import Verdict
from cotext_terminology.checking.assessments import Assessment, valid_entries
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence, Pairing, italian_stems
from cotext_terminology.checking.pairing.repetitions import is_repetition
from cotext_terminology.checking.pairing.substitutes import Substitutes, holds_term, shortens_term
from cotext_terminology.checking.source.acronyms import share_acronym
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.checking.source.neighbours import has_modifier, is_complement
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.checking.swaps.actors import is_actor
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import ITALIAN, Concept
from cotext_terminology.verdicts import valid_terms, verdict_of


def confusions_in(sentence: PairedSentence, substitutes: Substitutes) -> Iterator[Pairing]:
    spare = {index: match for match in sentence.spare_terms for index in sentence.german_words(match)}
    taken: set[Match] = set()
    for mention in sentence.unrendered:
        noun = substitutes.noun(mention) if spare and mention.termhood >= Termhood.LIKELY else None
        if noun is None or noun not in spare or spare[noun] in taken:
            continue
        judge = _right_for_another if valid_entries(spare[noun]) else _wrong_for_another
        if pairing := judge(sentence, mention, spare[noun]):
            taken.add(pairing.match)
            yield pairing


def _right_for_another(sentence: PairedSentence, mention: SourceTerm, match: Match) -> Pairing | None:
    entry = main_entry(match)
    if entry is None or _is_related(mention, entry.concept) or sentence.has_short_form_for(match):
        return None
    word, own = entry.term.text, sentence.italian_words(mention)
    is_short, is_compound = shortens_term(word, mention), holds_term(word, mention)
    is_in_phrase = is_complement(sentence.italian, own) or has_modifier(sentence.italian, own)
    if (is_short and is_repetition(sentence, mention)) or (is_compound and is_in_phrase):
        return None
    assessment = Assessment(Verdict.WRONG_SENSE, entry, mention.meant, is_another_term=True)
    # A common word may have a looser sense than its term's, but one party or organ is never another.
    is_term = mention.termhood is Termhood.CERTAIN or all(map(is_actor, (*mention.meant, entry.concept)))
    return Pairing(mention, match, assessment, is_sure=is_term and not is_short)


def _wrong_for_another(sentence: PairedSentence, mention: SourceTerm, match: Match) -> Pairing | None:
    """It is a fault anyway, but its own concept's term would be no remedy. It may render a complement's noun too."""
    entry, is_part = match.entries[0], is_complement(sentence.italian, sentence.italian_words(mention))
    if mention.termhood < Termhood.CERTAIN or is_part or _is_related(mention, entry.concept):
        return None
    return Pairing(mention, match, Assessment(verdict_of(entry.term), entry, mention.meant, is_another_term=True))


def main_entry(match: Match) -> ConceptTerm | None:
    return next(filter(_is_main_term, valid_entries(match)), None)


def _is_main_term(entry: ConceptTerm) -> bool:
    """A mere variant, such as Entscheidung for sentenza, is often a general word."""
    return is_abbreviation(entry.term) or entry.term.status is not None or entry.term == valid_terms(entry.concept)[0]


def _is_related(mention: SourceTerm, concept: Concept) -> bool:
    """Whether the one's Italian name is part of the other's, as locazione is of contratto di locazione."""
    own = [entry.term for entry in mention.match.entries] if mention.match else []
    for one, other in product(own, concept.terms_in(ITALIAN)):
        stems, others = set(italian_stems(one.text)), set(italian_stems(other.text))
        if (stems and others and (stems <= others or others <= stems)) or share_acronym(one, other):
            return True
    return False
