import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext_terminology.alignment.aligner import Aligner
from cotext_terminology.checking.segments import SegmentCheck
from tests.terminology.alignment.regulation import GERMAN, ITALIAN, ROWS


@pytest.fixture(scope="module")
def aligned(checker):
    async def align(source, text, language="it"):
        check = SegmentCheck(text, source)
        await Aligner(checker.encoder).align([check], language)
        return check

    return align


def wordings(check):
    def wording(text, span):
        return " ".join(text[span.start : span.end].split()) if span else ""

    return [(wording(check.source, pair.source), wording(check.text, pair.text)) for pair in check.alignment]


def joined(rows, separators=(" ", " ")):
    return [
        separator.join(filter(None, side)) for separator, side in zip(separators, zip(*rows, strict=True), strict=True)
    ]


def as_one(first, second):
    return f"{first[:-1]}; {second[0].lower()}{second[1:]}"


def grants(numbers):
    return [
        (
            f"Al progetto n. {number} è concesso un contributo di {1000 + 7 * number} euro.",
            f"Für das Projekt Nr. {number} wird ein Beitrag von {1000 + 7 * number} Euro gewährt.",
        )
        for number in numbers
    ]


CHANGES = {
    "merged": [(f"{ITALIAN[4]} {ITALIAN[5]}", as_one(GERMAN[4], GERMAN[5]))],
    "split": [(as_one(ITALIAN[4], ITALIAN[5]), f"{GERMAN[4]} {GERMAN[5]}")],
    "reordered": [(f"{ITALIAN[4]} {ITALIAN[5]}", f"{GERMAN[5]} {GERMAN[4]}")],
    "dropped": [(ITALIAN[4], ""), ROWS[5]],
    "added": [ROWS[4], ("", GERMAN[5])],
    "wrong number": [(ITALIAN[0], GERMAN[0].replace("24", "42"))],
}


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_is_aligned_at_the_start_in_the_middle_and_at_the_end(aligned, change, place):
    rows = ROWS[6:10]
    rows[place:place] = CHANGES[change]
    check = await aligned(*joined(rows))
    assert (wordings(check), check.is_translation) == (rows, True)


async def test_reordered_sentences_stay_paired_though_one_shares_few_words(aligned):
    free = (
        "Il deposito produce interessi e non va imputato al canone.",
        "Die Kaution wird verzinst und gilt nicht als Mietzins.",
    )
    rows = [ROWS[0], (f"{free[0]} {ITALIAN[5]}", f"{GERMAN[5]} {free[1]}"), ROWS[1]]
    assert wordings(await aligned(*joined(rows))) == rows


async def test_paragraphs_and_line_ends_may_differ(aligned):
    source, text = joined(ROWS, ("\n\n", " "))
    assert wordings(await aligned(source, textwrap.fill(text, 60).replace("\n", "\r\n"))) == ROWS


async def test_a_sentence_that_moved_past_two_others_keeps_its_counterpart(aligned):
    moved = [*GERMAN[:3], *GERMAN[4:6], GERMAN[3], *GERMAN[6:]]
    passage = " ".join(ITALIAN[3:6]), " ".join(moved[3:6])
    assert wordings(await aligned(" ".join(ITALIAN), " ".join(moved))) == [*ROWS[:3], passage, *ROWS[6:]]


@pytest.mark.parametrize(
    ("italian", "german"),
    [
        ("Art. 5\n\nIstruttoria", "Artikel 5 Bearbeitung"),
        ("P.Q.M.", "Aus diesen Gründen"),
        ("Distinti saluti\n\nLa Sindaca\n\nAnna Rossi", "Mit freundlichen Grüßen\n\nDie Bürgermeisterin Anna Rossi"),
        ("* * *\n\n- 2 -\n\nDivieti", "IV.\n\nWas nicht erlaubt ist"),
        (
            "Vanno allegati: a) il preventivo; b) la planimetria; c) le foto; d) la relazione.",
            "Beizulegen sind:\na) Kostenvoranschlag,\nb) Lageplan,\nc) Fotos,\nd) Bericht.",
        ),
    ],
)
async def test_headings_marks_lists_and_signatures_are_not_left_alone(aligned, italian, german):
    found = wordings(await aligned(*joined([*ROWS[:2], (italian, german), *ROWS[2:4]], ("\n\n", "\n\n"))))
    assert all(source and text for source, text in found)
    assert (found[:2], found[-2:]) == (ROWS[:2], ROWS[2:4])


@pytest.mark.parametrize("separator", ["; ", ", "])
async def test_one_sentence_may_answer_to_a_list_of_any_length(aligned, separator):
    source = separator.join(sentence[0].lower() + sentence[1:-1] for sentence in ITALIAN)
    check = await aligned(source, "\n".join(f"- {sentence}" for sentence in GERMAN))
    assert all(source and text for source, text in wordings(check))
    assert check.is_translation


@pytest.mark.parametrize("start", [0, 130, 260])
@pytest.mark.parametrize("side", [0, 1])
async def test_a_page_that_one_side_lacks_is_found_among_boilerplate(aligned, side, start):
    rows = grants(range(300))
    rows[start : start + 40] = [(source, "") if side else ("", text) for source, text in rows[start : start + 40]]
    assert wordings(await aligned(*joined(rows, ("\n\n", " ")))) == rows


