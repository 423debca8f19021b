"""Passages that a translation has in a place so far from the source's that the alignment leaves both alone."""

from collections.abc import Iterator

from cotext_terminology.alignment.evidence import SURE_PAIR, evidence
from cotext_terminology.alignment.sentences import sentences_of
from cotext_terminology.fidelity.passages import Passage, PassagePair

# Each is compared with each, so only a few short ones take part.
_MOST_PASSAGES = 10
_LONGEST_PASSAGE = 3000


def moved_passages(dropped: list[Passage], added: list[Passage]) -> Iterator[PassagePair]:
    if not dropped or not added:
        return
    language = dropped[0].language
    sources, texts = (
        {
            each: list(sentences_of(each.text, each.language, source_language=language))
            for each in side[:_MOST_PASSAGES]
            if len(each.text) <= _LONGEST_PASSAGE
        }
        for side in (dropped, added)
    )
    for source, sentences in sources.items():
        fits = {text: evidence(sentences, others, {}) for text, others in texts.items()}
        if fits and fits[best := max(fits, key=fits.__getitem__)] >= SURE_PAIR:
            del texts[best]
            yield PassagePair(source, best)
