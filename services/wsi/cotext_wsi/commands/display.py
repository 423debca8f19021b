"""Senses, their shares and their concordance, for the terminal."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from cotext.api.wsi import Example, GroupShare, InduceResponse, Instance, Place, Share, UsesResponse
from cotext.cli.output import open_console, print_line, print_table, printable
from cotext.language.tags import english_name
from cotext_wsi.commands.answers import Answer

_TARGET = "bold underline"
_MARKS = {"more": " ▲", "less": " ▼", None: ""}
_FORMS_SHOWN, _GROUPS_ABREAST = 12, 4
_WIDEST_PLACE, _NARROWEST_SIDE = 24, 12


def show_search(uses: UsesResponse) -> None:
    forms = [f"{form} {count:,}" for form, count in uses.forms.items()]
    shown = ", ".join(forms[:_FORMS_SHOWN]) + (", …" if len(forms) > _FORMS_SHOWN else "")
    print_line(f"{summary_of(uses)}\nForms: {shown}\n")
    if len(uses.files) > 1:
        rows = ([file.name, *(f"{n:,}" for n in (file.found, file.sampled, file.left_out))] for file in uses.files)
        print_table("Files", ["File", "Uses", "Sampled", "Left out"], rows)


def summary_of(uses: UsesResponse) -> str:
    sampled, left_out = len(uses.instances), sum(file.left_out for file in uses.files)
    taken = f"a sample of {sampled:,} of " if sampled < uses.found else ""
    summary = f"{uses.word}, {english_name(uses.language)}: {taken}{_counted(uses.found, 'use')}."
    reason = "as another part of speech, or part of an address or another word"
    return f"{summary} Left out {reason}: {left_out:,}." if left_out else summary


def show_senses(answer: Answer, *, with_examples: bool) -> None:
    response = answer.response
    columns = ["Sense", "Name", "Instances", "Share (95% interval)"]
    rows: list[list[object]] = [
        [sense.label, answer.names.get(sense.label), sense.size, _percent(sense.share)] for sense in response.senses
    ]
    if isinstance(response, InduceResponse):
        columns += ["Keywords", "Typical examples"] if with_examples else ["Keywords"]
        for row, sense in zip(rows, response.senses, strict=True):
            row.append(", ".join(sense.keywords))
            if with_examples:
                row.append(Text("\n").join(map(_shown, sense.examples)))
    print_table(answer.word, columns, rows)


def show_comparison(answer: Answer) -> None:
    """Groups stand side by side while they fit, and otherwise below each other."""
    if not (groups := answer.response.groups):
        return
    senses = [_title(answer, sense.label) for sense in answer.response.senses]
    short = _without_shared_folders([group.name or "" for group in groups])
    names = [f"{name} ({_counted(group.size, 'use')})" for name, group in zip(short, groups, strict=True)]
    cells = [list(map(_compared, group.senses)) for group in groups]
    title = f"{answer.word}: shares in each group, with 95% intervals"
    if len(groups) <= max(_GROUPS_ABREAST, len(senses)):
        print_table(title, ["Sense", *names], zip(senses, *cells, strict=True))
    else:
        print_table(title, ["Group", *senses], ([name, *own] for name, own in zip(names, cells, strict=True)))
    if any(sense.contrast for group in groups for sense in group.senses):
        print_line("▲ and ▼ mark an interval wholly above or below that of the other groups.\n")


def show_concordance(answer: Answer, uses: UsesResponse, lines: int) -> None:
    """Of each sense, lines at even steps through the corpus: its most typical ones would make it look too clean."""
    console = open_console()
    for sense in answer.response.senses if lines else ():
        own = [position for position, assignment in answer.assigned if assignment.sense == sense.label]
        shown = [own[len(own) * step // lines] for step in range(lines)] if len(own) > lines else own
        count = f"{len(shown)} of {len(own):,} uses" if len(shown) < len(own) else _counted(len(own), "use")
        console.print(Text(printable(f"{_title(answer, sense.label)} ({count})"), "bold"))
        for line in _aligned([uses.instances[at] for at in shown], [uses.places[at] for at in shown], console.width):
            console.print(line, no_wrap=True, overflow="crop")
        console.print()


def sides_of(instance: Instance | Example) -> tuple[str, str, str]:
    text = instance.text
    return text[: instance.start], text[instance.start : instance.end], text[instance.end :]


def _aligned(instances: Sequence[Instance], places: Sequence[Place], width: int) -> Iterator[Text]:
    labels = [printable(f"{PurePath(place.file).name}:{place.line}") for place in places]
    label_width = min(_WIDEST_PLACE, max(map(cell_len, labels), default=0))
    side = max(_NARROWEST_SIDE, (width - label_width - 12) // 2)
    for label, instance in zip(labels, instances, strict=True):
        before, target, after = map(printable, sides_of(instance))
        left = f" {_end_of(label, label_width)}  {_end_of(before, side)}"
        line = Text.assemble(left, (target, _TARGET), after)
        line.truncate(width, overflow="ellipsis")
        yield line


def _without_shared_folders(names: list[str]) -> list[str]:
    while all(os.sep in name[:-1] for name in names) and len({name.partition(os.sep)[0] for name in names}) == 1:
        names = [name.partition(os.sep)[2] for name in names]
    return names


def _end_of(text: str, width: int) -> str:
    """Set to the right. A Chinese character takes two cells."""
    if cell_len(text) > width:
        text = "…" + set_cell_size(text[::-1], width - 1)[::-1]
    return " " * (width - cell_len(text)) + text


def _title(answer: Answer, label: str) -> str:
    return f"{label}: {name}" if (name := answer.names.get(label)) else label


def _percent(share: Share) -> str:
    return f"{share.value:.0%} ({share.low * 100:.0f}–{share.high * 100:.0f})"


def _compared(sense: GroupShare) -> str:
    return _percent(sense.share) + _MARKS[sense.contrast]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _shown(example: Example) -> Text:
    before, target, after = (printable(re.sub(r"\s+", " ", part)) for part in sides_of(example))
    return Text.assemble(before, (target, _TARGET), after)
