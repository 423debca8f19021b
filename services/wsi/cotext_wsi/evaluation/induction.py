"""The service's own senses against gold senses: with their number given, with it found, and on words of one sense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Answer, InduceRequest
from cotext.evaluation.estimates import Estimate, proportion
from cotext.inference.rows import Floats
from cotext.language.tags import require_language_code
from cotext_wsi.evaluation.scores import AnswerScores, report_on_answers
from cotext_wsi.formats.lexelts import Lexelt
from cotext_wsi.senses.clustering import find_senses
from cotext_wsi.senses.induction import read_instances
from cotext_wsi.uses.contexts import Context, vectors_of
from cotext_wsi.uses.encoders import Encoders
from cotext_wsi.uses.targets import Headword

_SMALLEST_SUBSET = 10


class InductionScores(Struct):
    name: str
    given: AnswerScores
    found: AnswerScores
    subsets: int
    one_sense: Estimate
    """The share of `subsets` that were answered with one sense. Each is the instances of one gold sense."""


@dataclass(frozen=True)
class _EncodedWord:
    lexelt: Lexelt
    language: str
    vectors: Floats
    rows: dict[str, int]
    """The row of `vectors` for each instance's id."""

    def answers(self, *, given: bool) -> dict[str, Answer]:
        senses = min(self.lexelt.senses or len(set(self.lexelt.gold.values())), len(self.vectors)) if given else None
        nearest = find_senses(self.vectors, senses, self.language).closeness(self.vectors).argmax(axis=1)
        return {key: int(nearest[row]) for key, row in self.rows.items()}

    def subsets_found_whole(self) -> Iterator[bool]:
        for sense in set(self.lexelt.gold.values()):
            rows = sorted({row for key, row in self.rows.items() if self.lexelt.gold[key] == sense})
            if len(rows) >= _SMALLEST_SUBSET:
                yield len(find_senses(self.vectors[rows], None, self.language).prototypes) == 1


async def score_induction(name: str, lexelts: Sequence[Lexelt], encoders: Encoders) -> InductionScores:
    """Encode each instance once, for all three measures."""
    words = {lexelt.word: await _encoded(lexelt, encoders) for lexelt in lexelts}
    gold = {lexelt.word: lexelt.gold for lexelt in lexelts}
    given, found = (
        report_on_answers(gold, {word: encoded.answers(given=given) for word, encoded in words.items()})
        for given in (True, False)
    )
    whole = [(word, is_whole) for word, encoded in words.items() for is_whole in encoded.subsets_found_whole()]
    one_sense = proportion([is_whole for _, is_whole in whole], [word for word, _ in whole])
    return InductionScores(name, given, found, len(whole), one_sense)


async def _encoded(lexelt: Lexelt, encoders: Encoders) -> _EncodedWord:
    if len(lexelt.gold) < len(lexelt.instances):
        raise InvalidInputError(f"{lexelt.word}: every instance needs an id of its own and a gold sense.")
    language = require_language_code(lexelt.language or "")
    encoder = await encoders.get(encoders.spec_for(language))
    request = InduceRequest(lexelt.word, language, lexelt.instances)
    read, contexts = await read_instances(request, Headword(lexelt.word, language), encoder)
    row_of = {context.key: row for row, context in enumerate(contexts)}
    rows = {str(item.use.id): row_of[item.key] for item in read if isinstance(item, Context)}
    return _EncodedWord(lexelt, language, await vectors_of(contexts, encoder, language), rows)
