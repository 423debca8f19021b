"""CoNLL-U files, as the tokens that stand in the text."""

import re
from typing import NamedTuple

from cotext.files.inputs import InputFile
from cotext.files.lines import numbered_lines

_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")


class TaggedSentence(NamedTuple):
    tokens: list[str]
    tags: list[str]


def read_treebank(file: InputFile) -> list[TaggedSentence]:
    """A token of several words, such as "del" or "dárselo", stays whole and has the tag of the first."""
    sentences: list[TaggedSentence] = []
    covered = range(0)
    for number, line in numbered_lines(file.text):
        if line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 4 or not cells[1] or not (place := _ID.fullmatch(cells[0])):
            raise file.error_at(number, "CoNLL-U has an ID, a form, a lemma and a tag, with tabs.")
        first = int(place[1])
        if place[2] == ".":
            continue
        if not sentences or (first == 1 and len(sentences[-1].tokens) == len(sentences[-1].tags)):
            sentences.append(TaggedSentence([], []))
            covered = range(0)
        if first not in covered:
            sentences[-1].tokens.append(cells[1])
        if place[2]:
            covered = range(first, int(place[3]) + 1)
        elif first not in covered[1:]:
            sentences[-1].tags.append(cells[3].upper())
    tags = {tag for sentence in sentences for tag in sentence.tags}
    if not {"NOUN", "VERB"} < tags or any(len(tokens) != len(tags) for tokens, tags in sentences):
        raise file.error("is no whole treebank with universal tags (NOUN, VERB…) in its fourth column.")
    return sentences
