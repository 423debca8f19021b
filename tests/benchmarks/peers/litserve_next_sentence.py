"""BERT's next-sentence prediction in fp32 transformers behind LitServe, as an operator would write it."""

import argparse

import litserve
import torch
from transformers import AutoModelForNextSentencePrediction, AutoTokenizer


class NextSentence(litserve.LitAPI):
    def __init__(self, model_name, threads, **options):
        super().__init__(**options)
        self.model_name, self.threads = model_name, threads

    def setup(self, device):
        torch.set_num_threads(self.threads)
        self.tokenizer = AutoTokenizer.from_pretrained(self.model_name)
        self.model = AutoModelForNextSentencePrediction.from_pretrained(self.model_name).eval()

    def decode_request(self, request):
        [pair] = request["pairs"]
        return pair["first"], pair["second"]

    def batch(self, inputs):
        return list(inputs)

    def predict(self, pairs):
        is_batch = isinstance(pairs, list)
        tokens = self.tokenizer(pairs if is_batch else [pairs], padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            probabilities = self.model(**tokens).logits.softmax(dim=1)[:, 0].tolist()
        return probabilities if is_batch else probabilities[0]

    def encode_response(self, probability):
        return {"results": [{"probability": probability}]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("model")
    for name in ("port", "batch", "workers", "threads"):
        parser.add_argument(name, type=int)
    given = parser.parse_args()
    wait = 0.005 if given.batch > 1 else 0
    api = NextSentence(given.model, given.threads, max_batch_size=given.batch, batch_timeout=wait)
    server = litserve.LitServer(api, accelerator="cpu", workers_per_device=given.workers, timeout=False)
    server.run(host="127.0.0.1", port=given.port, log_level="error", generate_client_file=False)
