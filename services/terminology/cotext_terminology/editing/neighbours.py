"""Words next to a term that depend on how it is built or on what it is, and that no edit can make fit another."""

import re

from cotext.language.german.compounds import compound_parts
from cotext.language.german.phrases import Phrase
from cotext.language.spelling import HYPHENS, without_umlauts
from cotext_terminology.editing.compounds import shared_head
from cotext_terminology.editing.persons import FEMININE_ENDING, has_two_forms

_WINDOW = 60
_AND = r"(?:[,/]|und|oder|bzw\.|sowie)"
_JOINED_BEFORE = re.compile(rf"(?<!\w)(\w++[{HYPHENS}]?)\s*+{_AND}\s*+(?:(?:de|di|ein)\w{{1,2}}\s)?$")
_JOINED_AFTER = re.compile(rf"\s*+{_AND}\s*+(?:(?:de|di|ein)\w{{1,2}}\s)?([{HYPHENS}]?\w++)")
_CONJUNCTION = re.compile(r"[,/]|und|oder|bzw|sowie")
_PARTITIVE = re.compile(
    r"\b(?:(?:[jJ]ed|[kK]?[eE]in|Kein|[wW]elch)e[mnrs]?|[dD](?:er|ie|as|e[mns]) [a-zäöüß]{3,20}en?)"
    r" (?:der|dieser|seiner|ihrer|von(?: d\w{2,5})?) (?:\w{1,20} ){0,2}$"
)
_ITALIAN_ARTICLE = re.compile(r"\b(?:[iI]l |[lL][aeo] |(?:[dD]el|[aA]l|[dD]al|[nN]el)(?:l[aeo])? |l['’])$")


def conjuncts(text: str, start: int, end: int) -> list[str]:
    """The words that are joined to the term on either side."""
    near = _CONJUNCTION.search(text, max(start - 12, 0), start)
    before = near and _JOINED_BEFORE.search(text, max(start - _WINDOW, 0), start)
    return [joined[1] for joined in (before, _JOINED_AFTER.match(text, end, end + _WINDOW)) if joined]


def is_borrowed_from(conjunct: str, old: str, new: str) -> bool:
    """In "Bau- und Lenkberechtigung", the fragment needs a part of the old term that the new one lacks."""
    if conjunct[-1] in HYPHENS:
        return not shared_head(old, new)
    return conjunct[0] in HYPHENS and compound_parts(old)[:1] != compound_parts(new)[:1]


def breaks_pair(conjunct: str, written: str, new: Phrase) -> bool:
    """Whether the two are a woman and a man, as in "Dienstnehmerinnen und Dienstnehmer", and the new term is not."""
    man, woman = sorted((conjunct, written), key=len)
    stem = without_umlauts(FEMININE_ENDING.sub("", woman).lower())
    is_pair = len(stem) < len(woman) and without_umlauts(man.lower()).startswith(stem) and len(man) <= len(stem) + 2
    return is_pair and not has_two_forms(new)


def follows_partitive(text: str, start: int) -> bool:
    """In "einer der Verträge", the first word has the gender that the plural does not show."""
    return _PARTITIVE.search(text, max(start - _WINDOW, 0), start) is not None


def follows_italian_article(text: str, start: int) -> bool:
    return _ITALIAN_ARTICLE.search(text, max(start - 8, 0), start) is not None
