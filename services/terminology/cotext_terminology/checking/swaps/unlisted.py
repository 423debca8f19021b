"""Parties and bodies that the termbase lacks. They can change places too, so the dictionary pairs them."""

from collections import Counter
from collections.abc import Iterator

from cotext.api.terminology import SourceSpan, Verdict
from cotext.language.lexicon import lemma
from cotext_terminology.checking.assessments import Assessment
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence, Pairing
from cotext_terminology.checking.pairing.unlisted import unlisted_nouns
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.checking.swaps.actors import names_actor
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import GERMAN, Concept, System, Term


def unlisted_actors(sentence: PairedSentence) -> Iterator[Pairing]:
    """A noun whose source is in doubt is left out."""
    actors = list(_german_actors(sentence))
    nouns = unlisted_nouns(sentence) if actors else {}
    rows = {column: _source_of(column, nouns) for column in actors}
    counts = Counter(rows.values())
    return (_pairing(sentence, row, column) for column, row in rows.items() if row is not None and counts[row] == 1)


def _source_of(column: int, nouns: dict[int, set[int]]) -> int | None:
    """Of the nouns that a word may translate, or else of those that none does, the one with the fewest rivals."""
    rows = [row for row in nouns if column in nouns[row]] or [row for row in nouns if not nouns[row]]
    fewest = min((len(nouns[row]) for row in rows), default=0)
    best = [row for row in rows if len(nouns[row]) == fewest]
    return best[0] if len(best) == 1 else None


def _german_actors(sentence: PairedSentence) -> Iterator[int]:
    pairings = (*sentence.pairings, *sentence.surplus)
    paired = {column for pairing in pairings for column in sentence.german_words(pairing.match)}
    for column, word in enumerate(sentence.german.words):
        if column and column not in paired and word.istitle() and names_actor(_base_form(word)):
            yield column


def _base_form(noun: str) -> str:
    return (lemma(noun, GERMAN) or noun).capitalize()


def _pairing(sentence: PairedSentence, row: int, column: int) -> Pairing:
    """Its concept has no id, and only this term."""
    italian, german = sentence.italian, sentence.german
    term = Term(_base_form(german.words[column]), GERMAN, (System.ST,))
    entry = ConceptTerm(Concept("", (term,)), term)
    span = SourceSpan(italian.offset + italian.start(row), italian.offset + italian.end(row), italian.words[row])
    mention = SourceTerm([entry.concept], [entry.concept], Termhood.LIKELY, span=span)
    match = Match(german.offset + german.start(column), german.offset + german.end(column), [entry])
    return Pairing(mention, match, Assessment(Verdict.ACCEPTED, entry, mention.meant), is_sure=False)
