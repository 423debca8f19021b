"""cotext's jobs as an operator would write them. Each takes a batch of cotext's request bodies."""

import json
import os
import re

import numpy as np
import torch
import transformers
from exports import folder_of
from scipy.special import softmax


class NextSentence:
    def __init__(self, precision, model, runtime):
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        self.logits = RUNTIMES[runtime](precision, model)

    def __call__(self, bodies):
        pairs = [(pair["first"], pair["second"]) for [pair] in (body["pairs"] for body in bodies)]
        logits = self.logits(dict(self.tokenizer(pairs, padding=True, truncation=True, return_tensors="np")))
        return [{"results": [{"probability": value}]} for value in softmax(logits, axis=1)[:, 0].tolist()]


def in_transformers(precision, model):
    loaded = transformers.AutoModelForNextSentencePrediction.from_pretrained(model, dtype=DTYPES[precision])
    return lambda batch: loaded(**{name: torch.from_numpy(ids) for name, ids in batch.items()}).logits.float().numpy()


def in_onnx_runtime(_, model):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = SETTING["threads"]
    session = onnxruntime.InferenceSession(folder_of(model) / "int8.onnx", options)
    return lambda batch: session.run(None, batch)[0]


def in_openvino(precision, model):
    """With `auto`, it takes bf16 where the CPU has that. Pinned, all workers would run on the first core."""
    import openvino

    graph = folder_of(model) / ("int8.xml" if precision == "int8" else "fp32.xml")
    options = {"INFERENCE_NUM_THREADS": SETTING["threads"], "ENABLE_CPU_PINNING": False}
    compiled = openvino.compile_model(graph, "CPU", options)
    return lambda batch: compiled(batch)[0]


RUNTIMES = {"transformers": in_transformers, "ONNX Runtime": in_onnx_runtime, "OpenVINO": in_openvino}
DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16}


class TargetVectors:
    """The encoder alone, cut to the layers that cotext uses. It applies no head and finds no clusters."""

    def __init__(self, precision, model, layers, items, rows):
        self.layers, self.items, self.rows = layers, items, rows
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        self.model = transformers.AutoModel.from_pretrained(
            model, dtype=DTYPES[precision], num_hidden_layers=max(layers)
        )

    def __call__(self, bodies):
        items = sorted((item for body in bodies for item in body[self.items]), key=lambda item: len(item["text"]))
        for start in range(0, len(items), self.rows):
            self.vectors(items[start : start + self.rows])
        return [{"vectors": len(body[self.items])} for body in bodies]

    def vectors(self, items):
        batch = self.tokenizer([item["text"] for item in items], padding=True, truncation=True, return_tensors="pt")
        states = self.model(**batch, output_hidden_states=True).hidden_states
        mean = torch.stack([states[layer] for layer in self.layers]).mean(dim=0)
        return [mean[row, batch.char_to_token(row, item["start"])] for row, item in enumerate(items)]


class PercentileChunker:
    """Cut where the distance between two sentences, each read with its neighbours, passes the 95th percentile."""

    def __init__(self, precision, model):
        from sentence_transformers import SentenceTransformer

        self.model = SentenceTransformer(model, device="cpu").to(DTYPES[precision])

    def __call__(self, bodies):
        return [{"boundaries": self.boundaries(**body)} for body in bodies]

    def boundaries(self, text, neighbours):
        sentences = re.split(r"(?<=[.?!])\s+", text)
        windows = [" ".join(sentences[max(0, at - neighbours) : at + neighbours + 1]) for at in range(len(sentences))]
        vectors = self.model.encode(windows, normalize_embeddings=True)
        distances = 1 - (vectors[:-1] * vectors[1:]).sum(axis=1)
        return (np.flatnonzero(distances > np.percentile(distances, 95)) + 1).tolist()


SETTING = json.loads(os.environ["PEER"])


def load():
    transformers.logging.set_verbosity_error()
    torch.set_num_threads(SETTING["threads"])
    kind = {kind.__name__: kind for kind in (NextSentence, TargetVectors, PercentileChunker)}[SETTING["job"]]
    return torch.inference_mode()(kind(SETTING["precision"], **SETTING["options"]).__call__)
