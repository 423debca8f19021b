from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import SetupError
from cotext.api.terminology import MetricSegment, Parts
from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.metric.adequacy import Metric, combined, cosines
from cotext_terminology.metric.alignment import align
from cotext_terminology.metric.heads import Heads
from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import Concept, System, Term

SOURCE = "La giunta comunale approva il bilancio di previsione entro 30 giorni."
FAITHFUL = "Der Gemeindeausschuss genehmigt den Haushaltsvoranschlag binnen 30 Tagen."
REFERENCE = "Innerhalb von 30 Tagen beschließt der Gemeindeausschuss den Haushaltsvoranschlag."
FAULTY = [
    "Der Gemeindevorstand genehmigt den Haushaltsvoranschlag binnen 30 Tagen.",
    "Der Gemeindeausschuss hat den Haushaltsvoranschlag im Zug liegen lassen.",
    "Der Gemeindeausschuss genehmigt den Haushaltsvoranschlag nicht binnen 30 Tagen.",
    "Der Gemeindeausschuss genehmigt den Haushaltsvoranschlag binnen 60 Tagen.",
    "Gemeindeausschuss, Haushaltsvoranschlag",
    "Gemeindeausschuss Haushaltsvoranschlag Gemeindeausschuss Haushaltsvoranschlag",
    SOURCE,
]


@pytest.mark.parametrize("yardstick", [{"source": SOURCE}, {"reference": REFERENCE}])
async def test_a_faithful_text_scores_clearly_above_every_kind_of_fault(checker, yardstick):
    segments = [MetricSegment(text, **yardstick) for text in (FAITHFUL, *FAULTY)]
    faithful, *faulty = await Metric().adequacy(checker, index_of(read_starter().concepts), segments)
    assert [text for text, each in zip(FAULTY, faulty, strict=True) if each.score > faithful.score - 0.05] == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Die Frist beträgt dreißig Tage laut Artikel 5.", "Il termine è di 30 giorni secondo l'articolo 5."),
        ("Die Strafe beträgt 1 500 Euro ab 1.2.2020.", "La multa è di 1.500 euro dal 01/02/2020."),
        ("Der Vertrag ist dann ungültig.", "Il contratto allora non è valido."),
        ("Das Rauchen ist nicht erlaubt.", "È sempre vietato fumare."),
        ("Es dauert mindestens zwei Monate.", "Dura non meno di due mesi."),
        ("Es gilt nicht nur für Vereine.", "Vale anche per altri enti."),
    ],
)
async def test_another_way_to_say_the_same_costs_nothing(checker, text, source):
    segments = [MetricSegment(text, source)]
    [scored] = await Metric().adequacy(checker, index_of([]), segments)
    assert [scored.parts.similarity] == pytest.approx(await cosines(checker, segments), abs=1e-3)


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("Il tasso è dell'1,5 per cento.", "Der Satz beträgt 1,5 Prozent.", "Der Satz beträgt 5,1 Prozent."),
        ("Il sindaco può firmare.", "Der Bürgermeister kann unterschreiben.", "Der Bürgermeister muss unterschreiben."),
        ("Si applica il CCNL.", "Es gilt der gesamtstaatliche Kollektivvertrag.", "Es gilt der Tarifvertrag."),
    ],
)
async def test_the_checks_count_against_a_source_and_against_a_reference(checker, source, right, wrong):
    for yardstick in ({"source": source}, {"reference": right}):
        segments = [MetricSegment(text, **yardstick) for text in (right, wrong)]
        better, worse = await Metric().adequacy(checker, index_of(read_starter().concepts), segments)
        assert worse.score < 0.9 * better.score


async def test_an_abbreviation_of_the_termbase_counts_as_its_full_form(checker):
    index = index_of(
        [
            Concept(
                "law", (Term("legge provinciale", "it"), Term("L.P.", "it"), Term("Landesgesetz", "de", (System.ST,)))
            )
        ]
    )
    sources = ("La L.P. entra in vigore.", "La legge provinciale entra in vigore.")
    short, full = await Metric().adequacy(
        checker, index, [MetricSegment("Das Landesgesetz tritt in Kraft.", each) for each in sources]
    )
    assert short.score == pytest.approx(full.score, abs=1e-3)


