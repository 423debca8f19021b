"""Building the aligner's dictionary: `python -m cotext_terminology.training.dictionary STATUTE_WORD_COUNTS OUTPUT`."""

import json
import lzma
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import click
import torch
import wordfreq

from cotext.inference.rows import Floats
from cotext.language import lexicon
from cotext.training.translations import embed_words
from cotext_terminology.alignment.dictionary import dictionary_stem
from cotext_terminology.termbase import GERMAN, ITALIAN

_ITALIAN_FORMS = 50_000
_GERMAN_FORMS = 20_000
_NEIGHBOURS = 10
_TRANSLATIONS = 6
_LEAST_COSINE = 0.65


def lemmas(forms: Iterable[str], language: str) -> list[str]:
    words = (form for form in forms if form.isalpha() and len(form) > 2)
    found = (lexicon.lemma(word, language) or lexicon.lemma(word.capitalize(), language) for word in words)
    return sorted({lemma for lemma in found if lemma}, key=lambda lemma: (len(lemma), lemma))


def statute_words(counts: Path) -> list[str]:
    """The words that the most statutes use."""
    with lzma.open(counts, "rt", encoding="utf-8") as lines:
        statutes = {entry["word"]: sum(entry["statutes"].values()) for entry in map(json.loads, lines)}
    return sorted(statutes, key=statutes.__getitem__, reverse=True)[:_GERMAN_FORMS]


def translations(italian: Floats, german: Floats) -> set[tuple[int, int]]:
    """The numbers of the words that are among each other's nearest.

    Some words are near everything, so each cosine is lowered by the two words' own best ones (Conneau et al. 2018).
    """
    cosines = torch.from_numpy(italian @ german.T)
    is_close = cosines >= _LEAST_COSINE
    for hubness in [cosines.topk(_NEIGHBOURS, axis).values.mean(axis, keepdim=True) for axis in (0, 1)]:
        cosines -= hubness / 2
    is_near = torch.zeros_like(is_close)
    for axis in (0, 1):
        is_near |= cosines >= cosines.topk(_TRANSLATIONS, axis).values.amin(axis, keepdim=True)
    return set(map(tuple, (is_near & is_close).nonzero().tolist()))


def entries(italian: list[str], german: list[str], pairs: Iterable[tuple[int, int]]) -> dict[str, list[str]]:
    stems = defaultdict(set)
    for row, column in pairs:
        stems[dictionary_stem(german[column], GERMAN)].add(dictionary_stem(italian[row], ITALIAN))
    return {key: sorted(stems[key]) for key in sorted(stems)}


@click.command()
@click.argument("counts", type=click.Path(exists=True, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
def build(counts: Path, output: Path) -> None:
    italian = lemmas(wordfreq.top_n_list(ITALIAN, _ITALIAN_FORMS, "large"), ITALIAN)
    german = lemmas(wordfreq.top_n_list(GERMAN, _GERMAN_FORMS, "large") + statute_words(counts), GERMAN)
    found = entries(italian, german, translations(embed_words(italian), embed_words(german)))
    output.write_text(json.dumps(found, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    build()
