"""A term that nothing in the source accounts for, as where concessione, which is not listed, became Enteignung."""

from collections.abc import Iterable, Iterator

from cotext.language.lexicon import zipf
from cotext_terminology.alignment.dictionary import source_stems
from cotext_terminology.alignment.words import MOST_WORDS
from cotext_terminology.checking.assessments import valid_entries
from cotext_terminology.checking.pairing.confusions import main_entry
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence
from cotext_terminology.checking.pairing.unlisted import unlisted_nouns, unlisted_words
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import GERMAN, ITALIAN

COMMON = 3.8
"""On the Zipf scale. A commoner word translates more than its concept's names, so the dictionary may excuse it."""
NEAR = 0.35
"""As a share of the sentence."""
_ROOT_LETTERS = 5


def unsupported_terms(sentence: PairedSentence) -> Iterator[tuple[Match, ConceptTerm]]:
    if max(len(sentence.italian.words), len(sentence.german.words)) > MOST_WORDS:
        return
    surplus = {pairing.match for pairing in sentence.surplus}
    for match in sentence.spare_terms:
        entry = main_entry(match)
        if entry is None or match in surplus or is_abbreviation(entry.term) or sentence.has_short_form_for(match):
            continue
        # A word that is a fault for another concept is judged as a doubtful use.
        is_plain = valid_entries(match) == match.entries
        if is_plain and not _has_source(sentence, match) and _displaces_noun(sentence, match):
            yield match, entry


def _has_source(sentence: PairedSentence, match: Match) -> bool:
    """Whether a word is akin to one in the term's Italian names, as cauzione is to deposito cauzionale."""
    names = (term.text for concept, _ in valid_entries(match) for term in concept.terms_in(ITALIAN))
    stems = [source_stems(word, ITALIAN, ITALIAN) for name in names for word in Tokens(name).words]
    german = (sentence.german.words[column] for column in sentence.german_words(match))
    stems += [source_stems(word, GERMAN, ITALIAN) for word in german if zipf(word, GERMAN) >= COMMON]
    italian = (source_stems(sentence.italian.words[row], ITALIAN, ITALIAN) for row in unlisted_words(sentence))
    return not any(stems) or not _roots(stems).isdisjoint(_roots(italian))


def _roots(words: Iterable[frozenset[str]]) -> set[str]:
    return {stem[:_ROOT_LETTERS] for stems in words for stem in stems}


def _displaces_noun(sentence: PairedSentence, match: Match) -> bool:
    """Whether no other noun translates one near its place. If not, the term only spells out what is implied."""
    own, place = set(sentence.german_words(match)), sentence.relative_position(match)
    return any(
        columns <= own and abs(sentence.italian.start(row) / len(sentence.italian.text) - place) <= NEAR
        for row, columns in unlisted_nouns(sentence).items()
    )
