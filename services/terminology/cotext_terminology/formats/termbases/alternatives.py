"""Whether a slash or a comma parts two terms, or belongs to one. What is in doubt stays one term."""

import re
from collections.abc import Iterator
from itertools import pairwise

from cotext.language import italian
from cotext.language.german import function_words, phrases
from cotext.language.german.compounds import compound_parts
from cotext.language.lexicon import is_word
from cotext.language.spelling import capitalised, letters, without_umlauts
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.tokens import GENDER_ENDING
from cotext_terminology.termbase import GERMAN, ITALIAN, Term

_OUTSIDE_BRACKETS = r"(?![^()\[\]]*[)\]])"
# The matcher reads Lehrer/in and assessore/a as they stand.
_NO_ENDING = rf"(?!-?(?:{GENDER_ENDING}|[aio]|t?rice|essa)\b)"
_SPACED_SLASH = re.compile(rf"(?: /|/ | bzw\.? ){_OUTSIDE_BRACKETS}")
_COMMA = re.compile(f",{_OUTSIDE_BRACKETS}")
SLASH = re.compile(f"/{_NO_ENDING}{_OUTSIDE_BRACKETS}")

_BRACKETS = re.compile(r" [(\[][^()\[\]]*[)\]]")
_WORD = re.compile(r"[^\s,]+")
_PERSONS = re.compile(r"([^/]*?)\b(\w+)/(-?\w+(?:in|frau|a|rice))\b([^/]*)")
_CONJUNCTIONS = function_words.CONJUNCTIONS | italian.CONJUNCTIONS | {"and", "or"}
_ARTICLES = {*phrases.ARTICLES, *italian.ARTICLES}
_FUNCTION_WORDS = {
    GERMAN: {*phrases.PREPOSITIONS, *phrases.ARTICLES, *function_words.RELATIVE_PRONOUNS, *function_words.PRONOUNS}
    | {*function_words.SUBORDINATORS, "als", "wie", "am", "im", "vom", "zum", "zur", "beim", "nein", *_CONJUNCTIONS},
    ITALIAN: {*italian.PREPOSITIONS, *italian.OTHER_PREPOSITIONS, *italian.SUBORDINATORS, *italian.ARTICLES}
    | {"si", "non", *_CONJUNCTIONS},
}
_UNITS = re.compile(
    r"[a-z]{1,2}[²³]?|(?i:euro?|min|kwh|stunden?|std\.?|tag|woche|monat|jahr|kopf|person|einwohner"
    r"|or[ae]|giorno|settimana|mese|anno|persona|abitante|uomo)"
)
_OFFICES = frozenset("ufficio ripartizione dipartimento ministero assessorato servizio settore area agenzia".split())
_AND_SO_ON = ("", "usw.", "etc.", "ecc.", "…", "...", "u.a.", "u. a.")
_SHORTEST_STEM = 4


def alternatives(text: str, language: str) -> list[str]:
    """The terms in a text, each with its brackets. Cut-off words are completed, as in `Landesrat/-rätin`."""
    terms = [text]
    for separator in (_SPACED_SLASH, _COMMA, SLASH):
        terms = [part for term in terms for part in _split(term, separator, language)]
    return terms


def looks_abbreviated(text: str) -> bool:
    return bool(re.fullmatch(r"\w/\w", text)) or is_abbreviation(Term(text, GERMAN))


def shortens(short: str, long: str) -> bool:
    """Whether an abbreviation starts as some words do, and takes its other letters from them in their order."""
    spelled, rest = letters(short[:20]).casefold(), iter(long.casefold())
    return len(spelled) > 1 and spelled[0] == next(rest, "") and all(letter in rest for letter in spelled[1:])


def _split(text: str, separator: re.Pattern[str], language: str) -> list[str]:
    parts = [part.strip() for part in separator.split(text)]
    if len(parts) == 1:
        return parts
    if separator is SLASH and (persons := _both_sexes(text)):
        return persons
    parts = [part for part in parts if part not in _AND_SO_ON]
    # Hals-, Nasen-, Ohrenheilkunde is one thing.
    if language == GERMAN and not (separator is _COMMA and "-," in text):
        parts = list(_completed(parts))
    words = [_WORD.findall(_BRACKETS.sub("", part)) for part in parts]
    are_terms = all(_may_be_term(each, language) for each in words) and not any(
        _continues(first, second, separator, language) for first, second in pairwise(words)
    )
    return parts if parts and are_terms else [text]


def _both_sexes(text: str) -> list[str] | None:
    """`Landesrat/-rätin für Gesundheit`: the words around the pair belong to both."""
    if not (found := _PERSONS.fullmatch(text)):
        return None
    before, man, woman, after = found.groups()
    woman = _with_ending(man, woman[1:]) if woman.startswith("-") else woman
    stem = without_umlauts(man.lower()).removesuffix("mann")[: max(len(man) - 4, 3)]
    if not without_umlauts(woman.lower()).startswith(stem) or len(woman) < len(man):
        return None
    return [before + man + after, re.sub(r"\b([a-zäöü]\w{2,}e)r ", r"\1 ", before) + woman + after]


