import pytest

from cotext.api.envelope import Span
from cotext.api.terminology import SentencePair
from cotext_terminology.ranking.passages import passages, shared_starts
from cotext_terminology.ranking.scores import rank
from cotext_terminology.ranking.terms import Renderings, TermComparison, compare_terms

SOURCE = "Uno. Due. Tre."


def aligned(*pairs):
    return [SentencePair(source and Span(*source), text and Span(*text)) for source, text in pairs]


def test_translations_are_compared_where_all_of_them_start_a_sentence():
    merging = aligned(((0, 9), (0, 14)), ((10, 14), (15, 20)))
    adding = aligned(((0, 4), (0, 5)), (None, (6, 10)), ((5, 9), (11, 16)), ((10, 14), None))
    starts = shared_starts([merging, adding])
    assert starts == [0, 10]
    assert [(each.source, each.text) for each in passages("Eins. Neu. Zwei.", SOURCE, adding, starts)] == [
        ("Uno. Due.", "Eins. Neu. Zwei."),
        ("Tre.", ""),
    ]


async def test_every_translation_is_judged_on_the_same_occurrences(check):
    source = "Il datore di lavoro paga lo stipendio ogni mese."
    texts = {
        "right": "Der Arbeitgeber zahlt das Gehalt jeden Monat.",
        "foreign": "Der Dienstgeber zahlt das Gehalt jeden Monat.",
        "unknown": "Der Chef zahlt das Gehalt jeden Monat.",
        "empty": "",
    }
    [term] = compare_terms({name: await check(text, source) for name, text in texts.items()})
    assert (term.term, term.spread) == ("datore di lavoro", 1)
    assert term.translations == {
        "right": Renderings(1, 1, {"Arbeitgeber": 1}),
        "foreign": Renderings(0, 1, {"Dienstgeber": 1}),
        "unknown": Renderings(0, 1, {"(no term)": 1}),
        "empty": Renderings(0, 1, {"(untranslated)": 1}),
    }


def test_a_steady_difference_shows_in_the_paired_interval_though_the_two_intervals_overlap():
    terms = [
        TermComparison(str(right), "", {"worse": Renderings(right, 10, {}), "better": Renderings(right + 1, 10, {})})
        for right in range(10)
    ]
    better, worse = rank(terms, {"worse": [0.9, 0.7], "better": [0.8, 0.6]})
    assert (better.name, better.term_accuracy.estimate.value, better.term_accuracy.difference) == ("better", 0.55, None)
    assert worse.term_accuracy.estimate.high > better.term_accuracy.estimate.low
    difference = worse.term_accuracy.difference
    assert [difference.low, difference.value, difference.high] == pytest.approx([-0.1] * 3)
    assert worse.adequacy.difference.value == pytest.approx(0.1)


def test_with_no_terms_adequacy_decides():
    assert [each.name for each in rank([], {"loose": [0.5], "close": [0.9]})] == ["close", "loose"]
