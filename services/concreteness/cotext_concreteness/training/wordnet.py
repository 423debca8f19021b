"""WordNet 3.0, read from its database files (see wndb(5) and cntlist(5))."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cotext.api.errors import SetupError

NOUN, VERB, ADJECTIVE, ADVERB = "n", "v", "a", "r"

_FILES = {NOUN: "noun", VERB: "verb", ADJECTIVE: "adj", ADVERB: "adv"}
_SENSE_KEY_TYPES = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}
_BROADER = {"@", "@i"}
_RELATED = {"+", "&", "\\", "=", "$"}
_ADJECTIVE_MARKER = re.compile(r"\(\w+\)$")


@dataclass(frozen=True, eq=False)
class Synset:
    key: str
    pos: str
    lexicographer_file: int
    lemmas: list[str]
    hypernyms: list[str]
    relatives: list[str]
    """Derived forms, similar adjectives and the like."""
    definition: str
    examples: list[str]


class WordNet:
    def __init__(self, folder: Path) -> None:
        if not (folder / "data.noun").is_file():
            raise SetupError(f"{folder} holds no WordNet. Install Debian's wordnet-base, or name it with --wordnet.")
        self.synsets = {
            synset.key: synset for name in _FILES.values() for synset in map(_synset, _lines(folder / f"data.{name}"))
        }
        counts = dict(map(_sense_count, _lines(folder / "cntlist.rev")))
        self.senses: dict[str, dict[Synset, int]] = defaultdict(dict)
        """Each lemma's synsets, with how often the semantic concordances use it in that sense."""
        for pos, name in _FILES.items():
            for lemma, _, total, *rest in map(str.split, _lines(folder / f"index.{name}")):
                for number, offset in enumerate(rest[-int(total) :], 1):
                    self.senses[_spaced(lemma)][self.synsets[pos + offset]] = counts.get((lemma, pos, number), 0)

    def likeliest_pos(self, lemma: str) -> str | None:
        senses = self.senses.get(lemma)
        return max(senses, key=senses.__getitem__).pos if senses else None

    def ancestry(self, synset: Synset) -> set[str]:
        return {synset.key}.union(*(self.ancestry(self.synsets[key]) for key in synset.hypernyms))


def _lines(file: Path) -> Iterator[str]:
    """Leave out the licence, whose lines are indented."""
    return (line for line in file.read_text("utf-8").splitlines() if not line.startswith(" "))


def _synset(line: str) -> Synset:
    entry, _, gloss = line.partition(" | ")
    offset, lexicographer_file, kind, size, *fields = entry.split()
    words, (count, *pointers) = fields[: 2 * int(size, 16) : 2], fields[2 * int(size, 16) :]
    links = [(pointers[at], _key(pointers[at + 2], pointers[at + 1])) for at in range(0, 4 * int(count), 4)]
    key = _key(kind, offset)
    return Synset(
        key=key,
        pos=key[0],
        lexicographer_file=int(lexicographer_file),
        lemmas=[_spaced(_ADJECTIVE_MARKER.sub("", word)) for word in words],
        hypernyms=[other for symbol, other in links if symbol in _BROADER],
        relatives=[other for symbol, other in links if symbol in _RELATED],
        definition=gloss.partition('"')[0].strip("; :"),
        examples=re.findall(r'"([^"]+)"', gloss),
    )


def _key(kind: str, offset: str) -> str:
    return (ADJECTIVE if kind == "s" else kind) + offset


def _spaced(lemma: str) -> str:
    return lemma.replace("_", " ")


def _sense_count(line: str) -> tuple[tuple[str, str, int], int]:
    sense_key, number, count = line.split()
    lemma, _, details = sense_key.partition("%")
    return (lemma, _SENSE_KEY_TYPES[details[0]], int(number)), int(count)