async def test_a_text_that_repeats_itself_stays_in_step(aligned):
    rows = [*ROWS[:3], *CHANGES["merged"]] * 60
    assert wordings(await aligned(*joined(rows))) == rows


async def test_a_heading_stays_alone_with_the_untranslated_text_below_it(aligned):
    rows = [*ROWS[:3], ("Art. 2", ""), ("Divieti", ""), *((each, "") for each in ITALIAN[4:8])]
    assert wordings(await aligned(*joined(rows, ("\n\n", "\n\n")))) == rows


async def test_a_split_sentence_stays_whole_before_an_untranslated_rest(aligned):
    split = (
        f"{ITALIAN[1][:-1]}; per importi superiori decide il Consiglio.",
        f"{GERMAN[1]} Über höhere Beträge entscheidet der Rat.",
    )
    rest = [*ITALIAN[4:9], "Categoria Importo", "Sport 5.000 euro", "Cultura 3.000 euro"]
    rows = [ROWS[0], split, *((each, "") for each in rest)]
    assert wordings(await aligned(*joined(rows, ("\n\n", "\n\n")))) == rows


async def test_the_start_of_a_translation_is_a_translation(aligned):
    rows = ROWS + [(source, "") for source, _ in grants(range(200))]
    check = await aligned(*joined(rows))
    assert (wordings(check), check.is_translation) == (rows, True)


async def test_nothing_is_paired_in_a_passage_that_another_replaced(aligned):
    rows = [
        *grants([1, 2]),
        *((each, "") for each in ITALIAN[:6]),
        *(("", each) for each in GERMAN[6:]),
        *grants(range(3, 20)),
    ]
    assert wordings(await aligned(*joined(rows))) == rows


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (ITALIAN[:6], GERMAN[6:]),
        (ITALIAN[2:3], GERMAN[3:4]),
        (ITALIAN[5:6], ["Leer."]),
        (ITALIAN * 4, [text for _, text in grants(range(50))]),
    ],
)
async def test_nothing_is_paired_in_what_is_no_translation(aligned, source, text):
    check = await aligned(" ".join(source), " ".join(text))
    assert check.is_translation is False
    assert wordings(check) == [*((each, "") for each in source), *(("", each) for each in text)]


@pytest.mark.parametrize(
    "row",
    [
        ("Nulla osta.", "Es bestehen keine Einwände."),
        ("I cani vanno tenuti al guinzaglio.", "Es gilt Leinenpflicht."),
        ("Il RUP verifica il CIG.", "Der Projektverantwortliche prüft den Erkennungscode der Ausschreibung."),
        ("Ci vorranno tre settimane, tempo permettendo.", "Wenn das Wetter mitspielt, sind wir in 21 Tagen fertig."),
    ],
)
async def test_a_short_or_free_translation_is_paired(aligned, row):
    assert wordings(await aligned(*row)) == [row]


async def test_a_few_words_do_not_tell_whether_they_are_a_translation(aligned):
    assert (await aligned("Oggetto", "Anlage")).is_translation is None


async def test_an_empty_translation_leaves_each_sentence_alone(aligned):
    check = await aligned(" ".join(ITALIAN), " \n")
    assert (wordings(check), check.is_translation) == ([(each, "") for each in ITALIAN], None)


@pytest.mark.parametrize(("sentences", "language"), [(ITALIAN, "it"), (GERMAN, "de")])
async def test_a_copy_aligns_with_itself(aligned, sentences, language):
    check = await aligned(" ".join(sentences), " ".join(sentences), language)
    assert wordings(check) == [(each, each) for each in sentences]


async def test_the_encoder_is_not_needed_where_the_words_decide(checker, monkeypatch):
    monkeypatch.setattr(checker.encoder, "encode", None)
    checks = [SegmentCheck(text, source) for source, text in [ROWS[1], ROWS[3], joined(ROWS)]]
    await Aligner(checker.encoder).align(checks)
    assert all(check.is_translation for check in checks)


async def test_an_alignment_does_not_depend_on_the_rest_of_the_request(aligned, checker):
    rows = [joined([ROWS[0], *change, ROWS[1]]) for change in CHANGES.values()] + [(ITALIAN[4], GERMAN[5])]
    together = [SegmentCheck(text, source) for source, text in rows]
    await Aligner(checker.encoder).align(together)
    assert together == [await aligned(*row) for row in rows]


PIECES = st.sampled_from([*ITALIAN[:3], *GERMAN[:3], "\n", "\n\n", "\r\n", " ", "1.", "a)", "Art. 5", "; ", "—", "§"])
TEXTS = st.builds(
    lambda pieces, times: "".join(pieces) * times,
    st.lists(PIECES | st.text(max_size=8), max_size=10),
    st.sampled_from([1, 1, 1, 20]),
)


@given(source=TEXTS.filter(str.strip), text=TEXTS)
async def test_the_pairs_cover_both_texts_once_and_in_order(aligned, source, text):
    check = await aligned(source, text)
    assert all(pair.source or pair.text for pair in check.alignment)
    for whole, spans in (
        (source, [pair.source for pair in check.alignment]),
        (text, [pair.text for pair in check.alignment]),
    ):
        edges = [0, *(edge for span in spans if span for edge in (span.start, span.end)), len(whole)]
        assert edges == sorted(edges)
        assert not any(whole[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
