"""Vectors of single words, in which translations lie close together."""

from collections.abc import Sequence

import numpy as np
from transformers import AutoModel, AutoTokenizer

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.training.batches import batches_by_length
from cotext.training.hardware import mixed_precision
from cotext.training.progress import with_progress

ENCODER = "sentence-transformers/LaBSE"

_BATCH = 256


def embed_words(words: Sequence[str]) -> Floats:
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).requires_grad_(False)
    lengths = [len(ids) for ids in tokenizer(list(words)).input_ids]
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    with mixed_precision():
        for batch in with_progress("Embedding words", batches_by_length(lengths, _BATCH)):
            tokens = tokenizer([words[number] for number in batch], padding=True, return_tensors="pt")
            vectors[batch] = model(**tokens).pooler_output.float().numpy()
    return unit(vectors)
