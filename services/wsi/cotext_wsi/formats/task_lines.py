"""The task's line format: `word number-of-senses`, and below it one `id text` for each instance."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cotext.api.wsi import Instance
from cotext.files.faults import OnFault
from cotext.files.inputs import InputFile
from cotext.files.prose import read_prose
from cotext_wsi.formats.lexelts import Lexelt, content_lines
from cotext_wsi.uses.marks import bare_word, marked_words

Line = tuple[int, str]

# Chinese has no spaces, so only its punctuation tells a sentence from a word.
_WORD = r"[^\s,;:，；：。！？、“”「」『』<>()（）]+"
_SENSES = r"(?:[\s,;:，；：(（]++(\d{1,9})[)）]?)"
_HEADING = re.compile(rf"(?!\d+(?:\W|$))({_WORD})(?:{_SENSES}|[:：])?[,;]*")
_PHRASE_HEADING = re.compile(r"([^\W\d_]{2,}(?: [^\W\d_]+){1,3})\s+(\d{1,2})")
_INSTANCE = re.compile(
    r"[(（]?(\d+)(?:[.)）:：、．]\s+|[)）、．：]|[.:](?=\D))(.+)|([^\s\d]*+\d\S*+|[a-z]|\S++(?=\t))\s++(.+)"
)
_LAYOUT = "Write a word and its number of senses on one line, and below it an id, a space and a text on each line."


def read_task_lines(file: InputFile, word: str | None, on_fault: OnFault) -> list[Lexelt]:
    """`word` is for instances that stand under no heading. Without it, the word that they all mark is taken.

    Unless a heading names `word`, the file is not laid out by words, and what looks like a heading is a title.
    """
    unheaded: list[Line] = []
    blocks = [(Lexelt(word or ""), unheaded)]
    for (number, line), (_, following) in pairwise([*content_lines(read_prose(file)), (0, "")]):
        heading = _heading(line)
        if heading and not _is_use(heading, blocks[-1][0].word, following):
            blocks.append((heading, []))
        else:
            blocks[-1][1].append((number, line))
    for lexelt, lines in blocks:
        lexelt.instances += _instances(lines, file, on_fault)

    first, *headed = (lexelt for lexelt, _ in blocks)
    if word and not any(bare_word(each.word).casefold() == bare_word(word).casefold() for each in headed):
        headed = [replace(each, word=word, senses=None) if _is_title(each, word) else each for each in headed]
    if first.instances and not word:
        shared = set.intersection(*(marked_words(instance.text) for instance in first.instances))
        if len(shared) == 1:
            first.word = shared.pop()
        elif not headed or any(_INSTANCE.fullmatch(line) for _, line in unheaded):  # Else they are a title.
            on_fault(file.error_at(unheaded[0][0], f"no word is named above this line. {_LAYOUT} Or use --word."))
    return [first, *headed] if first.word and first.instances else headed


def _heading(line: str) -> Lexelt | None:
    found = _HEADING.fullmatch(line) or _PHRASE_HEADING.fullmatch(line)
    return Lexelt(found[1], senses=int(found[2]) if found[2] else None) if found else None


def _is_title(heading: Lexelt, word: str) -> bool:
    """With a number it may be "Chapter 2", or another word's heading. The lines below it tell which."""
    texts = [instance.text.casefold() for instance in heading.instances]
    own, named = (sum(bare_word(each).casefold() in text for text in texts) for each in (heading.word, word))
    return heading.senses is None or named >= own


def _is_use(heading: Lexelt, word: str, following: str) -> bool:
    """Without ids, a use may look like a heading: `the bank at gate 2` below `bank`, or `天很蓝` below `蓝`."""
    holds_word = bool(word) and word != heading.word and word.lower() in heading.word.lower()
    return holds_word and heading.word.lower() not in following.lower() and not _INSTANCE.fullmatch(following)


def _instances(lines: list[Line], file: InputFile, on_fault: OnFault) -> Iterator[Instance]:
    """Where most lines start with no id, none is taken to, and their numbers in the file serve."""
    matches = [_INSTANCE.fullmatch(line) for _, line in lines]
    numbered = sum(bool(match) or line.isdigit() for match, (_, line) in zip(matches, lines, strict=True))
    for (number, line), match in zip(lines, matches, strict=True):
        if numbered < len(lines) / 2:
            yield Instance(str(number), line)
        elif match:
            yield Instance(match[1] or match[3], (match[2] or match[4]).strip())
        elif line.isdigit():
            on_fault(file.error_at(number, f"the instance {line[:40]} has no text. {_LAYOUT}"))
        else:
            on_fault(file.error_at(number, f"this line starts with no id, as the others do. {_LAYOUT}"))
