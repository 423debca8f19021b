"""Capisco-Transformers (Bondielli et al. 2020): an encoder tuned on the rated items and on items made from them.

Each item is repeated with its first substitutes in the target's place. Where the original borrows sentences from
reference corpora, the other words of the items' own sentences are rated from the norms.
"""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers

from cotext.inference.rows import TokenRow
from cotext.training.batches import batches_by_length
from cotext.training.hardware import choose_device
from cotext.training.layers import SplitBert, load_pretrained
from cotext.training.loop import Schedule, train
from cotext_concreteness.evaluation.baselines.substitutes import with_substitute
from cotext_concreteness.evaluation.baselines.task import UNKNOWN, Task, content_forms
from cotext_concreteness.evaluation.examples import RatedExample
from cotext_concreteness.rating.head import Numbers
from cotext_concreteness.words.tokens import spell

_SUBSTITUTES = 2
_TUNED_LAYERS = 2
_BATCH = 16
_SCHEDULE = Schedule(epochs=3, learning_rate=5e-4)
# The weights in the loss of an item made with a substitute, and of a word rated from the norms. A real item's is 1.
_SUBSTITUTE_WEIGHT, _NORM_WEIGHT = 0.3, 0.1


class _Sentence(NamedTuple):
    item: int
    tokens: TokenRow
    pooling: Any
    """A row for each rated word, the target first, that averages its tokens."""
    ratings: Any
    weights: Any


async def capisco_transformers(task: Task) -> Numbers:
    settings, device = task.settings, choose_device(task.settings)
    tokenizer = load_pretrained(transformers.AutoTokenizer, settings.concreteness_encoder)
    layers = {"num_hidden_layers": max(settings.concreteness_layers)} if settings.concreteness_layers else {}
    bert = load_pretrained(transformers.AutoModel, settings.concreteness_encoder, use_safetensors=True, **layers)
    encoder = SplitBert(bert.to(device), _TUNED_LAYERS)
    model = torch.nn.ModuleDict({"upper": encoder.upper, "head": torch.nn.Linear(bert.config.hidden_size, 1)})
    for weights in model.to(device).head.parameters():
        torch.nn.init.zeros_(weights)
    untuned = copy.deepcopy(model.state_dict())

    sentences = [await _sentence(task, tokenizer, item, example, 1) for item, example in enumerate(task.examples)]
    for item in sorted({item for split in task.splits for item in split.fitted.tolist()}):
        for word in task.substitutes[item][:_SUBSTITUTES]:
            made = with_substitute(task.examples[item], word)
            sentences.append(await _sentence(task, tokenizer, item, made, _SUBSTITUTE_WEIGHT))

    with encoder.lower_states([sentence.tokens for sentence in sentences]) as lower:

        def rate(batch: Sequence[int]) -> list[Any]:
            by_token = UNKNOWN + model.head(encoder.upper_states([lower[at] for at in batch]))[..., 0].cpu()
            return [sentences[at].pooling @ row[: len(lower[at])] for at, row in zip(batch, by_token, strict=True)]

        def loss(batch: Sequence[int]) -> Any:
            rated = zip((sentences[at] for at in batch), rate(batch), strict=True)
            return sum(sentence.weights @ (scores - sentence.ratings) ** 2 for sentence, scores in rated) / _BATCH

        scores = np.full(len(task.examples), np.nan)
        for number, (fitted, scored) in enumerate(task.splits, 1):
            model.load_state_dict(untuned)
            _tune(model, sentences, set(fitted.tolist()), loss, f"Capisco-Transformers, split {number}")
            with torch.no_grad():
                scores[scored] = [rate([item])[0][0].item() for item in scored]
    return scores


def _tune(model: Any, sentences: Sequence[_Sentence], items: set[int], loss: Any, title: str) -> None:
    own = [at for at, sentence in enumerate(sentences) if sentence.item in items]
    lengths = [len(sentences[at].tokens) for at in own]
    train(
        model,
        lambda draw: batches_by_length(lengths, _BATCH, draw),
        lambda batch: loss([own[at] for at in batch]),
        _SCHEDULE,
        title=title,
    )


async def _sentence(task: Task, tokenizer: Any, item: int, example: RatedExample, weight: float) -> _Sentence:
    context = example.context
    norms = await task.lexicon.ratings(content_forms(example)[len(context.targets) :], example.language)
    others = [at for at in context.words[len(context.targets) :] if context.tokens[at].form in norms]
    text, places = spell(context.tokens)
    encoding = tokenizer(text, return_offsets_mapping=True, truncation=True, max_length=512)
    starts, ends = torch.tensor(encoding.offset_mapping).T
    spans = [(places[context.targets[0]].start, places[context.targets[-1]].end)]
    spans += [(places[at].start, places[at].end) for at in others]
    inside = torch.stack([(starts < end) & (ends > start) for start, end in spans]).float()
    return _Sentence(
        item,
        TokenRow(np.array(encoding.input_ids)),
        inside / inside.sum(dim=1, keepdim=True).clamp(min=1),
        torch.tensor([example.rating, *(norms[context.tokens[at].form] for at in others)]),
        weight * torch.tensor([1.0, *[_NORM_WEIGHT] * len(others)]),
    )
