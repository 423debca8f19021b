"""Export a transformer to ONNX with optimum, fuse it, and check it against torch."""

import functools
import hashlib
import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download
from onnxruntime.transformers.optimizer import optimize_model
from optimum.exporters.onnx import onnx_export_from_model

from cotext.api.errors import SetupError
from cotext.inference.building.packing import pack_classifier
from cotext.inference.session import GRAPH, TOKENIZER, Session, Tokens
from cotext.inference.store import ModelSpec, Origin, sha256

_TOLERANCE = 1e-3
_MAX_TOKENS = 512
_DESCRIPTIONS = ["config.json", "tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"]
_PROBES = [
    ("The council met on Monday.", "It approved the budget after a long debate that lasted well into the night."),
    ("Rain is likely.", "Penguins cannot fly."),
    ("Der Gemeinderat tagt heute. 今天天气很好。", "Il consiglio approva."),
]


def export_transformer(spec: ModelSpec, draft: Path, work: Path) -> Origin:
    warnings.simplefilter("ignore")  # Tracing warns of every branch; the check against torch is what counts.
    logging.disable(logging.WARNING)
    source = spec.folder or _download(spec.source)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        model = _load(spec, source)
    except (OSError, ValueError) as error:
        raise SetupError(f"Cannot load {spec.source} as a {spec.task} model: {error}") from error
    probes = tokenizer(*map(list, zip(*_PROBES, strict=True)), padding=True, return_tensors="pt")
    with torch.no_grad():
        expected = model(**probes)[0].numpy()

    # optimum has no task for next-sentence prediction, whose graph is a classifier's.
    task = "text-classification" if spec.task == "next_sentence" else "feature-extraction"
    onnx_export_from_model(model, work, task=task, opset=18, do_validation=False)
    fused = optimize_model(str(work / GRAPH), model_type="bert", opt_level=0)
    if spec.task == "next_sentence":
        pack_classifier(fused.model.graph, model.config.hidden_size)
    # Weights in a file of their own are mapped, so the unused rows of an embedding table cost no memory.
    fused.save_model_to_file(str(draft / GRAPH), use_external_data_format=True)
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.no_truncation()
    tokenizer.backend_tokenizer.save(str(draft / TOKENIZER))

    difference = _difference(Session(draft), probes, expected)
    if not difference <= _TOLERANCE:
        raise SetupError(f"The export of {spec.source} differs from torch by {difference:.2g}, so it is not used.")
    fingerprint = hashlib.sha256("".join(map(sha256, sorted(source.glob("*.safetensors")))).encode()).hexdigest()
    return Origin(
        revision=fingerprint[:12] if spec.folder else source.name,
        fingerprint=fingerprint,
        max_tokens=min(_MAX_TOKENS, tokenizer.model_max_length, model.config.max_position_embeddings),
        difference=difference,
    )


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
    return _averaging(model, spec.layers) if spec.layers else model


def _averaging(model: Any, layers: tuple[int, ...]) -> Any:
    """Make the model answer with the mean of `layers` in the place of its last layer."""
    forward = model.forward

    def averaged(input_ids: Any, attention_mask: Any, token_type_ids: Any = None) -> Any:
        sentences = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        states = forward(input_ids, attention_mask, **sentences, output_hidden_states=True).hidden_states
        mean = functools.reduce(torch.add, (states[layer] for layer in layers)) / len(layers)
        return transformers.modeling_outputs.BaseModelOutput(last_hidden_state=mean)

    model.forward = averaged
    return model


def _difference(session: Session, probes: Any, expected: Any) -> float:
    """Compare in one padded batch and one by one, since the two take different paths through the graph."""
    lengths = probes["attention_mask"].sum(dim=1).tolist()
    second_lengths = (probes.get("token_type_ids", probes["input_ids"] * 0) == 1).sum(dim=1).tolist()
    rows = [
        Tokens(ids[:length].numpy(), second)
        for ids, length, second in zip(probes["input_ids"], lengths, second_lengths, strict=True)
    ]
    outputs = [*session.run(rows), *(session.run([row])[0] for row in rows)]
    gaps = (
        np.abs(output[:length] - reference[:length]).max()
        for output, reference, length in zip(outputs, [*expected] * 2, lengths * 2, strict=True)
    )
    return float(np.max(list(gaps)))
