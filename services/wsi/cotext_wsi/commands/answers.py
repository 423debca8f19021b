"""Asking the service about one word, and writing its answers in the task's format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cotext.api.envelope import Failure
from cotext.api.wsi import Assignment, AssignResponse, InduceResponse, Share
from cotext.cli.job import Job, reason_of
from cotext_wsi.formats.answers import answer_line
from cotext_wsi.formats.inventories import SavedSenses, senses_of
from cotext_wsi.formats.lexelts import Lexelt


@dataclass(frozen=True)
class Answer:
    word: str
    response: InduceResponse | AssignResponse
    names: dict[str, str]
    """By label. An inventory that was saved alone has none."""
    assigned: list[tuple[int, Assignment]]
    """The instances that got a sense, by their position in the request."""

    def share_of(self, label: str, group: str | None) -> Share:
        """In the group, or among all instances where there are no groups."""
        own = (each.senses for each in self.response.groups or () if each.name == group)
        return next(sense.share for sense in next(own, self.response.senses) if sense.label == label)

    @property
    def lines(self) -> str:
        return "".join(answer_line(self.word, assignment) + "\n" for _, assignment in self.assigned)


def ask(job: Job, lexelt: Lexelt, saved: Sequence[SavedSenses] | None) -> Answer:
    """Induce the word's senses, or label its instances with the saved ones."""
    response: InduceResponse | AssignResponse
    if saved is None:
        response = job.client.wsi.induce(lexelt.word, lexelt.language, lexelt.instances, lexelt.senses, on_error="item")
        names = {sense.label: sense.name for sense in response.senses}
    else:
        senses = senses_of(lexelt.word, saved)
        response, names = job.client.wsi.assign(senses.inventory, lexelt.instances, on_error="item"), senses.names
    return Answer(lexelt.word, response, names, list(_assigned(job, lexelt, response.instances)))


def _assigned(job: Job, lexelt: Lexelt, results: Iterable[Assignment | Failure]) -> Iterator[tuple[int, Assignment]]:
    for position, (instance, result) in enumerate(zip(lexelt.instances, results, strict=True)):
        if isinstance(result, Failure):
            job.fault(f"{lexelt.word}: instance {instance.id}: {reason_of(result)}")
        else:
            yield position, result
