"""Text that is not in German."""

import re
from collections.abc import Iterator
from itertools import groupby

from cotext.api.terminology import Finding, Verdict
from cotext.language.italian import ARTICLES, PREPOSITIONS
from cotext.language.lexicon import is_ordinary_word, is_word, zipf
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.faults import fault
from cotext_terminology.fidelity.passages import Passage, PassagePair
from cotext_terminology.grammar.languages import ENGLISH, language_of
from cotext_terminology.termbase import GERMAN, ITALIAN

_WORD = re.compile(r"[^\W\d_]+")
# Addresses on the web, quotations and glosses, which may stay as they are.
_VERBATIM = re.compile(r"""(?<!\S)\S{0,200}(?:@|://|www\.)\S*|[„“"«»][^„“”"«»]{1,300}[“”"«»]|\([^()]{1,300}\)""")
_ABBREVIATION = re.compile(r"\b[^\W\d_]{1,5}\.(?!\s*$)")
_END_OF_A_SENTENCE = re.compile(r"[^\W\d_]{4}[.!?]\s*$")
_STREETS = frozenset({"via", "viale", "piazza", "piazzale", "corso", "vicolo", "largo", "località", "frazione"})
_NO_CONTENT = ARTICLES | PREPOSITIONS.keys() | _STREETS
_FEWEST_IN_A_SENTENCE = 2
_FEWEST_IN_A_CLAUSE = 3
_FEWEST_IN_A_PHRASE = 4


def is_untranslated(source: str, text: str) -> bool:
    """Whether the text is in Italian, or in English. A name, an address or a citation is the same in both languages."""
    is_copy = _is_copy(source, text)
    if not is_copy:
        return _is_in_another_language(text) or _is_in_english(source, text)
    content = _content_words(_blanked(text, is_copy))
    common = sum(_is_italian(word) and not word.istitle() for word in content)
    is_heading = all(map(_is_italian, content)) and not any(word.istitle() for word in content[1:])
    return common >= _FEWEST_IN_A_SENTENCE or (
        common > 0 and (is_heading or _END_OF_A_SENTENCE.search(text) is not None)
    )


def judge_italian_words(pair: PassagePair) -> Iterator[Finding]:
    """A copied word may be a name, and a run of the source's words an official title, so both are doubtful."""
    source, text = pair
    if _is_copy(source.text, text.text):
        content = _content_words(_blanked(text.text, is_copy=True))
        if len(content) == 1 and _is_italian(content[0]) and not any(map(str.isdigit, text.text[-4:])):
            yield fault(Verdict.UNTRANSLATED, messages.COPIED, source, text, is_sure=False)
        return
    known = set(_WORD.findall(source.text))
    for is_copied, group in groupby(_WORD.finditer(_blanked(text.text, is_copy=False)), lambda word: word[0] in known):
        if is_copied and len(run := list(group)) >= _FEWEST_IN_A_PHRASE:
            words = text.part(run[0].start(), run[-1].end())
            if sum(word.islower() and _is_italian(word) for word in _content_words(words.text)) >= _FEWEST_IN_A_CLAUSE:
                yield fault(Verdict.UNTRANSLATED, messages.COPIED, _place_of(words.text, source), words, is_sure=False)
                return


def _is_in_another_language(text: str) -> bool:
    """Names say nothing of a sentence's language."""
    words = [word for word in _WORD.findall(_blanked(text, is_copy=False)) if not word.istitle()]
    if language_of(" ".join(words)) in (GERMAN, None):
        return False
    return (
        sum(word.islower() and not is_word(word, GERMAN) for word in _content_words(" ".join(words)))
        >= _FEWEST_IN_A_SENTENCE
    )


def _is_in_english(source: str, text: str) -> bool:
    """A short sentence shows it only by its first word and its function words. The source's own words are loans."""
    loans = set(_WORD.findall(source.lower()))
    words = [word for at, word in enumerate(_WORD.findall(_blanked(text, is_copy=False))) if not at or word.islower()]
    words = [word.lower() for word in words if word.lower() not in loans]
    is_english = len(words) >= _FEWEST_IN_A_SENTENCE and language_of(" ".join(words)) == ENGLISH
    return is_english and not all(is_word(word, GERMAN) for word in words)


def _is_copy(source: str, text: str) -> bool:
    return _WORD.findall(text.lower()) == _WORD.findall(source.lower())


def _place_of(words: str, source: Passage) -> Passage:
    start = source.text.find(words)
    return source.part(start, start + len(words)) if start >= 0 else source


def _blanked(text: str, is_copy: bool) -> str:
    """A whole sentence in quotation marks or brackets is no gloss."""
    return _VERBATIM.sub(lambda match: match[0] if is_copy and " " in match[0] else " " * len(match[0]), text)


def _content_words(text: str) -> list[str]:
    """Neither articles, prepositions nor abbreviations."""
    words = _WORD.findall(_ABBREVIATION.sub(" ", text))
    return [word for word in words if len(word) > 2 and word.lower() not in _NO_CONTENT]


def _is_italian(word: str) -> bool:
    """In lower case, firma is no German word."""
    lowered = word.lower()
    is_german = is_word(word, GERMAN) if word.islower() else is_ordinary_word(word, GERMAN)
    return is_word(lowered, ITALIAN) and (zipf(lowered, ITALIAN) > zipf(lowered, GERMAN) + 1 or not is_german)
