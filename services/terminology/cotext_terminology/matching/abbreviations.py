"""Abbreviations match with or without dots and in any case, unless that spells an ordinary word."""

import re
from collections.abc import Iterator

from cotext.language.lexicon import is_ordinary_word
from cotext.language.spelling import letters
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import Term

SHORTEST_ACRONYM = 3
LONGEST_ACRONYM = 6

# How Italian lawyers cut short the words of a name.
_TRUNCATED = {
    "amm": "amministrativo",
    "civ": "civile",
    "cod": "codice",
    "com": "comunale",
    "cons": "consiglio",
    "cost": "costituzionale",
    "decr": "decreto",
    "delib": "deliberazione",
    "fisc": "fiscale",
    "legisl": "legislativo",
    "min": "ministeriale",
    "pen": "penale",
    "proc": "di procedura",
    "prov": "provinciale",
    "reg": "regionale",
    "sent": "sentenza",
    "trib": "tribunale",
}
_LEGISLATIVO = re.compile(r"(?i)(?<![^d.])l(?:e?gs?)?\.?vo$")
_LONGEST_CODE = 3


def is_abbreviation(term: Term) -> bool:
    """DVR, GmbH, avv. and v. a. W. are; GuV-Rechnung and partita IVA only contain one."""
    pieces = term.text.split()
    if len(pieces) > 1:
        return all(piece.endswith(".") for piece in pieces[:-1]) and len(pieces[-1]) <= LONGEST_ACRONYM
    if term.abbreviation or "." in term.text.split("-")[-1]:
        return True
    if "-" in term.text or len(term.text) > LONGEST_ACRONYM:
        return False
    return any(map(str.isupper, term.text[1:]))


def keys(folded: str) -> tuple[str, ...]:
    """What a word would abbreviate. German adds -s, even to Italian ones: die GmbHs, die DPIs."""
    return (folded, folded[:-1]) if folded.endswith("s") else (folded,)


def fits(abbreviation: str, written: str, language: str) -> bool:
    spelled, listed = letters(written), letters(abbreviation)
    if len(spelled) > len(listed):
        return spelled == listed + "s"
    if spelled == listed or "." in written or (spelled.isupper() and len(spelled) > 1):
        return True
    return not is_ordinary_word(spelled, language)


def is_homograph(abbreviation: str, tokens: Tokens, index: int, language: str) -> bool:
    """Whether the neighbours show that a word which is spelled like the abbreviation is something else."""
    written, dotted = tokens.words[index], tokens.gaps[index + 1].startswith(".")
    if "." in written:
        return False
    if written.isupper() and len(written) > 1:
        return _in_capital_heading(tokens, index) and is_ordinary_word(written, language)
    if abbreviation.endswith("."):  # art. is not the English art, nor is cc in 50 cc the civil code
        return not dotted and (len(written) == 1 or is_ordinary_word(written, language))
    return dotted and written != abbreviation and tokens.word(index + 1).isdigit()  # cap. 3 is a chapter, not a CAP


def spelled_out(tokens: Tokens) -> Iterator[tuple[int, str]]:
    """The Italian words that are cut short, each in its usual form: codice for cod., and D.Lgs for d.l.vo."""
    for index, word in enumerate(tokens.words):
        if word.endswith(("vo", "VO")) and _LEGISLATIVO.search(word):
            yield index, _LEGISLATIVO.sub("Lgs", word)
        elif tokens.gaps[index + 1].startswith(".") and (pieces := _truncated(word)):
            yield index, " ".join(_TRUNCATED[piece] for piece in pieces)


def initials_of_code(tokens: Tokens) -> Iterator[tuple[int, str]]:
    """The words of cod. proc. civ. as those of c.p.c., for a termbase that has only the shorter form."""
    for start in (index for index, word in enumerate(tokens.words) if word.lower().partition(".")[0] == "cod"):
        for index in range(start, start + _LONGEST_CODE):
            if not (pieces := _truncated(tokens.word(index))):
                break
            yield index, "".join(piece[0] + "." for piece in pieces)


def _truncated(word: str) -> list[str]:
    pieces = word.lower().split(".")
    return pieces if all(piece in _TRUNCATED for piece in pieces) else []


def _in_capital_heading(tokens: Tokens, index: int) -> bool:
    neighbours = [word for word in tokens.words[max(index - 2, 0) : index + 3] if word.isalpha()]
    return len(neighbours) > 2 and all(map(str.isupper, neighbours))
