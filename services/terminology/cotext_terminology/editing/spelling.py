"""A replacement takes the capitals and the full stop of what it replaces."""

import re

from cotext.language.spelling import capitalised
from cotext_terminology.editing.syntax.windows import ends_sentence
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.termbase import Term

_WINDOW = 20
_SENTENCE_START = re.compile(r"""(?:^|[.!?]\s|\n\s*\n|(?:^|\n)[#*>\s-]+)[\s"„“«*_]*$""")
_NEXT_WORD = re.compile(r"\s*+$|[^\S\n]*+\n\s*\n|\s*+(\S{1,30})")


def spelled(form: str, text: str, start: int, end: int, old: Term, new: Term) -> str:
    written = text[start:end]
    if written.isupper() and not is_abbreviation(old):
        form = form.upper()
    elif form[0].islower() and written[0].isupper() and not is_abbreviation(new):
        is_first = _SENTENCE_START.search(text[max(start - _WINDOW, 0) : start]) is not None
        form = capitalised(form) if is_first or old.text[0].islower() else form
    if written[-1] == ".":
        return form.removesuffix(".") + "." if _is_full_stop(text, end) else form
    return form[:-1] if form[-1] == "." and text.startswith(".", end) else form


def _is_full_stop(text: str, end: int) -> bool:
    """Whether the dot of an abbreviation ends the sentence too, as that of "usw." would."""
    following = _NEXT_WORD.match(text, end)
    return not following or not following[1] or ends_sentence("", "usw", following[1])