def _completed(parts: list[str]) -> Iterator[str]:
    """A part that cannot be completed keeps its hyphen."""
    for part in parts:
        if part.startswith("-") and parts[0].isalpha():
            yield _with_ending(parts[0], part[1:]) or part
        elif part.endswith("-") and parts[-1].isalpha() and (start := _start_of_head(parts[-1])):
            yield part[:-1] + parts[-1][start:]
        else:
            yield part


def _with_ending(word: str, ending: str) -> str:
    """The word with another last part: `rätin` takes the place of `rat`, and `vorstand` that of `ausschuss`."""
    if len(ending) < _SHORTEST_STEM:
        return ""
    stem = "mann" if ending == "frau" else without_umlauts(ending).removesuffix("in").removesuffix("e")
    start = without_umlauts(word.lower()).rfind(stem)
    if start == 0:
        return capitalised(ending)
    start = start if start > 0 else _start_of_head(word)
    return word[:start] + ending if start else ""


def _start_of_head(word: str) -> int:
    """The dictionary may spell a part otherwise than the word does, but not at its start."""
    *modifiers, head = compound_parts(word)
    start = word.lower().rfind(head[:3].lower(), 1, len(word) - len(head) + _SHORTEST_STEM)
    return max(start, 0) if modifiers else 0


def _may_be_term(words: list[str], language: str) -> bool:
    if not words or words[0].startswith("-") or words[-1].endswith("-") or not any(map(str.isalpha, words[-1])):
        return False
    return words[-1] not in _FUNCTION_WORDS.get(language, _CONJUNCTIONS) and len("".join(words)) > 1


def _continues(first: list[str], second: list[str], separator: re.Pattern[str], language: str) -> bool:
    """Whether the words after a separator go on with the term before it."""
    linking = _FUNCTION_WORDS.get(language, _CONJUNCTIONS)
    one, other = " ".join(first), " ".join(second)
    if separator is not _COMMA and (_UNITS.fullmatch(other) or (separator is SLASH and _is_one_name(one, other))):
        return True
    starts = {first[0].lower(), second[0]}
    if len(starts) > 1 and any(word in linking for word in starts - _ARTICLES):
        return True
    if second[0] in _ARTICLES and first[0].lower() not in _ARTICLES:
        return True
    if separator is not _SPACED_SLASH and any(map(str.isdigit, other)):
        return True
    if looks_abbreviated(one) or looks_abbreviated(other):
        return False
    if separator is _COMMA and not _CONJUNCTIONS.isdisjoint(second) and first[0] != second[0]:
        return True
    if language == GERMAN and any(map(_is_noun, first)) != any(map(_is_noun, second)):
        return True
    if language != GERMAN and len(first) > 1 and len(second) == 1 and _are_adjectives(first[-1], other):
        return True
    return separator is not _SPACED_SLASH and _may_share_words(first, second, separator, language)


def _is_one_name(first: str, second: str) -> bool:
    """`TCP/IP` and `Kosten/Nutzen-Analyse`."""
    both = first + second
    return (both.isupper() and both.isalpha() and len(both) < 9) or ("-" in second and "-" not in first)


def _is_noun(word: str) -> bool:
    """A cell's first word may have a capital whatever it is."""
    return word[0].isupper() and (is_word(word, GERMAN) or not is_word(word.lower(), GERMAN))


def _are_adjectives(first: str, second: str) -> bool:
    """`manutenzione ordinaria / straordinaria`."""
    agree = first[-1] == second[-1] and italian.may_be_adjective(first) and italian.may_be_adjective(second)
    return agree or first[-3:] == second[-3:]


def _may_share_words(first: list[str], second: list[str], separator: re.Pattern[str], language: str) -> bool:
    """`Antrag auf Erteilung/Verlängerung` is one term, and `Antrag auf Zulassung/Zulassungsantrag` is two."""
    short, long = sorted((first, second), key=len)
    if language == GERMAN:
        is_open = sum(map(_is_noun, long)) > 1 and (separator is SLASH or long is first or len(short) > 1)
        is_parallel = any(word in _FUNCTION_WORDS[GERMAN] for word in short) or first[0] == second[0]
        return is_open and not is_parallel and not _is_compound_of(short[-1], long)
    if separator is _COMMA:
        return len(first) > 1 and first[0].lower() in _OFFICES and second[0].lower() not in _OFFICES
    return len(short) == 1 < len(long) and short[0].lower() not in map(str.lower, long)


def _is_compound_of(word: str, phrase: list[str]) -> bool:
    head, *complements = (each.lower() for each in phrase if _is_noun(each))
    return word.lower().endswith(head) or word.lower().startswith(complements[-1][: _SHORTEST_STEM + 2])
