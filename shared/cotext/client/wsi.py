"""Word senses."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from msgspec import structs

from cotext.api import wsi as api
from cotext.api.sense_shares import group_shares, sense_shares
from cotext.client.group import Group, blocking, whole
from cotext.client.splitting import MOST_ITEMS, call_in_parts
from cotext.client.uploads import File, upload


class AsyncWordSenseClient(Group):
    induce = whole(api.InduceRequest, api.INDUCE, "Group the instances of a word by sense.")
    evaluate = whole(api.EvaluateRequest, api.EVALUATE, "Score senses against a gold standard.")

    async def assign(
        self,
        /,
        inventory: api.Inventory,
        instances: list[api.Instance],
        *,
        on_error: Literal["request", "item"] = "request",
    ) -> api.AssignResponse:
        """Label new instances with the senses of an inventory. The list may have any length."""
        items = list(instances) if isinstance(instances, Iterator) else instances
        request = api.AssignRequest(inventory, items, on_error=on_error)
        response = await call_in_parts(self._connection, api.ASSIGN, request, MOST_ITEMS, carried=())
        # The response's own shares are those of the last part.
        labels = [_field(sense, "label") for sense in _field(inventory, "senses")]
        groups = [_field(instance, "group") for instance in request.instances]
        return structs.replace(
            response,
            senses=sense_shares(labels, response.instances),
            groups=group_shares(labels, groups, response.instances),
        )

    async def uses(
        self,
        /,
        word: str,
        files: Sequence[File],
        *,
        language: str | None = None,
        pos: api.PartOfSpeech | None = None,
        compare: bool = False,
        sample: int | None = None,
        seed: int | None = None,
        encoding: str | None = None,
    ) -> api.UsesResponse:
        """Find a word's uses in files of running text, and sample them."""
        query = {"word": word, "language": language, "pos": pos, "compare": compare, "sample": sample, "seed": seed}
        listed: list[File] = [files] if isinstance(files, str | PathLike) else list(files)
        response = await upload(self._connection, api.USES, query | {"encoding": encoding}, file=listed)
        return self._connection.read(response, api.UsesResponse)


class WordSenseClient(Group):
    induce = blocking(AsyncWordSenseClient.induce)
    assign = blocking(AsyncWordSenseClient.assign)
    uses = blocking(AsyncWordSenseClient.uses)
    evaluate = blocking(AsyncWordSenseClient.evaluate)


def _field(value: object, name: str) -> Any:
    """Callers may give a dict in the place of any type."""
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
