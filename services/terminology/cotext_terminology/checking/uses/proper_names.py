"""Words that are spelled like a term, but are a name, an adjective, or the text's own abbreviation."""

import re

from cotext.language.german.forms import ADJECTIVE_ENDINGS, can_only_be_name
from cotext.language.german.phrases import ARTICLES, CONTRACTIONS, PREPOSITIONS, adjective_stem, is_adjective
from cotext_terminology.checking.uses.toponyms import toponym_of
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match

_WINDOW = 60
_TITLES = frozenset({"Herr", "Herrn", "Frau", "Familie", "Firma", "Dr.", "Prof.", "Ing.", "Mag.", "Arch.", "RA"})
_ITALIAN_FORMS = "|".join(r"\.? ?".join(form) for form in ("srls", "srl", "spa", "snc", "sapa", "sas"))
_LEGAL_FORM = re.compile(rf"G(?:es)?mbH|[AKO]G|OHG|GbR|Gen\.|e\. ?[VU]\.|(?i:{_ITALIAN_FORMS})\.?")
_REST_OF_FIRM = re.compile(rf"(?: (?:&|[A-ZÄÖÜ][\w-]{{1,30}})){{0,2}} (?:{_LEGAL_FORM.pattern})(?!\w)")
_FUNCTION_WORDS = frozenset({*ARTICLES, *CONTRACTIONS, *PREPOSITIONS, "jede", "diese", "als"})
_NOUN = re.compile(r"\s[A-ZÄÖÜ]")
_OPENING_MARKS = tuple('(„“"«»')
_CLOSING_MARKS = tuple(')“”"«»')


def is_surname(text: str, match: Match) -> bool:
    """Anna Pfleger, Herr Pfleger, and the firm Pfleger Bau GmbH."""
    if text[match.start : match.end] != match.entries[0].term.text:
        return False
    earlier, previous = _two_words_before(text, match)
    if previous in _TITLES or _REST_OF_FIRM.match(text, match.end):
        return True
    return previous.istitle() and previous.isalpha() and _is_first_name(earlier.lower(), previous)


def is_attribute(text: str, match: Match) -> bool:
    """A participle before its noun is not the noun that is made from it: die auszubildenden Hunde."""
    if match.part or not text[match.start].islower() or not match.entries[0].term.text.istitle():
        return False
    return text[match.start : match.end].endswith(ADJECTIVE_ENDINGS) and _NOUN.match(text, match.end) is not None


def is_legal_form(text: str, match: Match) -> bool:
    """As the end of a firm's name: Huber GesmbH."""
    is_listed = _LEGAL_FORM.fullmatch(text, match.start, match.end) is not None
    previous = _two_words_before(text, match)[1] if is_listed else ""
    return previous[:1].isupper() and previous.lower() not in _FUNCTION_WORDS


def abbreviates_other_words(text: str, match: Match) -> bool:
    """Arbeitsgruppe (AG) gives the abbreviation a meaning, unless the words before it name its concept."""
    if not (text.endswith("(", 0, match.start) and text.startswith(")", match.end)):
        return False
    before = text[max(match.start - _WINDOW, 0) : match.start].lower()
    terms = (term for concept, _ in match.entries for term in concept.terms if not is_abbreviation(term))
    return not any(term.text.rpartition(" ")[2].lower() in before for term in terms)


def is_set_off(text: str, match: Match) -> bool:
    """Alone in quotes or brackets, a word is spoken of, is a title, or explains the one before it."""
    return text.endswith(_OPENING_MARKS, 0, match.start) and text.startswith(_CLOSING_MARKS, match.end)


def _two_words_before(text: str, match: Match) -> list[str]:
    line = text[max(match.start - _WINDOW, 0) : match.start].rpartition("\n")[2]
    return ["", "", *line.rsplit(maxsplit=2)][-2:]


def _is_first_name(earlier: str, word: str) -> bool:
    """A common noun follows a determiner, an adjective or a number, or else has a plural."""
    is_declined = earlier.endswith(ADJECTIVE_ENDINGS) and is_adjective(adjective_stem(earlier))
    if earlier in ARTICLES or earlier in CONTRACTIONS or is_declined or earlier[-1:].isdigit() or toponym_of(word):
        return False
    return can_only_be_name(word)
