"""Words that are spelled like a term, but name a person, a firm or something that the text itself abbreviates."""

import re

from cotext.language.german.forms import ADJECTIVE_ENDINGS
from cotext.language.german.nouns import noun
from cotext.language.german.phrases import ARTICLES, CONTRACTIONS, adjective_stem
from cotext.language.lexicon import is_word, lemma
from cotext_terminology.checking.places import place_of
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN

_WINDOW = 60
_TITLES = frozenset({"Herr", "Herrn", "Frau", "Familie", "Firma", "Dr.", "Prof.", "Ing.", "Mag.", "Arch.", "RA"})
_LEGAL_FORM = r"(?:G(?:es)?mbH|[AKO]G|OHG|GbR|Gen\.|e\. ?[VU]\.|S\.?r\.?l\b|S\.?p\.?A\b)"
_REST_OF_FIRM = re.compile(rf"(?: (?:&|[A-ZÄÖÜ][\w-]{{1,30}})){{0,2}} {_LEGAL_FORM}(?!\w)")
_IS_LEGAL_FORM = re.compile(_LEGAL_FORM)


def is_proper_name(text: str, match: Match, *, may_be_surname: bool) -> bool:
    """Anna Pfleger, Pfleger Bau GmbH, and the legal form of Huber GesmbH."""
    is_legal_form = _IS_LEGAL_FORM.fullmatch(text, match.start, match.end)
    if not (may_be_surname or is_legal_form) or text[match.start : match.end] != match.entries[0].term.text:
        return False
    if _REST_OF_FIRM.match(text, match.end):
        return True
    earlier, previous = ["", "", *text[max(match.start - _WINDOW, 0) : match.start].rpartition("\n")[2].split()][-2:]
    if previous in _TITLES:
        return True
    if not (previous.isalpha() and previous.istitle()) or is_word(previous.lower(), GERMAN):
        return False
    return bool(is_legal_form) or _is_first_name(earlier.lower(), previous)


def _is_first_name(earlier: str, word: str) -> bool:
    """A common noun follows a determiner, an adjective or a number, or else has a plural."""
    is_declined = earlier.endswith(ADJECTIVE_ENDINGS) and is_word(adjective_stem(earlier) + "em", GERMAN)
    if earlier in ARTICLES or earlier in CONTRACTIONS or is_declined or earlier[-1:].isdigit() or place_of(word):
        return False
    return lemma(word, GERMAN) == word and noun(word).plural is None


def is_bracketed(text: str, match: Match) -> bool:
    return text[match.start - 1 : match.start] == "(" and text[match.end : match.end + 1] == ")"


def is_quoted(text: str, match: Match) -> bool:
    """The word itself is spoken of, or is a title."""
    return match.start > 0 and text[match.start - 1] in '„“"«»‚' and text[match.end : match.end + 1] in tuple('“”"«»‘')
