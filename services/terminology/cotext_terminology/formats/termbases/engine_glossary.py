"""Two columns for a translation engine: each Italian term, and the South Tyrolean term that it must become.

An engine applies an entry wherever it sees the words, so a term that has no one right translation is left out.
DeepL and Google take the file as it is. It has no header, no BOM and no source twice.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from cotext.language import italian
from cotext.language.german import nouns
from cotext.language.spelling import letters
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.paths import base_form
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Status, Term
from cotext_terminology.verdicts import valid_terms

# DeepL's limit.
_MOST_BYTES = 1024
# The file has no quoting, and nothing may be a formula where a spreadsheet opens it.
_PLAIN = re.compile(r"(?=[^\W_])(?!.*[;,] *[=+@])[^\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def write_engine_glossary(concepts: Sequence[Concept]) -> bytes:
    senses: dict[str, list[list[str]]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for concept in filter(_is_sense, with_checkpoints(concepts)):
        for source, targets in _translations(concept).items():
            senses[source.casefold()].append(targets)
            spellings.setdefault(source.casefold(), source)
    return "".join(f"{spellings[source]}\t{target}\n" for source, target in _settled(senses, spellings)).encode()


def _settled(senses: dict[str, list[list[str]]], spellings: dict[str, str]) -> Iterator[tuple[str, str]]:
    """A homonym has an entry only if one German term is right for all of its senses."""
    for source, (first, *others) in with_checkpoints(senses.items()):
        shared = set(first).intersection(*others)
        target = next((target for target in first if target in shared), None)
        if target and _fits(spellings[source]) and _fits(target):
            yield source, target


def _is_sense(concept: Concept) -> bool:
    """One that has no local term still is, since the term of another sense would be wrong for it."""
    return {term.status for term in concept.terms_in(GERMAN)} != {Status.DEPRECATED}


def _translations(concept: Concept) -> dict[str, list[str]]:
    """The right translations of each Italian term, the best first."""
    sources = concept.terms_in(ITALIAN)
    men = {base_form(term.text).partition(" ")[0] for term in sources}
    valid = {obsolete: valid_terms(concept, source_obsolete=obsolete) for obsolete in (False, True)}
    translations: dict[str, list[str]] = {}
    for source in sources:
        text = _plain(source)
        # An abbreviation becomes an abbreviation, and words become words, where the concept has both.
        terms = sorted(
            valid[source.status is Status.OBSOLETE], key=lambda term: is_abbreviation(term) != is_abbreviation(source)
        )
        targets = list(map(_plain, terms))
        translations.setdefault(text, _for_women(targets) if _names_woman(text, men) else targets)
    return translations


def _plain(term: Term) -> str:
    """Without a remark at its end, or an ending for both sexes. The brackets of `Verordnung (EU)` are the term's."""
    return term.text if re.search(r"\([A-Z]+\)|\) ", term.text) else base_form(term.text)


def _names_woman(source: str, heads: set[str]) -> bool:
    head = source.partition(" ")[0]
    return head.endswith(("a", "trice")) and not heads.isdisjoint(
        {*italian.other_gender(head), head[:-1] + "e"} - {head}
    )


def _for_women(targets: list[str]) -> list[str]:
    """The feminine of a concept that has both forms. Other nouns, such as `Ratsmitglied`, serve for anyone."""
    feminine = {nouns.feminine(word) for target in targets for word in target.split() if word.istitle()} - {None}
    return [target for target in targets if not feminine or not feminine.isdisjoint(target.split())]


def _fits(text: str) -> bool:
    """One letter, as in `L.` for a law, is as often an initial."""
    return len(letters(text)) > 1 and len(text.encode()) <= _MOST_BYTES and _PLAIN.fullmatch(text) is not None
