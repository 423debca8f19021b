"""The segmenter's network: a two-layer BiLSTM over sentences, which it knows by their words' vectors."""

import warnings
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save
from torch import nn
from torch.nn import functional

from cotext.inference.rows import Feed
from cotext_boundary.segmenter.features import BANDS, CLOSING_TOKENS, COMPARISONS, OPENING_TOKENS, SENTENCE_FEATURES
from cotext_boundary.segmenter.model import GRAPH_FILE
from cotext_boundary.segmenter.vocabulary import SHAPES

WEIGHTS_FILE = "network.safetensors"
LEVELS = 3
"""The first outputs are the log-odds that a paragraph, a subsection and a section start."""
REACHES = (1, 2, 4, 8, 16, 32)
"""The others tell whether a section starts within so many sentences. They only help training."""

_WIDTH, _CUE_WIDTH, _LAYERS = 256, 32, 2
_DROPOUT = 0.15


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.word_hidden, self.word_output = (
            nn.Linear(dimensions + 2, _WIDTH),
            nn.Linear(_WIDTH, dimensions + 1, bias=False),
        )
        self.cue = nn.Linear(dimensions, _CUE_WIDTH)
        self.shapes, self.last_uses, self.next_uses = (
            nn.Parameter(0.2 * torch.randn(size, _CUE_WIDTH)) for size in (SHAPES, BANDS, BANDS)
        )
        cues = _CUE_WIDTH * (1 + OPENING_TOKENS + CLOSING_TOKENS)
        self.input = nn.Linear(dimensions + cues + 2 * len(COMPARISONS) + 2 + SENTENCE_FEATURES, _WIDTH)
        self.lstms = nn.ModuleList(
            nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(_LAYERS)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(_LAYERS + 1))
        self.hidden, self.output = nn.Linear(2 * _WIDTH, _WIDTH // 2), nn.Linear(_WIDTH // 2, LEVELS + len(REACHES))
        self.title = nn.Linear(_WIDTH, dimensions)
        nn.init.zeros_(self.word_output.weight)
        self.output.bias.data[:LEVELS] = torch.tensor([-1.0, -2, -3])

    def forward(self, feed: dict[str, Any]) -> tuple[Any, Any]:
        """Give the outputs for the gap before each sentence, and a guess at the title that it stands under."""
        subjects, cues = self._sentences(feed)
        with torch.autocast("cpu", enabled=False):  # Differences of large sums need fp32.
            similarities = _similarities(subjects, feed)
        content = self._dropout(torch.cat([5 * subjects, cues], 2))
        states = self.norms[0](self.input(torch.cat([content, 4 * similarities, feed["features"]], 2)))
        for layer, lstm in enumerate(self.lstms):
            read, _ = lstm(states if layer else functional.gelu(states))
            states = self.norms[layer + 1](states + 2 * self._dropout(read))
        gaps = torch.cat([states, functional.pad(states, (0, 0, 1, 0))[:, :-1]], 2)
        return self.output(functional.gelu(self.hidden(gaps))).float(), self.title(states).float()

    def _sentences(self, feed: dict[str, Any]) -> tuple[Any, Any]:
        """A sentence's subject is the weighted sum of its words. Its cues are its outer tokens, and its style."""
        weights = feed["vectors"].square().sum(1, keepdim=True).add(1e-6).sqrt()
        directions = 8 * feed["vectors"] / weights
        learned = self.word_hidden(torch.cat([directions, weights.log(), feed["zipfs"] - 4], 1))
        learned = self.word_output(functional.gelu(learned)).float()
        words = directions + learned[:, :-1]
        kinds = (self.shapes[:, None, None] + self.last_uses[:, None] + self.next_uses).flatten(0, 2)
        cues = functional.embedding(feed["word_of"], self.cue(words).float())
        cues = functional.relu(cues + functional.embedding(feed["kind_of"], kinds))

        def sums(tokens: Any) -> Any:
            empty = tokens.new_zeros(feed["lengths"].shape[0], tokens.shape[1])
            return empty.scatter_add(0, feed["sentence_of"][:, None].expand_as(tokens), tokens)

        subjects = sums(functional.embedding(feed["word_of"], words * weights * learned[:, -1:].exp()))
        # A sentence of few content words keeps a short vector, and so counts for little.
        subjects = subjects / (subjects.square().sum(1, keepdim=True) + 50).sqrt()
        cues = torch.cat(
            [3 * sums(cues) / (feed["lengths"] + 2), functional.embedding(feed["edges"], cues).flatten(1)], 1
        )
        rows = feed["features"].shape[0]
        return subjects.view(rows, -1, subjects.shape[1]), cues.view(rows, -1, cues.shape[1])

    def _dropout(self, states: Any) -> Any:
        """One mask for all sentences of a sample, or their neighbours would fill in what was dropped."""
        return states * functional.dropout(torch.ones_like(states[:, :1]), _DROPOUT) if self.training else states

    def load(self, folder: Path) -> None:
        self.load_state_dict(load_file(folder / WEIGHTS_FILE))

    def save(self, folder: Path, sample: Feed) -> None:
        """Write the weights, from which tuning starts, and the graph that is served."""
        (folder / WEIGHTS_FILE).write_bytes(save({name: each.half() for name, each in self.state_dict().items()}))
        self.load(folder)
        axes = {name: {0: f"{name}_rows"} for name in sample} | {name: {1: "count"} for name in ("features", "corners")}
        with warnings.catch_warnings(action="ignore"):  # Tracing warns of every shape.
            torch.onnx.export(
                _Served(self, list(sample)).eval(),
                tuple(map(torch.from_numpy, sample.values())),
                folder / GRAPH_FILE,
                input_names=list(sample),
                output_names=["log_odds"],
                dynamic_axes=axes | {"log_odds": {0: "count"}},
                opset_version=18,
                dynamo=False,
            )


class _Served(nn.Module):  # type: ignore[misc]
    def __init__(self, network: Network, names: list[str]) -> None:
        super().__init__()
        self.network, self._names = network, names

    def forward(self, *inputs: Any) -> Any:
        return self.network(dict(zip(self._names, inputs, strict=True)))[0][0, :, :LEVELS]


def _similarities(subjects: Any, feed: dict[str, Any]) -> Any:
    """Of the compared ranges, once the subject of the whole window is taken out, and of each sentence with that."""
    whole = subjects.mean(1, keepdim=True)
    centred = subjects - whole
    table = functional.pad((centred @ centred.transpose(1, 2)).cumsum(2).cumsum(1), (1, 0, 1, 0)).flatten(1)
    corners = table.index_select(1, feed["corners"].flatten()).view(table.shape[0], 3, -1, len(COMPARISONS), 4)
    products, one, other = (corners @ torch.tensor([1.0, 1, -1, -1])).unbind(1)
    cosines = products * ((one.relu() + 0.02) * (other.relu() + 0.02)).rsqrt()
    with_whole = (subjects * whole).sum(2, keepdim=True)
    return torch.cat(
        [cosines, products / feed["areas"], with_whole, with_whole.mean(1, keepdim=True).expand_as(with_whole)], 2
    )
