import pytest

from cotext.api.envelope import Span
from cotext.api.terminology import SentencePair
from cotext_terminology.evaluation.composed import Change, Passage
from cotext_terminology.evaluation.documents import DocumentEvaluation
from cotext_terminology.evaluation.systems import GoldSentence, index_of
from tests.terminology.alignment.regulation import ROWS

FIRST, SECOND, BOTH = Span(0, 10), Span(11, 20), Span(0, 20)


@pytest.mark.parametrize(
    ("passage", "pairs", "is_aligned"),
    [
        (Passage(Change.KEPT, FIRST, FIRST), [(FIRST, FIRST), (SECOND, SECOND)], True),
        (Passage(Change.KEPT, FIRST, FIRST), [(BOTH, BOTH)], False),
        (Passage(Change.MERGED, BOTH, FIRST), [(FIRST, FIRST), (SECOND, None)], False),
        (Passage(Change.DROPPED, SECOND, None), [(FIRST, FIRST), (SECOND, None)], True),
        (Passage(Change.DROPPED, SECOND, None), [(BOTH, FIRST)], False),
    ],
)
def test_a_passage_is_aligned_only_with_its_own_counterpart(passage, pairs, is_aligned):
    assert passage.is_aligned_in([SentencePair(*pair) for pair in pairs]) is is_aligned


async def test_a_document_as_one_pair_loses_the_errors_that_cancel_out(checker):
    wrong = [
        ("La tassa per il primo anno è di 30 euro.", "Die Gebühr für das erste Jahr beträgt 50 Euro."),
        ("Chi perde la chiave del cancello paga 50 euro.", "Wer den Schlüssel des Tores verliert, zahlt 30 Euro."),
    ]
    rows = [wrong[0], *ROWS[:3], wrong[1]]
    terms = ["orto", "tassa", "canone", "cancello"]  # Some are in each half.
    items = [GoldSentence(source, term, "Garten", {"a": text}) for term in terms for source, text in rows]
    as_one, _ = await DocumentEvaluation(checker, index_of([]), items).errors()
    assert (as_one.whole.n, as_one.whole.value) == (8, 1)
    assert as_one.whole.baseline < 1
