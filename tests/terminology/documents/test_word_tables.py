import pytest

from tests.terminology.documents.word_files import (
    cell,
    control,
    note,
    note_mark,
    opened,
    paragraph,
    revision,
    run,
    table,
    units_of,
    word_file,
)

GERMAN, ITALIAN = "Der Landtag wählt den Präsidenten.", "Il Consiglio provinciale elegge il presidente."
SHORT = [("Erbpacht", "enfiteusi"), ("Fruchtgenuss", "usufrutto"), ("Leihe", "comodato")]
WIDE = '<w:gridSpan w:val="2"/>'


def pairs_of(*body, **related):
    return [(text, source) for _, text, source in units_of(word_file(*body, **related)) if source is not None]


@pytest.mark.parametrize("rows", [SHORT, SHORT[:1], SHORT[1:2], [(GERMAN, ITALIAN)], [("LANDTAG", "CONSIGLIO")]])
@pytest.mark.parametrize("order", [1, -1])
def test_columns_pair_however_short_or_few_their_cells(rows, order):
    assert pairs_of(table(*(row[::order] for row in rows))) == rows


@pytest.mark.parametrize(
    "rows",
    [
        [("1.", GERMAN, ITALIAN)],
        [(GERMAN, "", ITALIAN)],
        [("Artikel 1", GERMAN, ITALIAN)],
        [("ID", "Stato", "Source", "Target"), ("1", "Draft (85%)", ITALIAN, GERMAN)],
        [(ITALIAN, GERMAN, "Das ist mit dem Amt noch zu besprechen.")],
        [("Anmerkung", "", ""), ("Der Landtag wählt hier nicht.", ITALIAN, GERMAN)],
        [(GERMAN, ITALIAN, "da rivedere con l'ufficio")],
    ],
)
def test_numbers_states_and_remarks_are_no_translations(rows):
    assert pairs_of(table(*rows)) == [(GERMAN, ITALIAN)]


def test_a_remark_is_checked_alone_and_a_number_not_at_all():
    assert units_of(word_file(table(("1.", ITALIAN, GERMAN, "Bitte mit dem Amt klären")))) == [
        ("table 1, row 1", GERMAN, ITALIAN),
        ("table 1, row 1", "Bitte mit dem Amt klären", None),
    ]


def test_each_german_version_is_paired_and_named_by_its_column():
    revised = "Der Landtag wählt die Präsidentin."
    assert units_of(word_file(table((ITALIAN, GERMAN, revised), ("usufrutto", "Fruchtgenuss", "")))) == [
        ("table 1, row 1, column 2", GERMAN, ITALIAN),
        ("table 1, row 1, column 3", revised, ITALIAN),
        ("table 1, row 2", "Fruchtgenuss", "usufrutto"),
    ]


def test_a_heading_for_remarks_may_be_translated_itself():
    rows = [("Hinweise", "Avvertenze"), *SHORT]
    assert pairs_of(table(*rows)) == rows


def test_a_cell_without_a_paragraph_is_empty():
    assert pairs_of(paragraph("Titel"), table((GERMAN, ITALIAN), ("<w:tc/>", ITALIAN)))[1] == ("", ITALIAN)


def test_two_pairs_may_stand_side_by_side():
    assert pairs_of(table((*SHORT[0], *SHORT[1]))) == SHORT[:2]


def test_headings_name_columns_that_are_empty_or_untranslated():
    rows = ("Italiano", "Deutsch"), (ITALIAN, ""), (ITALIAN, ITALIAN), ("2.", ""), ("", GERMAN)
    assert units_of(word_file(table(*rows))) == [
        ("table 1, row 2", "", ITALIAN),
        ("table 1, row 3", ITALIAN, ITALIAN),
        ("table 1, row 5", GERMAN, None),
    ]


def test_an_italian_heading_is_no_text_to_check():
    assert len(units_of(word_file(table(("Stato", "Italiano", "Deutsch"), ("", ITALIAN, GERMAN))))) == 1


def test_a_source_column_may_hold_the_german():
    assert pairs_of(table(("Source", "Target"), (GERMAN, ITALIAN))) == [(GERMAN, ITALIAN)]


def test_a_third_language_is_listed_as_skipped():
    document = opened(word_file(table(("Deutsch", "Ladin", "Italiano"), (GERMAN, "Le Consëi lita.", ITALIAN))))
    assert [(unit.text, unit.source) for unit in document.units] == [(GERMAN, ITALIAN)]
    assert [each.where for each in document.skipped] == ["table 1"]


