"""What every input format is read into: a word with its instances, which the task calls a lexelt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import structs

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import LONGEST_GROUP_NAME, Instance
from cotext.files.faults import OnFault, refuse
from cotext.files.lines import numbered_lines
from cotext.language.detection import detect_language
from cotext.language.lexicon import lemma
from cotext.language.tags import language_code
from cotext_wsi.uses.marks import bare_word


@dataclass
class Lexelt:
    word: str
    language: str | None = None
    senses: int | None = None
    instances: list[Instance] = field(default_factory=list)
    gold: dict[str, str] = field(default_factory=dict)
    """The sense of each instance that has one, by its id."""

    def __post_init__(self) -> None:
        self.word = unicodedata.normalize("NFC", self.word)
        self.language = unicodedata.normalize("NFKC", self.language or "").strip(" .").lower() or None

    def add(self, instance: Instance, sense: str | int | None = None) -> None:
        self.instances.append(instance)
        if sense is not None and sense != "":
            self.gold[str(instance.id)] = str(sense)


def merged(parts: Iterable[Lexelt], on_fault: OnFault = refuse) -> list[Lexelt]:
    """Join the parts of each word, since senses induced apart would share labels and not meanings."""
    words: dict[str, list[Lexelt]] = {}
    for part in _spelt_alike(list(parts)):
        words.setdefault(part.word, []).append(part)
    lexelts = []
    for word, own in words.items():
        try:
            whole = Lexelt(word, _agreed(own, "language"), _agreed(own, "senses"))
        except InvalidInputError as error:
            on_fault(error)
            continue
        for part in own:
            whole.instances += part.instances
            whole.gold |= part.gold
        lexelts.append(whole)
    return lexelts


def joined(files: Mapping[str, list[Lexelt]], on_fault: OnFault) -> list[Lexelt]:
    """Merge the words of several files. Where two files number a word's instances alike, ids get the file's name."""
    parts = [(name, _with_distinct_ids(part, name, on_fault)) for name, own in files.items() for part in own]
    _spelt_alike([part for _, part in parts])
    uses = Counter((part.word, str(instance.id)) for _, part in parts for instance in part.instances)
    clashing = {word for (word, _), count in uses.items() if count > 1}
    for name, part in parts:
        if part.word in clashing:
            part.instances = [structs.replace(instance, id=f"{name}:{instance.id}") for instance in part.instances]
    return merged((part for _, part in parts), on_fault)


def _spelt_alike(parts: list[Lexelt]) -> list[Lexelt]:
    """Give the parts of "Crane" and "crane" their commonest spelling."""
    words: dict[str, list[Lexelt]] = {}
    for part in parts:
        words.setdefault(part.word.lower(), []).append(part)
    for word, own in words.items():
        if len({part.word for part in own}) > 1:
            is_split = _is_german_non_noun(bare_word(word), own)
            alike = [part for part in own if not (is_split and part.word == word)]
            usual = max((count, each) for each, count in Counter(part.word for part in alike).items())[1]
            for part in alike:
                part.word = usual
    return parts


def _is_german_non_noun(word: str, parts: list[Lexelt]) -> bool:
    """In German, "Weg" and "weg" are two words."""
    named = next((part.language for part in parts if part.language), None)
    texts = (instance.text for part in parts for instance in part.instances)
    language = language_code(named) if named else detect_language(" ".join(texts))
    return language == "de" and (lemma(word, "de") or "").islower()


def _with_distinct_ids(lexelt: Lexelt, name: str, on_fault: OnFault) -> Lexelt:
    instances: dict[str, Instance] = {}
    for instance in lexelt.instances:
        if instances.setdefault(key := str(instance.id), instance) is not instance:
            on_fault(
                InvalidInputError(f"{name}, {lexelt.word}: two instances have the id {key[:60]}. Give each its own.")
            )
    return replace(lexelt, instances=list(instances.values()))


def _agreed(parts: list[Lexelt], name: str) -> Any:
    stated = list(dict.fromkeys(value for part in parts if (value := getattr(part, name)) is not None))
    if len(stated) > 1:
        raise InvalidInputError(f"{parts[0].word} is listed with {name} {stated[0]} and with {stated[1]}. Keep one.")
    return stated[0] if stated else None


def group_name(name: str) -> str:
    """Of a long path, the end tells most."""
    return name[-LONGEST_GROUP_NAME:]


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, without the fences around a file that was copied from a chat."""
    return ((number, line) for number, line in numbered_lines(text) if not re.fullmatch(r"```\w*", line))
