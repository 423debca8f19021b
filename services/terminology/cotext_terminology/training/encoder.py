"""The encoder under training: its lower layers, of which the upper ones learn."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers

from cotext.api.errors import SetupError
from cotext.inference.rows import Floats
from cotext.inference.transformer import WINDOW_TOKENS
from cotext.training.batches import batches_by_length
from cotext.training.progress import with_progress
from cotext_terminology.evaluation.benchmark.swaps import Marked

_READING_BATCH = 16


class TokenVectors(NamedTuple):
    """Unit vectors by text and token, and masks of the tokens that are words and of those that are the term."""

    vectors: Any
    words: Any
    term: Any


class TunedEncoder:
    def __init__(self, name: str, layers: int | None, device: str) -> None:
        """The default is half of the layers: in the middle of a multilingual encoder, words align best."""
        transformers.logging.set_verbosity_error()
        try:
            config = transformers.AutoConfig.from_pretrained(name)
            if (layers or 0) > config.num_hidden_layers:
                raise ValueError(f"it has {config.num_hidden_layers} layers, not {layers}")
            self.layers: int = layers or -(-config.num_hidden_layers // 2)
            config.num_hidden_layers = self.layers
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, split_special_tokens=True)
            model = transformers.AutoModel.from_pretrained(
                name, config=config, use_safetensors=True, dtype=torch.float32
            )
            stack = model.encoder.layer
        except (OSError, ValueError, AttributeError) as error:
            raise SetupError(
                f"Cannot start from {name}: {error}. Name a BERT or XLM-R model with safetensors weights."
            ) from error
        # The embeddings are most of the weights, and a termbase has too few words to move them all alike.
        model.requires_grad_(False)
        stack[self.layers // 3 :].requires_grad_(True)
        self.model, self.device = model.to(device), device
        self._longest = min(WINDOW_TOKENS, self._tokenizer.model_max_length, config.max_position_embeddings)

    def length(self, text: str) -> int:
        return len(self._tokenizer.tokenize(text))

    def encode(self, texts: Sequence[Marked]) -> TokenVectors:
        batch = self._tokenizer(
            [each.text for each in texts],
            padding=True,
            truncation=True,
            max_length=self._longest,
            return_offsets_mapping=True,
            return_special_tokens_mask=True,
            return_tensors="pt",
        ).to(self.device)
        starts, ends = batch.pop("offset_mapping").unbind(-1)
        words = batch.pop("special_tokens_mask") == 0
        spans = torch.tensor([(each.start, each.end) for each in texts], device=self.device)
        term = words & (ends > spans[:, :1]) & (starts < spans[:, 1:])
        return TokenVectors(torch.nn.functional.normalize(self.model(**batch).last_hidden_state, dim=-1), words, term)

    def read(self, texts: Sequence[str]) -> dict[str, Floats]:
        """The vectors that the service will get for each text."""
        self.model.eval()
        vectors = {}
        with torch.no_grad():
            for batch in with_progress("Reading", batches_by_length(list(map(self.length, texts)), _READING_BATCH)):
                encoded = self.encode([Marked(texts[index], 0, 0) for index in batch])
                for index, tokens, words in zip(batch, encoded.vectors.cpu(), encoded.words.cpu(), strict=True):
                    vectors[texts[index]] = tokens[words].numpy()
        return vectors

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)
