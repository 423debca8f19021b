"""The resolver that the service uses."""

from collections.abc import Iterator, Sequence

from cotext_boundary.coreference.demonstratives import resolve_demonstratives
from cotext_boundary.coreference.mentions import Mention, Reference, find_mentions
from cotext_boundary.coreference.pronouns import resolve_pronouns
from cotext_boundary.syntax import Sentence


def resolve(sentences: Sequence[Sentence]) -> list[Reference]:
    """Resolve the pronouns, demonstratives and repeated names of a few consecutive sentences."""
    mentions = [mention for number, sentence in enumerate(sentences) for mention in find_mentions(sentence, number)]
    return [*resolve_pronouns(mentions), *resolve_demonstratives(sentences, mentions), *_resolve_names(mentions)]


def _resolve_names(mentions: Sequence[Mention]) -> Iterator[Reference]:
    """Tie "Obama" to "Barack Obama", but not "Michelle Obama"."""
    named: list[tuple[frozenset[str], Mention]] = []
    for mention in mentions:
        if (names := mention.names) and mention.words[-1] is mention.head:
            same = (m for known, m in reversed(named) if (names <= known or known <= names) and _alike(m, mention))
            if earlier := next(same, None):
                yield Reference(mention, earlier, 0.7)
            named.append((names, mention))


def _alike(one: Mention, other: Mention) -> bool:
    is_person = "PERSON" in {one.head.entity, other.head.entity}
    return bool(one.kind & other.kind) and (is_person or one.head.lower == other.head.lower)
