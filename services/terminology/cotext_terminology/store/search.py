"""Looking a word up in a termbase."""

import re
import unicodedata
from enum import IntEnum
from itertools import product
from weakref import WeakKeyDictionary

import msgspec

from cotext.api.termbases import ConceptEntry, ConceptPage
from cotext.language.lexicon import LONGEST_WORD, lemma
from cotext.language.spelling import fold
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.formats.termbases.vocabulary import clean
from cotext_terminology.matching.filed_concepts import FiledConcepts
from cotext_terminology.matching.german import German
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.rules import MatchingRules
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import Concept, Termbase

_APOSTROPHES = str.maketrans("’ʼ", "''")
_ACCENTS = re.compile("[\u0300-\u036f]")
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_SPELLED_OUT = str.maketrans({umlaut: letters for letters, umlaut in _UMLAUTS.items()})
_MAY_BE_UMLAUT = re.compile("ae|oe|(?<![aeq])ue")
_LANGUAGES: tuple[MatchingRules, ...] = (German(), Italian())
_ENDING = r"\w{0,8}\b"
_LINES: WeakKeyDictionary[Termbase, list[str]] = WeakKeyDictionary()


class _Rank(IntEnum):
    NONE = 0
    LEMMA_INSIDE = 1
    INSIDE = 2
    START = 3
    FORM = 4
    WHOLE = 5


def search(termbase: Termbase, query: str, offset: int, limit: int) -> ConceptPage:
    """Concepts whose id is `query` or that have it in a term, in any form or spelling, the closest first."""
    found = list(termbase.concepts)
    if _plain(query := clean(query)):
        ranks = _ranks(termbase, query)
        found = sorted((concept for concept in found if ranks[concept.id]), key=lambda concept: -ranks[concept.id])
    page = msgspec.convert(found[offset : offset + limit], list[ConceptEntry], from_attributes=True)
    return ConceptPage(termbase.name, termbase.version, len(found), page)


def _ranks(termbase: Termbase, query: str) -> dict[str, _Rank]:
    typed = _spellings(query)
    readings = {query.lower(), _MAY_BE_UMLAUT.sub(lambda letters: _UMLAUTS[letters[0]], query.lower())}
    lemmas = {_plain(found) for each in readings for found in _lemmas(each)}
    outline = _outline(readings)
    ranks, related = {}, []
    for concept, lines in with_checkpoints(zip(termbase.concepts, _lines(termbase), strict=True)):
        rank = _Rank.LEMMA_INSIDE if any(each in lines for each in lemmas) else _Rank.NONE
        rank = max(rank, *(_rank(each, lines) for each in typed))
        ranks[concept.id] = _Rank.WHOLE if _plain(concept.id) in typed else rank
        if outline.search(lines):
            terms = (term for term in concept.terms if outline.search(f"\n{_plain(term.text)}"))
            related.append(Concept(concept.id, tuple(terms)))
    for concept in _with_form(related, readings):
        ranks[concept.id] = max(ranks[concept.id], _Rank.FORM)
    return ranks


def _lines(termbase: Termbase) -> list[str]:
    """For each concept, a line for each spelling of each term. One string is searched much faster than many."""
    if termbase not in _LINES:
        texts = ("\n".join(["", *(term.text for term in concept.terms), ""]) for concept in termbase.concepts)
        _LINES[termbase] = ["".join(_spellings(text)) for text in with_checkpoints(texts)]
    return _LINES[termbase]


def _rank(query: str, lines: str) -> _Rank:
    if query not in lines:
        return _Rank.NONE
    return _Rank.WHOLE if f"\n{query}\n" in lines else _Rank.START if f"\n{query}" in lines else _Rank.INSIDE


def _with_form(concepts: list[Concept], readings: set[str]) -> list[Concept]:
    """People type nouns without their capitals."""
    filed = FiledConcepts(concepts)
    written = {form for each in readings for form in (each, each.capitalize(), each.upper())}
    return [entry.concept for form in written for code in filed.tries for entry in filed.terms_with_form(form, code)]


def _lemmas(query: str) -> list[str]:
    """So that Ausschusses finds what Ausschuss does."""
    return list(filter(None, [lemma(query.capitalize(), German.code), lemma(query, Italian.code)]))


def _outline(readings: set[str]) -> re.Pattern[str]:
    """A line that starts and ends with the roots of the query's first and last word. The matcher reads only those."""
    outlines = set()
    for reading, rules in product(readings, _LANGUAGES):
        words = [word for word in map(fold, Tokens(reading).words) if word not in rules.function_words]
        roots = [_plain(rules.root(word))[:LONGEST_WORD] for word in words[:1] + words[1:][-1:]]
        if any(roots) or len(roots) == 1:
            outlines.add(r".*\b".join("-?".join(map(re.escape, root)) + _ENDING for root in roots))
    return re.compile(rf"\n(?:{'|'.join(outlines) or '(?!)'})(?! ?\w)")


def _spellings(text: str) -> set[str]:
    """With each umlaut as a plain vowel, and as two letters."""
    return {text.lower()} if text.isascii() else {_plain(text), _plain(text.lower().translate(_SPELLED_OUT))}


def _plain(text: str) -> str:
    """Without case or accents, as people type into a search box."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_APOSTROPHES).casefold()))
