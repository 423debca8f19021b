"""Segments as the chunks that retrieval libraries index."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from cotext.api.boundary import DocumentsResponse, Segmentation
from cotext.client import AsyncClient, Client


class Chunk(NamedTuple):
    text: str
    start: int
    metadata: dict[str, str]


@dataclass(frozen=True)
class Chunker:
    """`options` are those of `documents`. It holds no client, so it can be pickled and used on any event loop."""

    url: str | None
    options: dict[str, Any]
    strip_whitespace: bool = True

    def split(self, texts: Sequence[str]) -> list[list[Chunk]]:
        with Client(self.url) as client:
            return self._chunks(texts, client.boundary.documents(list(texts), **self.options))

    async def asplit(self, texts: Sequence[str]) -> list[list[Chunk]]:
        async with AsyncClient(self.url) as client:
            return self._chunks(texts, await client.boundary.documents(list(texts), **self.options))

    def _chunks(self, texts: Sequence[str], response: DocumentsResponse) -> list[list[Chunk]]:
        results = cast(list[Segmentation], response.results)
        return [list(self._chunks_of(text, result)) for text, result in zip(texts, results, strict=True)]

    def _chunks_of(self, text: str, result: Segmentation) -> Iterator[Chunk]:
        for segment in result.segments:
            start = (segment.start if segment.context_start is None else segment.context_start) or 0
            content = text[start : segment.end]
            if self.strip_whitespace:
                start, content = start + len(content) - len(content.lstrip()), content.strip()
            # One string, since many vector stores take no list as metadata.
            metadata = {"headings": " > ".join(segment.headings)} if segment.headings else {}
            if content:
                yield Chunk(content, start, metadata)
