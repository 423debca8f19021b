"""Sentences of text as people type it, as offsets into that text."""

import re
from collections.abc import Iterator

from cotext.api.envelope import Span
from cotext.language.paragraphs import split_paragraphs, trimmed

# A full stop after these never ends a sentence.
_TITLES = frozenset(
    "mr mrs ms messrs dr prof rev hon gen gov sen rep pres lt col sgt capt cpl pvt maj adm cmdr amb atty supt mt ft "
    "vs v cf viz e.g i.e sig sigg dott avv ing egr cfr hr bzw vgl sra".split()
)
# A full stop after these ends a sentence only before a word that typically opens one.
_ABBREVIATIONS = frozenset(
    "st jr sr inc ltd corp co bros dept univ ave blvd rd etc al approx est jan feb mar apr jun jul aug sep sept oct "
    "nov dec calif fla mass ph.d ecc usw ca".split()
)
_BEFORE_NUMBERS = frozenset("no nos art sec fig vol ch p pp para nr pag n abs".split())
_OPENERS = frozenset(
    "a an the i we you he she it they this that these those there here our my your his her its their and but so yet "
    "however then now today if when while as in on at for by with after before because although what who why how "
    "let no not some many most all every each both yes mr mrs ms il lo la le gli un una ma der die das".split()
)

_END = re.compile(
    r"""(?<![.!?…])[.!?…]++(?:[ ]\.(?=\s)){0,3}+["'”’»)\]*_⁰¹²³⁴-⁹]*+"""
    r"""(?:[ ]?[\U0001f300-\U0001faff☀-➿]++[\ufe0f\u200d]*+)*+(?=\s)"""
    r"|[。！？]++[”’」』）]*+"
)
_NEXT_WORD = re.compile(r"""\s*+["'“‘«(\[¿¡`*_]*+(\w*+)(\.?)""")
_LAST_WORD = re.compile(r"[\w.\u0300-\u036f]*$")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_SPEECH_TAG = re.compile(r"\s+(?:[\w.]{1,30}\s){1,3}?(?:said|asked|replied|cried|shouted|whispered|added)[.,]")


def split_sentences(text: str, language: str) -> Iterator[Span]:
    """Find the sentences, without the white space around them. None crosses a paragraph's end."""
    for paragraph in split_paragraphs(text):
        start = paragraph.start
        for mark in _END.finditer(text, paragraph.start, paragraph.end):
            if mark.end() < paragraph.end and _ends_sentence(text, start, mark):
                yield trimmed(text, start, mark.end())
                start = mark.end()
        yield trimmed(text, start, paragraph.end)


def _ends_sentence(text: str, start: int, mark: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, mark.end())
    next_word, next_stop = following.groups() if following else ("", "")
    before = _LAST_WORD.findall(text[max(start, mark.start() - 12) : mark.start()])[0]
    word = before.lower()
    if mark[0] != ".":
        is_quoted = mark[0][-1] in "\"”’'" and mark[0][0] in "!?"
        return not next_word[:1].islower() and not (is_quoted and _SPEECH_TAG.match(mark.string, mark.end()))
    if word in _TITLES or (word in _BEFORE_NUMBERS and next_word[:1].isdigit()):
        return False
    if word in _ABBREVIATIONS or (_INITIALS.fullmatch(word) and before != "I"):
        is_initial = len(next_word) == 1 and bool(next_stop)
        return next_word[:1].isupper() and next_word.lower() in _OPENERS and not is_initial
    opens_list_item = word.isdigit() and len(word) < 3 and mark.start() - start <= len(word) + 2
    # After an ordinary word, lower case starts a sentence only where the writer started this one so too.
    return not opens_list_item and (not next_word[:1].islower() or text[start : start + 9].lstrip()[:1].islower())
