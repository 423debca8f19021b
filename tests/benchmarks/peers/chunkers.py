"""Reads `{texts, limit, model}`, and writes each peer's chunks of each text as `[start, end]`. None overlap."""

import json
import sys

import semchunk
from chonkie import SemanticChunker, SentenceTransformerEmbeddings
from langchain_text_splitters import RecursiveCharacterTextSplitter


class CountingCharacters(SentenceTransformerEmbeddings):
    """chonkie measures a chunk with its embedding model's tokenizer, and the others' limit is in characters."""

    def get_tokenizer(self):
        return "character"


def recursive(text, limit, **options):
    splitter = RecursiveCharacterTextSplitter(chunk_size=limit, chunk_overlap=0, add_start_index=True, **options)
    starts = ((each.metadata["start_index"], each.page_content) for each in splitter.create_documents([text]))
    return [(start, start + len(content)) for start, content in starts]


def by_semchunk(text, limit):
    return semchunk.chunk(text, limit, len, offsets=True)[1]


def semantic(text, chunker):
    """chonkie leaves a long sentence whole, and the retriever would miss its end, so semchunk cuts it."""
    position = 0
    for chunk in chunker.chunk(text):
        # Its own offsets drift where it drops white space.
        content = chunk.text.strip()
        position = text.index(content, position)
        yield from ((position + start, position + end) for start, end in by_semchunk(content, chunker.chunk_size))
        position += len(content)


def main(texts, limit, model):
    chunker = SemanticChunker(CountingCharacters(model, device="cpu"), chunk_size=limit)
    at_sentences = {"separators": ["\n\n", "\n", ". ", "? ", "! ", " ", ""], "keep_separator": "end"}
    return {
        "LangChain, recursive": [recursive(text, limit) for text in texts],
        "LangChain, recursive, with sentence ends": [recursive(text, limit, **at_sentences) for text in texts],
        "semchunk": [by_semchunk(text, limit) for text in texts],
        "chonkie, semantic": [list(semantic(text, chunker)) for text in texts],
    }


if __name__ == "__main__":
    json.dump(main(**json.load(sys.stdin)), sys.stdout)
