"""cotext's jobs in transformers, as an operator would write them. Each takes a batch of cotext's request bodies."""

import json
import os
import re

import numpy as np
import torch
import transformers


class NextSentence:
    def __init__(self, dtype, model):
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        self.model = transformers.AutoModelForNextSentencePrediction.from_pretrained(model, dtype=dtype)

    def __call__(self, bodies):
        pairs = [(pair["first"], pair["second"]) for [pair] in (body["pairs"] for body in bodies)]
        logits = self.model(**self.tokenizer(pairs, padding=True, truncation=True, return_tensors="pt")).logits
        return [{"results": [{"probability": value}]} for value in logits.float().softmax(dim=1)[:, 0].tolist()]


class TargetVectors:
    """The encoder alone, cut to the layers that cotext uses. It applies no head and finds no clusters."""

    def __init__(self, dtype, model, layers, items, rows):
        self.layers, self.items, self.rows = layers, items, rows
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        self.model = transformers.AutoModel.from_pretrained(model, dtype=dtype, num_hidden_layers=max(layers))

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

    def __init__(self, dtype, model):
        from sentence_transformers import SentenceTransformer

        self.model = SentenceTransformer(model, device="cpu").to(dtype)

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
    dtype = {"fp32": torch.float32, "bf16": torch.bfloat16}[SETTING["precision"]]
    return torch.inference_mode()(kind(dtype, **SETTING["options"]).__call__)
