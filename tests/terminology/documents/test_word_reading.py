from zipfile import ZIP_BZIP2

import pytest

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.word.package import MAX_BLOCKS, MAX_NODES, MAX_XML_BYTES
from cotext.files.xml import MAX_DEPTH
from tests.terminology.documents.word_files import (
    as_strict,
    cell,
    control,
    corrected,
    deleted_mark,
    drawing,
    field,
    note,
    note_mark,
    opened,
    paragraph,
    parts_of,
    revision,
    run,
    table,
    text_box,
    units_of,
    word_file,
    zipped,
)

RAISED, HIDDEN = '<w:vertAlign w:val="superscript"/>', "<w:vanish/>"
NEW_PAGE, PAGE_BREAK = run("<w:lastRenderedPageBreak/>"), run('<w:br w:type="page"/>')


def texts_of(content):
    return [(place, text) for place, text, _ in units_of(content)]


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["Rat", run('<w:ptab w:alignment="right"/>'), "Seite"], "Rat\tSeite"),
        (["Rat", run('<w:sym w:font="Wingdings" w:char="F0E0"/>'), "Amt"], "Rat Amt"),
        (["Rat", run(drawing("a", "")), "Amt"], "Rat Amt"),
        (["Landes", '<w:proofErr w:type="spellStart"/>', note_mark(1), "rat"], "Landesrat"),
        (["Landes", revision("del", 1, run("tag")), revision("ins", 2, run("rat"))], "Landesrat"),
        ([revision("moveFrom", 1, run("Tag")), revision("moveTo", 2, run("Rat"))], "Rat"),
        (["Siehe ", field("REF a", run("Artikel 3"))], "Siehe Artikel 3"),
        (["Der ", control("", f"<w:smartTag>{run('Rat')}</w:smartTag>")], "Der Rat"),
        ([run("2", RAISED), "Der Rat", run("1", RAISED), " mit 5 m", run("2", RAISED)], "2 Der Rat 1 mit 5 m2"),
        ([run(f"<w:ruby><w:rt>{run('ra:t')}</w:rt><w:rubyBase>{run('Rat')}</w:rubyBase></w:ruby>")], "Rat"),
        (
            [run("<mc:AlternateContent><mc:Choice/><mc:Fallback><w:t>Rat</w:t></mc:Fallback></mc:AlternateContent>")],
            "Rat",
        ),
    ],
)
def test_words_are_parted_and_joined_as_a_reader_sees_them(parts, text):
    assert texts_of(word_file(paragraph(*parts))) == [("paragraph 1", text)]


def test_a_deleted_paragraph_mark_joins_its_paragraphs():
    body = paragraph(deleted_mark(1), "Der Landes"), paragraph("rat tagt."), paragraph(deleted_mark(2), "Ende")
    assert texts_of(word_file(*body)) == [("paragraph 1", "Der Landesrat tagt."), ("paragraph 2", "Ende")]


def test_the_parts_of_an_equation_are_words_of_their_own():
    above, below = (f"<m:r><m:t>{text}</m:t></m:r>" for text in ("Umsatzsteuer", "Monate"))
    fraction = f"<m:oMath><m:f><m:num>{above}</m:num><m:den>{below}</m:den></m:f></m:oMath>"
    assert opened(word_file(paragraph("Rate", fraction))).units[0].text.split() == ["Rate", "Umsatzsteuer", "Monate"]


@pytest.mark.parametrize("saved", [bytes, as_strict])
def test_all_that_is_printed_is_read_once_and_has_its_place(saved):
    series = "<c:strCache><c:pt><c:v>Reihe</c:v></c:pt></c:strCache>"
    content = word_file(
        paragraph("Text", note_mark(7), text_box(paragraph("Kasten")), note_mark(2), note_mark(2, "endnote")),
        paragraph(""),
        paragraph("Sicht", run("geheim", HIDDEN), "bar"),
        paragraph(run(drawing("c", '<c:chart r:id="chart"/>', "Ein Diagramm"))),
        table([cell(paragraph(run(drawing("dgm", '<dgm:relIds r:dm="diagramData"/>'))))]),
        header=paragraph(run('<w:pict><v:shape><v:textpath string="Entwurf"/></v:shape></w:pict>')),
        footer=paragraph("Fuß"),
        footnotes=f'<w:footnote w:id="0" w:type="separator"/>{note(2, "Zweite")}{note(7, "Erste")}',
        endnotes=note(2, "Schluss", "endnote"),
        chart=f"<a:p><a:r><a:t>Ti</a:t></a:r><a:r><a:t>tel</a:t></a:r></a:p>{series * 2}",
        diagramData="<dgm:t><a:p><a:r><a:t>Schritt</a:t></a:r></a:p></dgm:t>",
    )
    assert texts_of(saved(content)) == [
        ("paragraph 1", "Text"),
        ("paragraph 2, text box", "Kasten"),
        ("paragraph 3", "Sichtbar"),
        ("paragraph 3, hidden text", "geheim"),
        ("after paragraph 3, alt text", "Ein Diagramm"),
        ("after paragraph 3, chart", "Titel"),
        ("after paragraph 3, chart", "Reihe"),
        ("table 1, row 1, SmartArt", "Schritt"),
        ("header, before paragraph 1, WordArt", "Entwurf"),
        ("footer, paragraph 1", "Fuß"),
        ("footnote 1", "Erste"),
        ("footnote 2", "Zweite"),
        ("endnote 1", "Schluss"),
    ]
    assert opened(saved(content)).skipped == []


def test_a_starred_note_takes_no_number():
    star = run('<w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t>')
    content = word_file(paragraph("Titel", star, note_mark(2)), footnotes=note(1, "Stern") + note(2, "Erste"))
    assert texts_of(content)[1:] == [("footnote *", "Stern"), ("footnote 1", "Erste")]


