"""How much of an answer one retriever finds in the chunks of `segments`, and in those of other chunkers.

Each question searches its own corpus. Every chunker gets the same number of retrieved characters, not of chunks, since
longer chunks would otherwise always win.
"""

import json
import subprocess
from itertools import chain, islice
from pathlib import Path

import numpy as np

from cotext import Client
from cotext.cli.output import print_table
from cotext.evaluation.estimates import mean
from tests.benchmarks.comparing import PEER_PYTHON
from tests.benchmarks.texts import lines_of
from tests.servers import started

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LIMIT, RETRIEVED = 800, 2000


def run_peer(script, **arguments):
    command = [PEER_PYTHON, Path(__file__).with_name("peers") / script]
    done = subprocess.run(command, input=json.dumps(arguments), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def segments(texts):
    with started("serve", "boundary") as server, Client(server.url) as client:
        responses = [client.boundary.segments(text, max_chars=LIMIT) for text in texts]
    return [[(segment.start, segment.end) for segment in response.segments] for response in responses]


def stripped(text, spans):
    """White space at its ends would count against a chunker that keeps it."""
    chunks = (range(end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())) for start, end in spans)
    return [chunk for chunk in chunks if chunk]


def recall(question, text, ranked_chunks):
    """The share of the answer's characters, less white space, that are retrieved. The last chunk is cut to fit."""
    answer = {at for span in question["references"] for at in range(span["start"], span["end"]) if text[at].strip()}
    return len(answer.intersection(islice(chain.from_iterable(ranked_chunks), RETRIEVED))) / len(answer)


def recalls(corpora, questions, chunkings):
    """For each chunker, the recalls of each corpus's questions."""
    cases = [(name, corpus) for name in chunkings for corpus in corpora]
    searches = [
        {
            "questions": [question["question"] for question in questions[corpus]],
            "chunks": [corpora[corpus][chunk.start : chunk.stop] for chunk in chunkings[name][corpus]],
        }
        for name, corpus in cases
    ]
    found = {name: {} for name in chunkings}
    for (name, corpus), rankings in zip(cases, run_peer("retriever.py", model=MODEL, searches=searches), strict=True):
        found[name][corpus] = [
            recall(question, corpora[corpus], (chunkings[name][corpus][index] for index in ranking))
            for question, ranking in zip(questions[corpus], rankings, strict=True)
        ]
    return found


def report(chunkings, found):
    pooled = {name: np.concatenate(list(by_corpus.values())) for name, by_corpus in found.items()}

    def row(name):
        sizes = [len(chunk) for chunks in chunkings[name].values() for chunk in chunks]
        lead = None if name == "cotext" else str(mean(pooled["cotext"] - pooled[name]))
        by_corpus = (float(np.mean(each)) for each in found[name].values())
        return [name, str(mean(pooled[name])), lead, *by_corpus, round(np.mean(sizes)), max(sizes)]

    title = f"Recall in {RETRIEVED:,} characters on {len(pooled['cotext'])} questions, with the 95% interval"
    columns = ["Chunker", "Recall", "cotext's lead, paired", *found["cotext"], "Mean size", "Longest"]
    print_table(title, columns, map(row, found))


def main():
    corpora = {corpus["id"]: corpus["text"] for corpus in lines_of("retrieval/corpora.jsonl")}
    asked = lines_of("retrieval/questions.jsonl")
    questions = {corpus: [question for question in asked if question["corpus"] == corpus] for corpus in corpora}
    texts = list(corpora.values())
    spans = {"cotext": segments(texts), **run_peer("chunkers.py", texts=texts, limit=LIMIT, model=MODEL)}
    chunkings = {name: dict(zip(corpora, map(stripped, texts, each), strict=True)) for name, each in spans.items()}
    report(chunkings, recalls(corpora, questions, chunkings))


if __name__ == "__main__":
    main()
