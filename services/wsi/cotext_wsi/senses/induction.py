"""`induce` and `assign`. The first answers through the inventory that it returns, so that the two always agree."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np

from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError
from cotext.api.sense_shares import group_shares, sense_shares
from cotext.api.wsi import (
    MAX_GROUPS,
    Assignment,
    AssignRequest,
    AssignResponse,
    InduceRequest,
    InduceResponse,
    Instance,
    Sense,
)
from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.language.tags import require_language_code
from cotext.runtime.stopping import in_thread
from cotext.runtime.threads import off_loop
from cotext.serving.items import prepare_each
from cotext.serving.repetition import check_repeated
from cotext_wsi.senses import inventories
from cotext_wsi.senses.centroids import weights_of
from cotext_wsi.senses.clustering import find_senses
from cotext_wsi.senses.descriptions import EXAMPLES, example_of, keywords_by_sense, names_of, neighbours_of
from cotext_wsi.senses.projection import project
from cotext_wsi.uses.contexts import Context, distinct, read_context, vectors_of
from cotext_wsi.uses.detection import language_of_uses, require_inventory_language
from cotext_wsi.uses.encoders import Encoders
from cotext_wsi.uses.targets import Headword

Read = Sequence[Context | Failure]


async def induce(request: InduceRequest, encoders: Encoders) -> InduceResponse:
    group_of_each = _groups(request.instances)
    language = await in_thread(language_of_uses, request.word, request.instances, request.language)
    headword = Headword(request.word, language)
    spec = encoders.spec_for(language)
    encoder = await encoders.get(spec)
    read, contexts = await read_instances(request, headword, encoder)
    require_enough(read, contexts, request.senses)
    vectors = await vectors_of(contexts, encoder, language)
    space = await in_thread(find_senses, vectors, request.senses, language)
    labels = [f"c{number}" for number in range(len(space.prototypes))]
    closeness = await in_thread(space.closeness, vectors)
    instances = await off_loop(_assignments(read, contexts, closeness, labels))
    senses = await _described(headword, contexts, closeness, labels, instances)
    inventory = inventories.pack(request.word, language, inventories.identity_of(encoder, spec), labels, space)
    positions = await in_thread(_positions, read, contexts, vectors, space.centre) if request.positions else None
    groups = await in_thread(group_shares, labels, group_of_each, instances)
    return InduceResponse(instances, senses, inventory, encoder.info, positions, groups)


async def assign(request: AssignRequest, encoders: Encoders) -> AssignResponse:
    group_of_each = _groups(request.instances)
    inventory = request.inventory
    space = inventories.unpack(inventory)
    language = require_language_code(inventory.language, "inventory.language")
    await in_thread(require_inventory_language, inventory.word, request.instances, language)
    spec = encoders.spec_for(encoded_as := inventories.encoded_as(inventory, language))
    encoder = await encoders.get(spec)
    inventories.require_encoder(inventory, inventories.identity_of(encoder, spec))
    headword = Headword(inventory.word, language, first_format=inventory.format_version == 1)
    read, contexts = await read_instances(request, headword, encoder)
    if not contexts:
        return AssignResponse([item for item in read if isinstance(item, Failure)], encoder.info)
    vectors = await vectors_of(contexts, encoder, encoded_as)
    inventories.require_width(space, vectors)
    closeness = await in_thread(space.closeness, vectors)
    labels = [sense.label for sense in inventory.senses]
    instances = await off_loop(_assignments(read, contexts, closeness, labels))
    repeated = chain.from_iterable(each.weights for each in instances if isinstance(each, Assignment))
    await in_thread(check_repeated, repeated, "the senses' labels")
    groups = await in_thread(group_shares, labels, group_of_each, instances)
    return AssignResponse(instances, encoder.info, sense_shares(labels, instances), groups)


async def read_instances(
    request: InduceRequest | AssignRequest, headword: Headword, encoder: Encoder
) -> tuple[Read, list[Context]]:
    """Give each instance's context, or its failure, and then the distinct contexts."""
    _require_distinct_ids(request.instances)
    read: Read = await prepare_each(request, partial(read_context, headword=headword, encoder=encoder))
    return read, await in_thread(distinct, [item for item in read if isinstance(item, Context)])


def require_enough(read: Read, contexts: Sequence[Context], senses: int | None) -> None:
    if not contexts:
        cause = f"none can be read ({read[0].error.detail})" if read and isinstance(read[0], Failure) else "it is empty"
        raise InvalidInputError(f"instances: {cause}. Send at least one use of the word.", code="too_few_instances")
    if senses and senses > len(contexts):
        raise InvalidInputError(
            f"senses: {senses} senses need as many different contexts, and the instances have {len(contexts)}. "
            "Ask for fewer, leave senses out, or send more instances.",
            code="too_few_instances",
        )


def _groups(instances: Sequence[Instance | Failure]) -> list[str | None]:
    groups = [instance.group if isinstance(instance, Instance) else None for instance in instances]
    if (count := len(set(groups) - {None})) > MAX_GROUPS:  # Each has an entry for each sense.
        detail = f"instances: they are in {count:,} groups, and {MAX_GROUPS} can be compared. Join some groups."
        raise InvalidInputError(detail, code="too_many_groups")
    return groups


def _require_distinct_ids(instances: Sequence[Instance | Failure]) -> None:
    seen = set()
    for index, instance in enumerate(instances):
        if isinstance(instance, Instance):
            if (key := str(instance.id)) in seen:
                detail = f'instances[{index}]: an earlier instance has the id "{key[:60]}" too. Give each its own.'
                raise InvalidInputError(detail, code="duplicate_id")
            seen.add(key)


def _assignments(
    read: Read, contexts: Sequence[Context], closeness: Floats, labels: Sequence[str]
) -> Iterator[Assignment | Failure]:
    rows = {context.key: row for row, context in enumerate(contexts)}
    for item in read:
        if isinstance(item, Failure):
            yield item
        else:
            weights = weights_of(closeness[rows[item.key]], labels)
            yield Assignment(item.use.id, next(iter(weights)), weights, item.use.span.start, item.use.span.end)


def _positions(
    read: Read, contexts: Sequence[Context], vectors: Floats, centre: Floats
) -> list[tuple[float, float] | None]:
    points = {context.key: point for context, point in zip(contexts, project(vectors, centre), strict=True)}
    return [None if isinstance(item, Failure) else points[item.key] for item in read]


async def _described(
    headword: Headword,
    contexts: Sequence[Context],
    closeness: Floats,
    labels: Sequence[str],
    instances: Sequence[Assignment | Failure],
) -> list[Sense]:
    nearest = closeness.argmax(axis=1)
    typical_first = np.argsort(-closeness.max(axis=1).round(4), kind="stable")
    members = [typical_first[nearest[typical_first] == sense] for sense in range(len(labels))]
    neighbours = await off_loop(neighbours_of(context.use, headword) for context in contexts)
    by_sense = [[neighbours[row] for row in rows] for rows in members]
    keywords = await in_thread(keywords_by_sense, by_sense, headword.language)
    examples = [[example_of(contexts[row].use) for row in rows[:EXAMPLES]] for rows in members]
    names = names_of(keywords, examples, headword.language)
    return [
        Sense(sense.label, sense.size, sense.share, name or sense.label, typical, words)
        for sense, name, typical, words in zip(sense_shares(labels, instances), names, examples, keywords, strict=True)
    ]
