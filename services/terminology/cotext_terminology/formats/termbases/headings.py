"""What a column's heading says: `Deutscher Begriff`, `AT`, `st_variants`, `Term (de-AT)`, `Kontext IT` or `domain`."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from cotext_terminology.formats.termbases.languages import Language, language_of_name, language_of_tag
from cotext_terminology.formats.termbases.vocabulary import ABBREVIATIONS, FieldRole, by_word, key, role_of
from cotext_terminology.termbase import GERMAN, ITALIAN, System


class TermKind(StrEnum):
    """What a heading calls the terms below it. A `source` may also be where they were found."""

    TERM = "term"
    SOURCE = "source"
    VARIANT = "variant"
    ABBREVIATION = "abbreviation"


class Heading(NamedTuple):
    """With a `kind` and no `role`, a column may hold terms, in a language that the heading does not settle."""

    role: FieldRole | None = None
    language: Language | None = None
    kind: TermKind | None = None


_LONGEST_PHRASE = 4
_KINDS = dict.fromkeys(ABBREVIATIONS, TermKind.ABBREVIATION) | by_word(
    {
        TermKind.TERM: "terms, translation, target, equivalent, Terminus, Termini, Benennung, Benennungen, Begriff,"
        "Begriffe, Fachbegriff, Bezeichnung, Ausdruck, Entsprechung, Übersetzung, Ziel, Zielsprache, Zielbegriff,"
        "Ausgangssprache, Ausgangsbegriff, Quellsprache, termine, traduzione, equivalente, denominazione, dicitura,"
        "Quelltext, Ausgangstext, Zieltext, source text, target text, richtig, richtige, correct, corretto,"
        "voce, lemma, lingua di partenza, lingua di arrivo, lingua d'arrivo",
        TermKind.SOURCE: "original, Quelle, originale",
        TermKind.VARIANT: "variants, synonym, synonyms, alternative, alternatives, Variante, Varianten, Synonyme,"
        "Alternativen, varianti, sinonimo, sinonimi",
    }
)
# Too vague for the name of a field, and clear above a column of terms.
_RATINGS = by_word(
    {FieldRole.FORBIDDEN: "wrong, falsch, falsche, errato, sbagliato", FieldRole.OBSOLETE: "old, alt, alter, vecchio"}
)
_FILLERS = frozenset("in im auf für for the per of neu neuer new nuovo".split())
_ADJECTIVES = {
    Language(GERMAN): "deutsch dt tedesc ted",
    Language(ITALIAN): "italienisch italian ital",
    Language("lld"): "ladinisch ladin",
    Language("en"): "englisch ingles",
    Language(GERMAN, System.ST): "südtiroler altoatesin sudtiroles",
    Language(GERMAN, System.AT): "österreichisch austriac",
    Language(GERMAN, System.DE): "bundesdeutsch",
    Language(GERMAN, System.CH): "schweizer schweizerisch svizzer",
}
_INFLECTED = {
    stem + ending: language
    for language, stems in _ADJECTIVES.items()
    for stem in stems.split()
    for ending in ("", "e", "er", "es", "en", "o", "a", "i", "hi")
}
# For a tag that would be taken for something else, such as Basque's `eu`.
_TAGGED = re.compile(r"(.*?) ?\(lang=([\w-]+)\)")


def read_heading(name: str) -> Heading:
    if role := role_of(name):
        return Heading(role)
    if language := language_of_name(name):
        return Heading(FieldRole.TERM, language)
    if (tagged := _TAGGED.fullmatch(name)) and (language := language_of_tag(tagged[2])):
        return Heading(role_of(tagged[1]), language)
    meanings = list(_meanings(re.findall(r"[^\W_]+", name[:100])))
    languages = {each for each in meanings if isinstance(each, Language)}
    if any(each.system for each in languages):
        languages = {each for each in languages if each.system or each.code != GERMAN}
    roles = {each for each in meanings if isinstance(each, FieldRole)} - {FieldRole.LANGUAGE}
    kinds = [kind for kind in reversed(TermKind) if any(each is kind for each in meanings)]
    if None in meanings or len(languages) > 1 or len(roles) > 1:
        return Heading()
    language, kind = next(iter(languages), None), next(iter(kinds), None)
    if roles:
        return Heading(roles.pop(), language) if kind in (None, TermKind.TERM) else Heading()
    return Heading(FieldRole.TERM if language and kind is not TermKind.SOURCE else None, language, kind)


def _meanings(words: list[str]) -> Iterator[Language | TermKind | FieldRole | None]:
    """Of each word, or of each phrase such as `Alto Adige`. None stands for an unknown word."""
    while words:
        phrases = (words[:length] for length in range(min(len(words), _LONGEST_PHRASE), 0, -1))
        length, meaning = next(((len(each), known) for each in phrases if (known := _meaning(each))), (1, None))
        if meaning or not (key(words[0]) in _FILLERS or words[0] == "1"):
            yield meaning
        words = words[length:]


def _meaning(words: list[str]) -> Language | TermKind | FieldRole | None:
    phrase = "-".join(words)
    if phrase.isdigit():
        return None if phrase == "1" else TermKind.VARIANT
    # `role_of` would take `Term 2` as a whole, and lose its number.
    role = None if words[-1].isdigit() else role_of(phrase) or _RATINGS.get(key(phrase))
    return _KINDS.get(key(phrase)) or role or language_of_name(phrase) or _INFLECTED.get(key(phrase))
