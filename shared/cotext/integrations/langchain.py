"""A LangChain text splitter."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, Literal

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from cotext.api.boundary import Granularity, TextFormat
from cotext.integrations.chunks import Chunk, Chunker


class CotextTextSplitter(TextSplitter):
    """Cuts where the topic changes. `chunk_size` includes `chunk_overlap`, and both count characters."""

    def __init__(
        self,
        chunk_size: int = 4000,
        chunk_overlap: int = 0,
        *,
        add_start_index: bool = False,
        strip_whitespace: bool = True,
        length_function: Callable[[str], int] = len,
        max_tokens: int | None = None,
        min_chars: int | None = None,
        granularity: Granularity = "topic",
        language: str | None = None,
        format: Literal["auto", TextFormat] = "auto",  # noqa: A002
        url: str | None = None,
    ) -> None:
        if length_function is not len:
            raise ValueError("The server measures the chunks, so it cannot use a tokenizer of yours. Set max_tokens.")
        super().__init__(chunk_size, chunk_overlap, add_start_index=add_start_index, strip_whitespace=strip_whitespace)
        options = {
            "max_chars": chunk_size,
            "overlap_chars": chunk_overlap,
            "max_tokens": max_tokens,
            "min_chars": min_chars,
            "granularity": granularity,
            "language": language,
            "format": format,
        }
        self._chunker = Chunker(url, options, strip_whitespace)

    def split_text(self, text: str) -> list[str]:
        [chunks] = self._chunker.split([text])
        return [chunk.text for chunk in chunks]

    def create_documents(self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        return self._documents(self._chunker.split(texts), metadatas or [{}] * len(texts))

    async def atransform_documents(self, documents: Sequence[Document], **kwargs: Any) -> Sequence[Document]:
        chunks = await self._chunker.asplit([document.page_content for document in documents])
        return self._documents(chunks, [document.metadata for document in documents])

    def _documents(self, chunks: list[list[Chunk]], metadatas: list[dict[Any, Any]]) -> list[Document]:
        return [
            Document(chunk.text, metadata=deepcopy(metadata) | chunk.metadata | self._start_index(chunk))
            for listed, metadata in zip(chunks, metadatas, strict=True)
            for chunk in listed
        ]

    def _start_index(self, chunk: Chunk) -> dict[str, int]:
        return {"start_index": chunk.start} if self._add_start_index else {}
