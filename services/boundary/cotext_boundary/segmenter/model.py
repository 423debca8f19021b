"""The segmenter's network on ONNX Runtime, behind a batcher."""

import asyncio
import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from msgspec.structs import replace

from cotext.api.errors import SetupError
from cotext.inference.batcher import BatchPolicy
from cotext.inference.cores import usable_cores
from cotext.inference.model import Model
from cotext.inference.rows import Floats
from cotext.inference.session import session_options
from cotext.inference.store import BuildInfo, ModelSpec, StoredModel, sha256
from cotext.runtime.threads import off_loop
from cotext.settings import Settings
from cotext_boundary.segmenter.features import Window, feed_of
from cotext_boundary.segmenter.vocabulary import VECTORS_FILE, WORDS_FILE, Tokens, Vocabulary

GRAPH_FILE = "network.onnx"

# A window answers for its core, and reads the margins on both sides as context.
_CORE, _MARGIN = 384, 128
_SENTENCES_AT_ONCE = 256
_BATCH_TOKENS = 8192
# Only a window of very long sentences has more. The runtime would keep the hundreds of megabytes that it takes.
_MANY_TOKENS = 40_000
# The queue's limit is set for transformers, whose tokens take some hundred times as long.
_QUEUE_FACTOR = 100
_WARM_UP = "The committee met on Monday, and it approved the budget after a long debate."


class Segmenter(Model[Window, Floats]):
    """It is served from the folder that training wrote, and on the CPU: it is too small to gain from a GPU."""

    def _open(self, spec: ModelSpec, _settings: Settings) -> StoredModel:
        folder = Path(spec.source)
        try:
            hashes = "".join(sha256(folder / name) for name in (GRAPH_FILE, VECTORS_FILE, WORDS_FILE))
        except OSError as error:
            raise SetupError(f"Cannot read the segmenter in {folder}: {error}. Copy the whole folder.") from error
        fingerprint = hashlib.sha256(hashes.encode()).hexdigest()
        return StoredModel(folder, spec, BuildInfo(fingerprint[:12], fingerprint))

    def _load(self, stored: StoredModel, settings: Settings) -> BatchPolicy:
        self._vocabulary = Vocabulary.load(stored.path)
        graph = str(stored.path / GRAPH_FILE)
        self._session = onnxruntime.InferenceSession(graph, session_options(1), ["CPUExecutionProvider"])
        self.info = replace(stored.info, precision="fp32")
        queue_tokens = _QUEUE_FACTOR * settings.queue_tokens
        return BatchPolicy(_BATCH_TOKENS, queue_tokens, max_padding=None, workers=settings.threads or usable_cores())

    def _warm_up_batch(self) -> int:
        window = Window(self._vocabulary.tokenize([_WARM_UP] * _MARGIN), None)
        self._infer([window])
        return len(window)

    async def log_odds(self, sentences: Sequence[str], breaks: Sequence[bool] | None) -> Floats:
        """A row for each sentence: the log-odds that a paragraph, a subsection and a section start with it."""
        count = len(sentences)
        parts = (sentences[start : start + _SENTENCES_AT_ONCE] for start in range(0, count, _SENTENCES_AT_ONCE))
        tokens = await asyncio.to_thread(Tokens.joined, await off_loop(map(self._vocabulary.tokenize, parts)))
        layout = None if breaks is None else np.array(breaks)

        def window(core: range) -> Window:
            start, stop = max(0, core.start - _MARGIN), min(count, core.stop + _MARGIN)
            shown = None if layout is None else layout[start:stop]
            return Window(tokens.sentences(start, stop), shown, start, count - stop)

        cores = _cores(count)
        windows = await off_loop(map(window, cores))
        answers = zip(cores, windows, await self._run(windows), strict=True)
        return np.concatenate(
            [rows[core.start - each.before : core.stop - each.before] for core, each, rows in answers]
        )

    def _infer(self, rows: list[Window]) -> list[Floats]:
        options = onnxruntime.RunOptions()
        if max(map(len, rows)) > _MANY_TOKENS:
            options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        return [self._session.run(None, feed_of([row], self._vocabulary.vectors), options)[0] for row in rows]


def _cores(count: int) -> list[range]:
    """The first and the last window need only one margin."""
    inner = range(_CORE + _MARGIN, count - _MARGIN, _CORE)
    return [range(start, stop) for start, stop in zip([0, *inner], [*inner, count], strict=True)]