def test_proofing_languages_tell_what_the_words_do_not():
    def marked(text, language):
        return cell(paragraph(run(text, f'<w:lang w:val="{language}"/>')))

    assert pairs_of(table((marked("GvD", "de-IT"), marked("Dlgs", "it-IT")))) == [("GvD", "Dlgs")]
    assert pairs_of(table((marked(GERMAN, "it-IT"), marked(ITALIAN, "de-DE")))) == [(GERMAN, ITALIAN)]


def test_cells_merged_across_columns_keep_their_side():
    title = [cell("Anlage A", properties='<w:gridSpan w:val="3"/>')]
    rows = title, ("1", GERMAN, ITALIAN), ("2", *SHORT[0]), (cell("GvD", properties=WIDE), "D.Lgs.")
    assert pairs_of(table(*rows)) == [(GERMAN, ITALIAN), SHORT[0], ("GvD", "D.Lgs.")]


def test_a_cell_merged_down_translates_all_beside_it():
    first = cell(GERMAN, properties='<w:vMerge w:val="restart"/>'), "Il Consiglio provinciale"
    second = cell("", properties="<w:vMerge/>"), "elegge il presidente."
    assert pairs_of(table(first, second)) == [(GERMAN, "Il Consiglio provinciale\n\nelegge il presidente.")]


def test_a_row_may_swap_its_sides():
    assert pairs_of(table(*[(GERMAN, ITALIAN)] * 3, (ITALIAN, GERMAN))) == [(GERMAN, ITALIAN)] * 4


def test_a_long_cell_names_its_paragraphs():
    (unit,) = opened(word_file(table((cell(*[GERMAN, ""] * 8), cell(*[ITALIAN] * 7))))).units
    assert (unit.text, unit.source) == ("\n\n".join([GERMAN] * 8), "\n\n".join([ITALIAN] * 7))
    assert (unit.place(), unit.place(unit.text.rindex("Landtag"))) == ("table 1, row 1", "table 1, row 1, paragraph 8")


def test_nested_tables_pair_on_their_own_or_with_their_cells():
    bilingual = table([cell("Oben", table(*SHORT[:2]), ""), ""])
    monolingual = table([cell(GERMAN, table(["Frist"]), ""), cell(ITALIAN, table(["termine"]), "")])
    assert units_of(word_file(bilingual, monolingual)) == [
        ("table 1, row 1", "Oben", None),
        ("table 2, row 1", *SHORT[0]),
        ("table 2, row 2", *SHORT[1]),
        ("table 3, row 1", f"{GERMAN}\n\nFrist", f"{ITALIAN}\n\ntermine"),
    ]


def test_content_controls_are_seen_through_and_deleted_rows_are_not():
    deleted = f"<w:tr><w:trPr>{revision('del', 1)}</w:trPr>{cell('Alt')}{cell('vecchio')}</w:tr>"
    row = control("", f"<w:tr>{control('', cell(control('', paragraph(GERMAN))))}{cell(ITALIAN)}</w:tr>")
    assert units_of(word_file(f"<w:tbl>{deleted}{row}</w:tbl>")) == [("table 1, row 2", GERMAN, ITALIAN)]


def test_the_notes_of_a_pair_are_a_pair():
    row = cell(paragraph(GERMAN, note_mark(1))), cell(paragraph(ITALIAN, note_mark(2)))
    content = word_file(table(row), footnotes=note(1, "Siehe oben.") + note(2, "Vedi sopra."))
    assert units_of(content)[1:] == [("footnote 1", "Siehe oben.", "Vedi sopra.")]


@pytest.mark.parametrize(
    "rows",
    [
        [("Zuständigkeit", "Ortspolizei")],
        [("Leistung", "Invalidenrente")],
        [("Organ", "Gemeindevorstand"), ("Vertrag", "Tarifrunde")],
        [("Bürgermeister", "Giovanni Bianchi"), ("Sekretärin", "Anna De Luca")],
        [("Deutsch", "Italienisch"), ("Die Schule in der Stadt", "Die Schule auf dem Land")],
        [("Muttersprache", "Deutsch"), ("Betrag", "1.200,00")],
        [("sindaco", "mayor"), ("bilancio", "budget")],
        [(GERMAN, "The council elects the president.")],
    ],
)
def test_a_table_that_is_no_translation_is_read_by_its_cells(rows):
    units = units_of(word_file(table(*rows)))
    assert [(text, source) for _, text, source in units] == [(text, None) for row in rows for text in row]
