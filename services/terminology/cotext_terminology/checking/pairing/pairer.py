"""Pairing the terms of each aligned sentence, and aligning its words where the terms leave a doubt."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter

from cotext.api.envelope import Span
from cotext.inference.encoder import Encoder
from cotext.runtime.threads import off_loop
from cotext_terminology.alignment.words import align_words
from cotext_terminology.checking.pairing.assignment import pair_terms
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence
from cotext_terminology.checking.pairing.repetitions import is_repetition
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.checking.swaps.evidence import may_have_swaps
from cotext_terminology.fidelity.untranslated import is_untranslated

_NO_SOURCE = Span(0, 0)


class TermPairer:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    async def pair(self, checks: Sequence[SegmentCheck]) -> None:
        """Fill in the `sentences` of each."""
        await off_loop(step for check in checks for step in pair_by_words(check))
        doubts = await off_loop(_if_in_doubt(sentence) for check in checks for sentence in check.sentences)
        doubtful = [sentence for sentence in doubts if sentence]
        sides = await off_loop((sentence.italian, sentence.german) for sentence in doubtful)
        for sentence, words in zip(doubtful, await align_words(self._encoder, sides), strict=True):
            sentence.words = words


def _if_in_doubt(sentence: PairedSentence) -> PairedSentence | None:
    """An unrendered term may be a repetition, or may be confused with a spare one. Two others may be swapped."""
    terms = (mention for mention in sentence.unrendered if mention.termhood >= Termhood.LIKELY)
    may_have_substitute = any(is_repetition(sentence, mention) or sentence.spare_terms for mention in terms)
    return sentence if may_have_substitute or may_have_swaps(sentence) else None


def pair_by_words(check: SegmentCheck) -> Iterator[None]:
    """Fill in the `sentences`, with no word alignment. Yields between short steps."""
    antecedents: frozenset[str] = frozenset()
    for sentence in _sentences(check):
        sentence.antecedents = antecedents
        yield from pair_terms(sentence)
        repeated = antecedents.intersection(concept.id for each in sentence.unrendered for concept in each.meant)
        antecedents = sentence.rendered | repeated
        check.sentences.append(sentence)


def _sentences(check: SegmentCheck) -> Iterator[PairedSentence]:
    """The German sentences. A concept that only the request names counts as mentioned in each that has a term of it."""
    if check.source is None:
        return
    matches = sorted(check.matches, key=attrgetter("start"))
    located = [mention for mention in check.mentions if mention.span]
    named = {mention.meant[0].id: mention for mention in check.mentions if not mention.span}
    for pair in check.alignment:
        if pair.text is None:
            continue
        source = pair.source or _NO_SOURCE
        if is_untranslated(check.source[source.start : source.end], check.text[pair.text.start : pair.text.end]):
            continue
        own = matches[_within(matches, pair.text, "start")]
        concepts = dict.fromkeys(entry.concept.id for match in own for entry in match.entries) if named else {}
        mentions = located[_within(located, source, "span.start")] + [named[each] for each in concepts if each in named]
        yield PairedSentence(check.source, check.text, source, pair.text, mentions, own)


def _within(terms: Sequence[object], span: Span, start: str) -> slice:
    return slice(*(bisect_left(terms, offset, key=attrgetter(start)) for offset in (span.start, span.end)))
