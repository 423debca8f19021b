"""Export a transformer to ONNX in each precision, and check each export."""

import hashlib
import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download

from cotext.api.errors import SetupError
from cotext.inference.agreement import TOLERANCE, Probes
from cotext.inference.building.bert import Bert, is_bert, read_bert
from cotext.inference.building.graphs import WeightFile
from cotext.inference.building.int8 import Int8Bert
from cotext.inference.building.packed import HalfBert, PackedBert
from cotext.inference.building.samples import sample_rows
from cotext.inference.rows import Floats, Tokens, padded
from cotext.inference.session import TOKENIZER, Session, graph_path
from cotext.inference.store import ModelSpec, Origin, sha256

_FP32_TOLERANCE = 1e-3
_MAX_TOKENS = 512
_DESCRIPTIONS = ["config.json", "tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"]


@contextmanager
def _quietly() -> Iterator[None]:
    """Loading warns of every layer that is cut, and tracing of every branch. The check against torch is what counts."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


@_quietly()
def export_transformer(spec: ModelSpec, draft: Path, work: Path) -> Origin:
    source = spec.folder or _download(spec.source)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        model = _load(spec, source)
    except (OSError, ValueError) as error:
        raise SetupError(f"Cannot load {spec.source} as a {spec.task} model: {error}") from error
    max_tokens = min(_MAX_TOKENS, tokenizer.model_max_length, model.config.max_position_embeddings)
    samples = sample_rows(tokenizer, spec.task == "next_sentence", max_tokens)
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.no_truncation()
    tokenizer.backend_tokenizer.save(str(draft / TOKENIZER))

    rows = samples.probes[:3]
    expected = [_torch_output(model, row, spec.layers) for row in rows]
    if is_bert(model):
        _write_bert(read_bert(model, samples.calibration), spec.layers, draft)
    else:
        from cotext.inference.building.traced import trace  # optimum takes seconds to load.

        trace(model, spec, graph_path(draft, "fp32"), work)

    fp32 = Session(draft)
    difference = _difference(fp32, rows, expected)
    if not difference <= _FP32_TOLERANCE:
        raise SetupError(f"The export of {spec.source} differs from torch by {difference:.2g}, so it is not used.")
    probes = Probes.record(samples.probes, fp32)
    probes.save(draft)
    disagreement = probes.disagreement(Session(draft, "int8")) if is_bert(model) else None
    if disagreement and disagreement > TOLERANCE:
        for file in draft.glob("int8.*"):
            file.unlink()
    fingerprint = hashlib.sha256("".join(map(sha256, sorted(source.glob("*.safetensors")))).encode()).hexdigest()
    return Origin(fingerprint[:12] if spec.folder else source.name, fingerprint, max_tokens, difference, disagreement)


def _write_bert(bert: Bert, layers: tuple[int, ...], draft: Path) -> None:
    floats = WeightFile(draft / "fp32.weights")
    PackedBert(bert, floats).write(graph_path(draft, "fp32"), layers)
    HalfBert(bert, floats).write(graph_path(draft, "fp16"), layers)
    Int8Bert(bert, WeightFile(draft / "int8.weights")).write(graph_path(draft, "int8"), layers)


def _download(name: str) -> Path:
    try:
        return Path(snapshot_download(name, allow_patterns=[*_DESCRIPTIONS, "model*.safetensors"]))
    except (OSError, ValueError) as error:
        raise SetupError(f"{name} is no folder, and the Hugging Face hub doesn't serve it: {error}") from error


def _load(spec: ModelSpec, source: Path) -> Any:
    options: dict[str, Any] = {"attn_implementation": "eager", "use_safetensors": True, "dtype": torch.float32}
    if spec.task == "next_sentence":
        kind = transformers.AutoModelForNextSentencePrediction
    else:
        kind = transformers.AutoModel
        options |= {"num_hidden_layers": max(spec.layers)} if spec.layers else {}
    model, loading = kind.from_pretrained(source, output_loading_info=True, **options)
    # transformers fills absent weights at random, and the export would match that faithfully.
    absent = [key for key in loading["missing_keys"] if spec.task == "next_sentence" or "pooler" not in key]
    if absent:
        raise ValueError(f"it has no weights for {absent[0]}")
    return model.requires_grad_(False)


def _torch_output(model: Any, row: Tokens, layers: tuple[int, ...]) -> Floats:
    inputs = {name: torch.from_numpy(array) for name, array in padded([row]).items()}
    if not row.second_length:
        del inputs["token_type_ids"]  # Not every model takes them.
    outputs = model(**inputs, output_hidden_states=True)
    output: Floats = np.mean([outputs.hidden_states[layer] for layer in layers] or [outputs[0]], axis=0)[0]
    return output


def _difference(session: Session, rows: Sequence[Tokens], expected: list[Floats]) -> float:
    """Compare in one batch and one by one, since the two take different paths through the graph."""
    outputs = [*session.run(rows), *(session.run([row])[0] for row in rows)]
    return float(np.max([np.abs(one - other).max() for one, other in zip(outputs, expected * 2, strict=True)]))
