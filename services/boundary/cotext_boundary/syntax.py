"""Parsed sentences, in plain objects that outlive spaCy's memory zone."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cotext.inference.rows import Floats

SUBJECTS = frozenset({"nsubj", "nsubjpass"})


@dataclass(eq=False, slots=True)
class ParsedWord:
    """A token. Its offsets count in the text of its sentence, and its labels are those of spaCy's English."""

    index: int
    start: int
    end: int
    text: str
    lower: str
    lemma: str
    pos: str
    tag: str
    dep: str
    entity: str
    vector: Floats | None = field(default=None, repr=False)
    """The lemma's vector, of unit length. Nouns and verbs have one."""
    head: "ParsedWord" = field(init=False, repr=False)
    children: list["ParsedWord"] = field(default_factory=list, repr=False)

    @property
    def is_noun(self) -> bool:
        return self.pos in {"NOUN", "PROPN"}

    @property
    def is_root(self) -> bool:
        return self.head is self

    def dependents(self, *deps: str) -> list["ParsedWord"]:
        return [child for child in self.children if child.dep in deps]

    def ancestors(self) -> Iterator["ParsedWord"]:
        word = self
        while not word.is_root:
            word = word.head
            yield word

    def similarity(self, other: "ParsedWord") -> float:
        return 0 if self.vector is None or other.vector is None else float(self.vector @ other.vector)


@dataclass(eq=False, slots=True)
class Sentence:
    text: str
    words: list[ParsedWord]
    vector: Floats = field(init=False, repr=False)
    """Of unit length."""

    @property
    def root(self) -> ParsedWord | None:
        return next((word for word in self.words if word.is_root), None)

    @property
    def spoken(self) -> list[ParsedWord]:
        """The words without the punctuation."""
        return [word for word in self.words if any(map(str.isalnum, word.text))]

    def after(self, word: ParsedWord) -> str:
        """The next token in lower case, or nothing at the end."""
        return self.words[word.index + 1].lower if word.index + 1 < len(self.words) else ""
