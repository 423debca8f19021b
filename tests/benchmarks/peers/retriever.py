"""Reads `{model, searches: [{questions, chunks}]}`, and writes for each question its chunks' indexes, best first."""

import json
import sys

from sentence_transformers import SentenceTransformer


def main(model, searches):
    encoder = SentenceTransformer(model, device="cpu")
    texts = list(dict.fromkeys(text for search in searches for text in search["questions"] + search["chunks"]))
    vectors, rows = encoder.encode(texts, normalize_embeddings=True), {text: row for row, text in enumerate(texts)}

    def rankings(search):
        questions, chunks = (vectors[[rows[text] for text in search[name]]] for name in ("questions", "chunks"))
        return (-questions @ chunks.T).argsort(axis=1, kind="stable").tolist()

    return list(map(rankings, searches))


if __name__ == "__main__":
    json.dump(main(**json.load(sys.stdin)), sys.stdout)