def test_smartart_is_read_wherever_it_is_anchored():
    content = word_file(paragraph("Text"), diagramData="<a:p><a:r><a:t>Schritt</a:t></a:r></a:p>")
    assert texts_of(content) == [("paragraph 1", "Text"), ("SmartArt", "Schritt")]


def test_what_is_not_read_is_listed():
    def block(gallery):
        return f'<w:docPartPr><w:category><w:gallery w:val="{gallery}"/></w:category></w:docPartPr>'

    content = word_file(
        paragraph("Text", run('<w:object><o:OLEObject r:id="oleObject"/></w:object>')),
        '<w:altChunk r:id="aFChunk"/>',
        oleObject="",
        aFChunk="",
        package="",
        comments='<w:comment w:author="Lektorat"/>' * 2 + '<w:comment w:author="cotext"/>',
        glossaryDocument=block("placeholder") + block("autoTxt"),
    )
    skipped = opened(content).skipped
    assert [each.where for each in skipped] == [
        "paragraph 1; after paragraph 1; embedded file",
        "comments",
        "building blocks",
    ]
    assert "(comments: 2)" in skipped[1].reason
    assert "(entries: 1)" in skipped[2].reason


def test_pages_are_named_where_word_recorded_them():
    crossing = [cell(paragraph("1", NEW_PAGE, "2")), cell(paragraph("3", NEW_PAGE, "4"))]
    body = [
        paragraph("Eins", PAGE_BREAK),
        paragraph(NEW_PAGE, "Zwei"),
        table(crossing),
        paragraph("Drei", note_mark(1)),
    ]
    assert [place for place, _ in texts_of(word_file(*body, footnotes=note(1, "Note")))] == [
        "paragraph 1 (page 1)",
        "paragraph 2 (page 2)",
        "table 1, row 1 (page 2)",
        "table 1, row 1 (page 2)",
        "paragraph 3 (page 3)",
        "footnote 1 (page 3)",
    ]
    assert texts_of(word_file(paragraph("Eins", PAGE_BREAK), paragraph("Zwei")))[1] == ("paragraph 2", "Zwei")


def nested(depth):
    return word_file("<w:tbl><w:tr><w:tc>" * depth + paragraph("Rat") + "</w:tc></w:tr></w:tbl>" * depth)


def test_boxes_nested_to_the_limit_are_read_and_corrected():
    opening, closing = "<w:p><w:r><w:pict><w:txbxContent>", "</w:txbxContent></w:pict></w:r></w:p>"
    depth = MAX_DEPTH // 4 - 2
    assert corrected(word_file(opening * depth + paragraph("Rat") + closing * depth), {"Rat": "Tag"}).edited == 1


def test_tables_nested_to_the_limit_are_read():
    assert texts_of(nested(depth := MAX_DEPTH // 3 - 2)) == [(f"table {depth}, row 1", "Rat")]


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: nested(MAX_DEPTH // 3), "nested more than 200 deep"),
        (lambda: nested(5_000), "nested more than"),
        (lambda: word_file("<w:p/>" * MAX_NODES), "2,000,000 tags"),
        (lambda: word_file(*[' <w:p a="" b="" c=""/>' * (MAX_NODES // 4)]), "2,000,000 tags"),
        (lambda: word_file("<w:p/>" * (MAX_BLOCKS + 1)), "300,000 paragraphs"),
        (lambda: word_file(" " * MAX_XML_BYTES), "67,108,864 bytes"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_that_limit(make, limit):
    with pytest.raises(TooLargeError, match=limit):
        opened(make())


@pytest.mark.parametrize(
    "damage",
    [
        lambda parts: zipped(parts | {"word/document.xml": parts["word/document.xml"][:-9]}),
        lambda parts: zipped(parts | {"word/document.xml": b'<!DOCTYPE a [<!ENTITY b "c">]><document>&b;</document>'}),
        lambda parts: zipped(parts | {"word/document.xml": b"<workbook/>"}),
        lambda parts: zipped({"word/other.xml": b""}),
        lambda parts: zipped(parts, ZIP_BZIP2),
        lambda parts: zipped(parts, 0).replace(b"Rat", b"Tag"),
        lambda parts: zipped(parts | {"word/document.xml": "<document><p><r><t>Rat</t></r></p></document>"}),
    ],
)
def test_a_damaged_file_is_named_as_such(damage):
    with pytest.raises(InvalidInputError, match=r"a\.docx is no Word document, or a damaged one"):
        opened(damage(parts_of(word_file(paragraph("Rat")))))


def test_page_numbers_are_not_read_since_a_translation_has_its_own():
    tab = run("<w:tab/>")
    begin, end = field("TOC", "|").split("|")
    simple = f'<w:fldSimple w:instr=" NUMPAGES ">{run("12")}</w:fldSimple>'
    content = word_file(
        paragraph(begin, "1", tab, "Haushalt 2024", tab, field("PAGEREF _Toc1", run("3"))),
        paragraph(field("HYPERLINK", run("Art. 2"), tab, run("1"), run("4"))),
        paragraph("Anlage", tab, "15", end),
        paragraph("Betrag", tab, "300"),
        paragraph("- ", field("PAGE", run("2")), " -"),
        footer=paragraph("Seite ", field("PAGE", run("1")), " von ", simple),
    )
    assert [text for _, text, _ in units_of(content)] == [
        "1\tHaushalt 2024",
        "Art. 2",
        "Anlage",
        "Betrag\t300",
        "Seite \ufffc von \ufffc",
    ]
    assert corrected(content, {"Anlage": "Anhang"}, ["Haushalt", "\ufffc"])[2:] == (1, 3)
