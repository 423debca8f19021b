"""Making a benchmark, step by step: split the concepts, confirm contexts, ask a chat model for more, perturb them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from cotext.api.errors import InvalidInputError
from cotext.chat import Chat, ChatSettings
from cotext.files.inputs import InputFile
from cotext_terminology.evaluation.benchmark import public
from cotext_terminology.evaluation.benchmark.assembly import assemble, select
from cotext_terminology.evaluation.benchmark.contexts import ContextFilter
from cotext_terminology.evaluation.benchmark.folder import FORMAT, Benchmark, BenchmarkManifest
from cotext_terminology.evaluation.benchmark.generation import ContextGenerator, ReplyCache
from cotext_terminology.evaluation.benchmark.splits import split_concepts
from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.formats.documents import read_document
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.store.starter import DESCRIPTION, STARTER, read_starter
from cotext_terminology.termbase import GERMAN, Concept, System

REPLIES = "chat-replies.jsonl"


@dataclass
class BenchmarkInput:
    """A termbase, and German texts with their Italian sources in which to find more contexts."""

    name: str
    credit: str
    concepts: tuple[Concept, ...]
    parallels: list[tuple[str, str | None]] = field(default_factory=list)
    aligned: bool = False

    @classmethod
    def of_file(cls, file: InputFile, default_system: System) -> Self:
        termbase = read_termbase(file.content, default_system=default_system, encoding=file.encoding)
        return cls(Path(file.name).stem, termbase.description, termbase.concepts)

    @classmethod
    def starter(cls) -> Self:
        return cls(STARTER, DESCRIPTION, read_starter().concepts, aligned=True)

    @classmethod
    def public(cls, folder: Path) -> Self:
        try:
            concepts = read_termbase((folder / public.TERMBASE).read_bytes()).concepts
            return cls("LegISTyr", public.CREDIT, concepts, list(public.parallels(folder)))
        except FileNotFoundError as error:
            raise InvalidInputError(f"The public data has no {error.filename}. Check --data.") from error

    def add_parallels(self, file: InputFile) -> None:
        self.parallels += [(unit.text, unit.source) for unit in read_document(file)]


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    test_share: float = 0.3
    most_contexts: int = 6
    new_contexts: int = 1


async def make_benchmark(
    inputs: BenchmarkInput, recipe: Recipe, chat_settings: ChatSettings | None, folder: Path
) -> tuple[Benchmark, dict[str, int]]:
    """Also gives counts of what was used. The chat model's replies are kept in `folder`."""
    concepts, seed = inputs.concepts, recipe.seed
    splits = split_concepts(concepts, recipe.test_share, seed)
    tested = sorted(name for name, split in splits.items() if split == "test")
    manifest = BenchmarkManifest(FORMAT, inputs.name, inputs.credit, seed, tested)
    context_filter = ContextFilter(index_of(concepts))
    own = list(context_filter.of_termbase(aligned=inputs.aligned))
    found = list(context_filter.of_parallels(inputs.parallels))
    offered = sum(len(term.contexts) for concept in concepts for term in concept.terms_in(GERMAN))
    counts = {"concepts": len(concepts), "test concepts": len(tested), "contexts in the termbase": offered}
    counts |= {"of these confirmed": len(own), "contexts found in parallels": len(found)}
    contexts = select([*own, *found], splits, recipe.most_contexts, seed)
    if chat_settings:
        async with Chat(chat_settings) as chat:
            chat.require()
            generator = ContextGenerator(ReplyCache(chat, folder / REPLIES, seed), context_filter)
            most = recipe.most_contexts + recipe.new_contexts
            contexts += await generator.new_contexts(concepts, recipe.new_contexts)
            contexts = select(await generator.with_parallels(select(contexts, splits, most, seed)), splits, most, seed)
            manifest.chat_model = chat.model
            counts |= {f"chat {name}": count for name, count in sorted(generator.counts.items())}
    if not contexts:
        raise InvalidInputError(
            f"{inputs.name} has {offered:,} German contexts, and none with its concept's South Tyrolean term and no "
            "wrong one. Add contexts, give --parallels, or give --chat to have some written.",
            code="no_contexts",
        )
    counts |= {"contexts used": len(contexts), "concepts with a context": len({each.concept.id for each in contexts})}
    return Benchmark(manifest, concepts, assemble(concepts, contexts, splits, seed)), counts
