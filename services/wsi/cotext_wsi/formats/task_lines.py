"""The task's line format: `word number-of-senses`, and below it one `id text` for each instance."""

import re

from cotext.api.wsi import Instance
from cotext_wsi.formats.lexelts import Lexelt, numbered_lines, unreadable
from cotext_wsi.marks import marked_words

_HEADING = re.compile(r"(?!\d+(?:\s|$))(\S+)(?:\s+(\d{1,9}))?")
_LAYOUT = "Write a word and its number of senses on one line, and below it an id, a space and a text on each line."


def read_task_lines(text: str, name: str, word: str | None) -> list[Lexelt]:
    """`word` is for instances that stand under no heading. Without it, the word that they all mark is taken."""
    lexelts = [Lexelt(word or "")]
    first_line = 0
    for number, line in numbered_lines(text):
        first_line = first_line or number
        if heading := _HEADING.fullmatch(line):
            lexelts.append(Lexelt(heading[1], senses=int(heading[2]) if heading[2] else None))
        elif len(fields := line.split(maxsplit=1)) == 2:
            lexelts[-1].add(Instance(fields[0], fields[1]))
        else:
            raise unreadable(name, number, f"the instance {line[:40]} has no text. {_LAYOUT}")

    unheaded, *headed = lexelts
    if not unheaded.instances:
        return headed
    if not word:
        shared = set.intersection(*(marked_words(instance.text) for instance in unheaded.instances))
        if len(shared) != 1:
            raise unreadable(name, first_line, f"no word is named above this line. {_LAYOUT} Or use --word.")
        unheaded.word = shared.pop()
    return lexelts
