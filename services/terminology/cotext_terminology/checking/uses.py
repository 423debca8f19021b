"""Whether a German word that would be a fault is the legal term at all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cotext.inference.encoder import Encoder
from cotext.language.german.compounds import compound_parts
from cotext.runtime.threads import off_loop
from cotext_terminology.checking import ambiguity
from cotext_terminology.checking.ambiguity import Ambiguity
from cotext_terminology.checking.examples import Embedded, ExampleEncoder
from cotext_terminology.checking.jurisdictions import Jurisdiction, Jurisdictions
from cotext_terminology.checking.places import place_of
from cotext_terminology.checking.proper_names import is_bracketed, is_proper_name, is_quoted
from cotext_terminology.checking.segments import SegmentCheck, Use
from cotext_terminology.checking.verdicts import VALID, verdict_of
from cotext_terminology.grammar.sentences import sentence_around
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import GERMAN, Status

FEWEST_WORDS = 4
"""A shorter sentence, such as a heading, gives the encoder nothing to go by."""
DENSE_TEXT = 80
"""The characters for each term, at most, in a text that is plainly on the termbase's subject."""
FEWEST_DENSE_TERMS = 3
SHORTEST_SURE_ABBREVIATION = 3

_FEDERAL = frozenset({"Bund", "Kanton"})


class _Word(NamedTuple):
    """What the termbase says of a word that is a fault for some concept."""

    ambiguity: Ambiguity
    is_only_wrong: bool
    """It is German, and right for no concept."""
    is_forbidden: bool
    is_of_foreign_state: bool
    is_abbreviation: bool
    has_domain: bool


class _Question(NamedTuple):
    """A match that only the encoder can decide, and that is at most `doubtful` if something else speaks against it."""

    check: SegmentCheck
    match: Match
    word: _Word
    sentence: str
    doubtful: bool


class UseClassifier:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = ExampleEncoder(encoder)

    async def classify(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> None:
        """Fill in the `uses` of each."""
        words: dict[int, _Word | None] = {}  # All matches of one term share their list of entries.
        steps = await off_loop(step for check in checks for step in _classify_by_grammar(check, words))
        if not (questions := list(filter(None, steps))):
            return
        concepts = {concept.id: concept for each in questions for concept, _ in each.match.entries}
        examples = {text for concept in concepts.values() for text in ambiguity.description_of(concept)}
        examples |= {*ambiguity.LEGAL_PROSE, *ambiguity.GENERAL_PROSE}
        vectors = await self._encoder.embed(index, examples, {question.sentence for question in questions})
        await off_loop(_answer(question, vectors) for question in questions)


def _classify_by_grammar(check: SegmentCheck, words: dict[int, _Word | None]) -> Iterator[_Question | None]:
    """Decide what can be decided without the encoder. None marks a step of the work."""
    text, jurisdictions = check.text, Jurisdictions(check.text)
    is_dense = len(check.matches) >= max(FEWEST_DENSE_TERMS, len(text) / DENSE_TEXT)
    defined: set[int] = set()
    for match in check.matches:
        if (key := id(match.entries)) not in words:
            words[key] = _word(match.entries)
        if (word := words[key]) is None:
            continue
        jurisdiction = jurisdictions.of(match)
        if word.is_abbreviation and word.ambiguity is Ambiguity.HIGH and _defines(check, match):
            defined.add(key)
        doubtful = _is_doubtful(text, match, word, jurisdiction)
        if jurisdiction is Jurisdiction.FOREIGN:
            _record(check, match, word, Use.FOREIGN_NAME)
        elif not word.is_only_wrong:
            check.uses[match] = Use.DOUBTFUL
        elif key in defined or is_proper_name(text, match, may_be_surname=word.ambiguity is Ambiguity.HIGH):
            _record(check, match, word, Use.EVERYDAY)
        elif sentence := _telling_sentence(text, match, word, is_dense=is_dense):
            yield _Question(check, match, word, sentence, doubtful)
        else:
            use = Use.DOUBTFUL if word.ambiguity is Ambiguity.HIGH else Use.LEGAL
            _record(check, match, word, use, doubtful=doubtful)
        yield None


def _word(entries: list[ConceptTerm]) -> _Word | None:
    faulty = [entry for entry in entries if verdict_of(entry.term) not in VALID]
    if not faulty:
        return None
    term = faulty[0].term
    return _Word(
        ambiguity.ambiguity_of(term) if term.language == GERMAN else Ambiguity.HIGH,
        len(faulty) == len(entries) and term.language == GERMAN,
        any(entry.term.status is Status.DEPRECATED for entry in faulty),
        term.language == GERMAN and _is_of_foreign_state(term.text),
        is_abbreviation(term),
        any(entry.concept.domains for entry in faulty),
    )


def _is_of_foreign_state(term: str) -> bool:
    """Italy has no Bund and no Kanton, so Bundestag mostly means Germany's own."""
    places = filter(None, map(place_of, term.split()))
    return not _FEDERAL.isdisjoint(compound_parts(term)[:1]) or any(place.is_abroad for place in places)


def _defines(check: SegmentCheck, match: Match) -> bool:
    """Arbeitsgruppe (AG) gives the abbreviation a meaning, unless the words before it are its term."""
    if not is_bracketed(check.text, match):
        return False
    concepts = [concept for concept, _ in match.entries]
    before = check.text[max(match.start - 200, 0) : match.start].lower()
    long_forms = (term.text.split()[-1] for concept in concepts for term in concept.terms if not is_abbreviation(term))
    return not any(form.lower() in before for form in long_forms)


def _is_doubtful(text: str, match: Match, word: _Word, jurisdiction: Jurisdiction) -> bool:
    """Whether the term may be right here even in its legal sense, or is too short to be sure of."""
    return (
        jurisdiction is Jurisdiction.PERHAPS_FOREIGN
        or (word.is_of_foreign_state and jurisdiction is not Jurisdiction.LOCAL)
        or (word.is_abbreviation and len(match.entries[0].term.text) < SHORTEST_SURE_ABBREVIATION)
        or is_quoted(text, match)
    )


def _telling_sentence(text: str, match: Match, word: _Word, *, is_dense: bool) -> str | None:
    """The sentence to ask the encoder about, if it can add anything.

    A termbase that names no domains has one subject. A text full of its terms is on that subject.
    """
    if word.ambiguity is Ambiguity.NONE or (is_dense and not word.has_domain):
        return None
    sentence = sentence_around(text, match.start, match.end, GERMAN)
    return sentence if sum(map(str.isalpha, sentence.split())) + 1 >= FEWEST_WORDS else None


def _answer(question: _Question, vectors: Embedded) -> None:
    check, match, word, sentence, doubtful = question
    evidence = max(ambiguity.legal_evidence(sentence, concept, vectors) for concept, _ in match.entries)
    _record(check, match, word, ambiguity.use_by_evidence(evidence, word.ambiguity), doubtful=doubtful)


def _record(check: SegmentCheck, match: Match, word: _Word, use: Use, *, doubtful: bool = False) -> None:
    """A termbase that forbids a word wants to hear of every use of it."""
    if word.is_forbidden:
        use = Use.LEGAL if use is Use.LEGAL or (use is Use.DOUBTFUL and not match.part) else Use.DOUBTFUL
    check.uses[match] = Use.DOUBTFUL if doubtful and use is Use.LEGAL else use
