"""The task's answer format: `word id c0/0.8 c1/0.2`. A sense without a weight has the weight 1."""

import math

from cotext.api.wsi import Answer, Assignment
from cotext.files.inputs import InputFile
from cotext_wsi.formats.lexelts import content_lines

_LAYOUT = "Write: word id sense[/weight] …"


def as_field(value: object) -> str:
    """White space separates the fields, so within one it is written as an underscore."""
    return "_".join(str(value).split())


def answer_line(word: str, assignment: Assignment) -> str:
    senses = (f"{as_field(label)}/{weight:g}" for label, weight in assignment.weights.items())
    return " ".join([as_field(word), as_field(assignment.id), *senses])


def read_answers(file: InputFile) -> dict[str, dict[str, Answer]]:
    """Give the answers by word and id."""
    answers: dict[str, dict[str, Answer]] = {}
    for number, line in content_lines(file.text):
        if len(fields := line.split()) < 3:
            raise file.error_at(number, f"this is not an answer. {_LAYOUT}")
        word, key, *senses = fields
        if key in answers.setdefault(word, {}):
            raise file.error_at(number, f"{word} {key} is answered a second time. Keep one answer.")
        weights = dict(_weighted(sense, file, number) for sense in senses)
        if len(weights) < len(senses):
            raise file.error_at(number, "a sense is named twice. Give each one weight.")
        answers[word][key] = weights
    return answers


def _weighted(sense: str, file: InputFile, number: int) -> tuple[str, float]:
    if "/" not in sense:
        return sense, 1.0
    label, _, written = sense.rpartition("/")
    try:
        weight = float(written)
    except ValueError:
        weight = math.nan
    if not label or not 0 <= weight < math.inf:
        raise file.error_at(number, f"{sense[:60]} is not a sense with a weight of 0 or more, such as c0/0.8.")
    return label, weight