async def test_a_wrong_number_is_no_wrong_term(checker):
    segments = [MetricSegment(FAITHFUL.replace("30", "60"), SOURCE)]
    [scored] = await Metric().adequacy(checker, index_of(read_starter().concepts), segments)
    assert scored.parts.terms == 1


SENTENCES = [
    (SOURCE, FAITHFUL),
    ("I genitori ricevono una lettera dalla scuola.", "Die Eltern erhalten einen Brief von der Schule."),
    ("Il pagamento di 500 euro avviene in banca.", "Die Zahlung von 500 Euro erfolgt in der Bank."),
]


@pytest.mark.parametrize("yardstick", ["source", "reference"])
async def test_a_paragraph_scores_the_mean_of_its_sentences_and_nothing_for_a_dropped_one(checker, yardstick):
    pairs = [(italian if yardstick == "source" else german, german) for italian, german in SENTENCES]
    anchor, (first, second, third) = " ".join(each for each, _ in pairs), (german for _, german in pairs)
    segments = [MetricSegment(text, **{yardstick: each}) for each, text in pairs]
    segments += [
        MetricSegment(text, **{yardstick: anchor}) for text in (f"{first} {second} {third}", f"{first} {third}")
    ]
    *alone, whole, short = (each.score for each in await Metric().adequacy(checker, index_of([]), segments))
    weights = [max(map(len, pair)) for pair in pairs]
    assert whole == pytest.approx(np.average(alone, weights=weights), abs=0.01)
    assert short == pytest.approx(np.average([alone[0], 0, alone[2]], weights=weights), abs=0.01)


def test_wrong_terms_take_away_up_to_half():
    assert [combined(Parts(terms, 0.9, 0.8, 0.7)) for terms in (None, 1, 0.5, 0)] == [0.8, 0.8, 0.6, 0.4]


def test_a_draft_is_scored_by_the_termbase_and_only_failing_that_by_the_model():
    assert [combined(Parts(terms, None, 0.2)) for terms in (1, 0, None)] == [1, 0, 0.2]
    assert combined(Parts(None, None)) is None


def test_a_stray_token_and_an_omitted_one_both_lower_the_likeness():
    both, one = np.eye(2, dtype=np.float32), np.eye(1, 2, dtype=np.float32)
    assert (align(both, one).likeness, align(one, both).likeness) == (0.5, 0.54)


@given(st.integers(1, 3000), st.integers(1, 3000))
def test_every_token_of_a_long_text_finds_its_counterpart_at_its_own_place(ours, theirs):
    def along_a_curve(count):
        angles = (np.arange(count) + 0.5) / count
        return np.stack([np.cos(angles), np.sin(angles)], axis=1)

    text, anchor = along_a_curve(ours), along_a_curve(theirs)
    assert np.allclose(align(text, anchor).text, (text @ anchor.T).max(axis=1))


def test_heads_of_format_1_give_the_scores_that_they_always_gave():
    """The sample's anchor is (4, 0), its scales run from 0.5 to 1, and its regression sees only the length ratio."""
    heads = Heads.read(Path(__file__).with_name("format_1"))
    first, both = np.eye(1, 2, dtype=np.float32), np.eye(2, dtype=np.float32)
    assert heads.contrastive(first, first, None) == pytest.approx(0.95)
    assert heads.contrastive(first, None, None) == pytest.approx(1 / (1 + np.exp(-4)))
    assert heads.regression(both, first, None) == pytest.approx(1 / (1 + np.exp(-0.6)))  # tanh(ln 2) is 0.6
    assert heads.regression(both, None, first) is None


def test_a_folder_with_no_metric_stops_the_start(tmp_path):
    with pytest.raises(SetupError, match="COTEXT_TERMINOLOGY_METRIC"):
        Heads.read(tmp_path)
