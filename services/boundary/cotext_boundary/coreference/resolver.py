"""What a coreference resolver does, and the built-in one."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from cotext_boundary.coreference.demonstratives import resolve_demonstratives
from cotext_boundary.coreference.mentions import CorefMention, Reference, find_mentions
from cotext_boundary.coreference.pronouns import resolve_pronouns
from cotext_boundary.syntax import Sentence


class Resolver(Protocol):
    """COTEXT_BOUNDARY_RESOLVER names one. It is called off the event loop, by several threads at once."""

    def __call__(self, sentences: Sequence[Sentence], /) -> list[Reference]: ...


def resolve(sentences: Sequence[Sentence]) -> list[Reference]:
    """Resolve the pronouns, demonstratives and repeated names of a few consecutive sentences."""
    names = {word.lower for sentence in sentences for word in sentence.words if word.entity == "PERSON"}
    mentions = [found for number, sentence in enumerate(sentences) for found in find_mentions(sentence, number, names)]
    return [*resolve_pronouns(mentions), *resolve_demonstratives(sentences, mentions), *_resolve_names(mentions)]


def _resolve_names(mentions: Sequence[CorefMention]) -> Iterator[Reference]:
    """Link "Obama" to "Barack Obama", but not "Michelle Obama"."""
    named: list[tuple[frozenset[str], CorefMention]] = []
    for mention in mentions:
        if (names := mention.names) and mention.words[-1] is mention.head:
            same = (m for known, m in reversed(named) if (names <= known or known <= names) and _alike(m, mention))
            if earlier := next(same, None):
                yield Reference(mention, earlier, 0.7)
            named.append((names, mention))


def _alike(one: CorefMention, other: CorefMention) -> bool:
    is_person = "PERSON" in {one.head.entity, other.head.entity}
    return bool(one.kind & other.kind) and (is_person or one.head.lower == other.head.lower)
