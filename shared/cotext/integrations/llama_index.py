"""A LlamaIndex node parser."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Self, cast

from llama_index.core.constants import DEFAULT_CHUNK_SIZE
from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits, default_id_func
from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode
from pydantic import ConfigDict, NonNegativeInt, PositiveInt

from cotext.api.boundary import Granularity, TextFormat
from cotext.integrations.chunks import Chunk, Chunker

# LlamaIndex counts the overlap in tokens, and the service in characters.
_CHARACTERS_A_TOKEN = 4


class CotextNodeParser(NodeParser):
    """Cuts where the topic changes. `chunk_size` includes `chunk_overlap`, and both count tokens."""

    model_config = ConfigDict(extra="forbid")

    chunk_size: PositiveInt = DEFAULT_CHUNK_SIZE
    chunk_overlap: NonNegativeInt = 0
    max_chars: PositiveInt | None = None
    min_chars: PositiveInt | None = None
    granularity: Granularity = "topic"
    language: str | None = None
    format: Literal["auto", TextFormat] = "auto"
    url: str | None = None

    @classmethod
    def class_name(cls) -> str:
        return "CotextNodeParser"

    @classmethod
    def from_dict(cls, data: dict[str, Any], **kwargs: Any) -> Self:
        """`to_dict` keeps only the name of `id_func`, so pass your own again."""
        return super().from_dict(data | {"id_func": default_id_func}, **kwargs)

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any) -> list[BaseNode]:
        return list(self._nodes(nodes, self._chunker().split(_texts(nodes))))

    async def _aparse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        return list(self._nodes(nodes, await self._chunker().asplit(_texts(nodes))))

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]) -> list[BaseNode]:
        # LlamaIndex searches for each node's text, and so misplaces one that repeats.
        offsets = [(node, node.start_char_idx, node.end_char_idx) for node in cast(list[TextNode], nodes)]
        processed = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in offsets:
            node.start_char_idx, node.end_char_idx = start, end
        return processed

    def _chunker(self) -> Chunker:
        sizes = {"max_tokens": self.chunk_size, "overlap_chars": self.chunk_overlap * _CHARACTERS_A_TOKEN}
        names = ("max_chars", "min_chars", "granularity", "language", "format")
        return Chunker(self.url, sizes | {name: getattr(self, name) for name in names})

    def _nodes(self, sources: Sequence[BaseNode], chunks: list[list[Chunk]]) -> Iterator[TextNode]:
        for source, listed in zip(sources, chunks, strict=True):
            nodes = build_nodes_from_splits([chunk.text for chunk in listed], source, id_func=self.id_func)
            for node, chunk in zip(nodes, listed, strict=True):
                node.start_char_idx, node.end_char_idx = chunk.start, chunk.start + len(chunk.text)
                if self.include_metadata:
                    node.metadata.update(chunk.metadata)
                yield node


def _texts(nodes: Sequence[BaseNode]) -> list[str]:
    return [node.get_content(MetadataMode.NONE) for node in nodes]
