from collections import Counter

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.api.terminology import Edit
from cotext_terminology.formats.documents.document import Correction
from tests.terminology.documents.word_files import (
    BOLD,
    ITALIC,
    NAMESPACES,
    WORD_TYPE,
    as_strict,
    control,
    corrected,
    deleted_mark,
    field,
    note,
    note_mark,
    opened,
    paragraph,
    parts_of,
    relationships,
    revision,
    run,
    table,
    text_box,
    units_of,
    word_file,
    zipped,
)

W = f"{{{NAMESPACES['w']}}}"
BY_HAND = "Not Tarifvertrag. This text can take no tracked change: correct it by hand, or where it comes from."
FIX = {"Tarifvertrag": "Kollektivvertrag"}


def find(content, path, part="document"):
    return etree.fromstring(parts_of(content)[f"word/{part}.xml"]).xpath(path, namespaces=NAMESPACES)


def comments_of(content):
    """The words that each of cotext's comments is anchored at, the text before them, and what it says."""
    for comment in find(content, "w:comment[@w:author='cotext']", "comments"):
        start, end, reference = (
            f"w:comment{name}[@w:id='{comment.get(f'{W}id')}']" for name in ("RangeStart", "RangeEnd", "Reference")
        )
        assert len(find(content, f"//{reference}[not(ancestor::w:ins | ancestor::w:del | ancestor::w:drawing)]")) == 1
        before, up_to_end = ("".join(find(content, f"//{mark}/preceding::w:t/text()")) for mark in (start, end))
        yield up_to_end.removeprefix(before), before, "".join(comment.itertext())


def rejected(content):
    """Each character or mark without cotext's changes, with its formatting and the elements that it is in."""
    seen = []
    for each in find(content, "//w:r/*[not(self::w:rPr | self::w:commentReference)] | //w:bookmarkStart | //w:pPr"):
        around = [(outer.tag, outer.get(f"{W}author")) for outer in each.iterancestors()]
        if (f"{W}ins", "cotext") not in around:
            around = [outer for outer in around if outer != (f"{W}del", "cotext")]
            formatting = [mark.tag for mark in each.xpath("../w:rPr//*", namespaces=NAMESPACES)]
            seen += [(character, formatting, around) for character in each.text or [each.tag]]
    return seen


def test_an_edit_is_one_deletion_and_one_insertion_in_the_first_formatting():
    content = word_file(paragraph("Der ", run("Tarif", BOLD), run("vertrag gilt.", ITALIC)))
    result = corrected(content, FIX)
    assert (result.edited, result.noted, result.media_type) == (1, 0, f"{WORD_TYPE}.document")
    assert [each.tag.removeprefix(W) for each in find(result.content, "//w:p/*")] == ["r", "del", "ins", "r"]
    assert find(result.content, "//w:del[@w:author='cotext']//w:delText/text()") == ["Tarif", "vertrag"]
    assert find(result.content, "//w:ins[@w:author='cotext']/w:r[w:rPr/w:b]/w:t/text()") == ["Kollektivvertrag"]
    assert find(result.content, "//w:p/w:r/w:t[@xml:space='preserve']/text()") == ["Der ", " gilt."]


@st.composite
def paragraphs(draw):
    """One text, cut into runs anywhere, with all that Word puts around and between runs."""
    text, numbers, parts = "Der Tarifvertrag, die Frist und ein Tarifvertrag", iter(range(1, 999)), [""]
    cuts = sorted(draw(st.sets(st.integers(1, len(text) - 1), max_size=12)))
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        changed = f'<w:rPrChange w:id="{next(numbers)}" w:author="Lektorat"><w:rPr/></w:rPrChange>'
        inside = draw(st.sampled_from(["", "<w:lastRenderedPageBreak/>", '<w:footnoteReference w:id="0"/>']))
        middle = draw(st.integers(start, end))
        halves = (
            f'<w:t xml:space="preserve">{half}</w:t>' * bool(half) for half in (text[start:middle], text[middle:end])
        )
        piece = run(inside.join(halves), draw(st.sampled_from(["", BOLD, ITALIC + changed])))
        around = [piece, revision("ins", next(numbers), piece), revision("moveTo", next(numbers), piece)]
        around += [f'<w:hyperlink w:anchor="a">{piece}</w:hyperlink>', field("HYPERLINK a", piece), control("", piece)]
        between = ["", revision("del", next(numbers), run("alt")), f'<w:bookmarkStart w:id="{next(numbers)}"/>']
        parts[-1] += draw(st.sampled_from(around)) + draw(st.sampled_from(between))
        if draw(st.integers(0, 5)) == 5:
            parts[-1:] = [deleted_mark(next(numbers)) + parts[-1], ""]
    return text, word_file(*map(paragraph, parts))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(paragraphs(), st.data())
def test_any_edits_in_any_runs_can_be_accepted_and_rejected(sample, data):
    text, content = sample
    offsets = sorted(data.draw(st.lists(st.integers(0, len(text)), min_size=2, max_size=8)))
    ranges = dict.fromkeys(zip(offsets[::2], offsets[1::2], strict=False))
    edits = [Edit(start, end, data.draw(st.sampled_from(["", " neu ", "<&>"]))) for start, end in ranges]
    start, end = sorted(data.draw(st.lists(st.integers(0, len(text)), min_size=2, max_size=2)))
    result = opened(content).corrected([Correction(0, 0, 0, edits, ""), Correction(0, start, end, [], "Why")])

    for edit in reversed(edits):
        text = text[: edit.start] + edit.text + text[edit.end :]
    assert "".join(unit.text for unit in opened(result.content).units).strip() == text.strip()
    assert rejected(result.content) == rejected(content)
    assert [said for _, _, said in comments_of(result.content)] == ["Why"]
    assert set(Counter(find(result.content, "//*[@w:author or self::w:bookmarkStart]/@w:id")).values()) <= {1}
    assert not find(
        result.content, "//w:ins//w:ins | //w:moveTo/w:ins | //w:del//w:t | //w:r/w:rPr[preceding-sibling::*]"
    )


@settings(max_examples=50, derandomize=True, deadline=None)
@given(paragraphs(), st.lists(st.tuples(st.integers(0, 48), st.integers(0, 48)).map(sorted), min_size=1, max_size=4))
def test_comments_cover_their_words_however_they_overlap(sample, ranges):
    text, content = sample
    result = opened(content).corrected([Correction(0, start, end, [], "Why") for start, end in ranges])
    assert list(comments_of(result.content)) == [(text[start:end], text[:start], "Why") for start, end in ranges]


def test_new_text_stays_before_a_footnote_mark_and_in_its_link():
    link = f'<w:hyperlink w:anchor="a">{run("Tarif")}</w:hyperlink>'
    result = corrected(word_file(paragraph(link, "vertrag"), paragraph("Tarif", note_mark(1), "vertrag")), FIX)
    assert len(find(result.content, "//w:hyperlink/w:ins | //w:ins[following-sibling::w:r/w:footnoteReference]")) == 2


@pytest.mark.parametrize(
    "locked",
    [
        field("REF a", run("Der Tarifvertrag")),
        f'<w:fldSimple w:instr="DOCPROPERTY a">{run("Der Tarifvertrag")}</w:fldSimple>',
        control('<w:dataBinding w:xpath="/a"/>', run("Der Tarifvertrag")),
        control('<w:lock w:val="sdtContentLocked"/>', run("Der Tarifvertrag")),
    ],
)
def test_text_that_word_computes_gets_a_comment_around_it(locked):
    content = word_file(paragraph("Siehe: ", locked, "."))
    result = corrected(content, FIX)
    assert (result.edited, result.noted) == (0, 1)
    assert list(comments_of(result.content)) == [("Der Tarifvertrag", "Siehe: ", BY_HAND)]
    assert len(find(result.content, "//w:p/w:commentRangeStart")) == 1
    assert rejected(result.content) == rejected(content)


def test_a_correction_is_made_whole_or_not_at_all():
    document = opened(word_file(paragraph("Der ", field("REF a", run("Vertrag")))))
    result = document.corrected([Correction(0, 4, 11, [Edit(0, 3, "Die"), Edit(4, 11, "Abrede")], "Why")])
    assert (result.edited, result.noted, find(result.content, "//w:ins | //w:del")) == (0, 1, [])


def test_an_edit_across_a_cells_paragraphs_becomes_a_comment():
    row = [f"<w:tc>{paragraph('Die Frist läuft')}{paragraph('heute ab.')}</w:tc>", "Il termine scade oggi."]
    result = corrected(word_file(table(row)), {"läuft\n\nheute": "endet", "ab.": "aus."})
    assert [words for words, _, _ in comments_of(result.content)] == ["läuft"]
    assert units_of(result.content)[0][1] == "Die Frist läuft\n\nheute aus."


def test_an_empty_cell_takes_a_comment():
    document = opened(word_file(table(("Italiano", "Deutsch"), ("Il termine scade.", ""))))
    result = document.corrected([Correction(0, 0, 0, [], "Not translated.")])
    assert len(find(result.content, "//w:tr[2]/w:tc[2]/w:p/w:r/w:commentReference")) == 1


def test_text_outside_the_body_is_edited_in_place_and_commented_on_in_the_body():
    text = "Tarifvertrag mit Frist"
    content = word_file(
        paragraph("Eins", note_mark(1), " zwei", text_box(paragraph(text))),
        header=paragraph(text),
        footnotes=note(1, text),
        diagramData=f"<a:p><a:r><a:t>{text[:12]}</a:t></a:r></a:p>",
    )
    result = corrected(content, FIX, ["Frist"])
    assert (result.edited, result.noted) == (3, 4)
    assert sorted((before, said) for _, before, said in comments_of(result.content)) == [
        ("", f"In SmartArt, at “Tarifvertrag”: {BY_HAND}"),
        ("", "In header, paragraph 1, at “Frist”: Not Frist."),
        ("Eins", "In footnote 1, at “Frist”: Not Frist."),
        ("Eins zwei", "In paragraph 2, text box, at “Frist”: Not Frist."),
    ]
    assert len(find(result.content, "//mc:Choice//w:ins | //mc:Fallback//w:ins")) == 2
    assert [len(find(result.content, "//w:ins", part)) for part in ("header", "footnotes")] == [1, 1]


@pytest.mark.parametrize("free", [[], [paragraph("Frei")]])
def test_a_locked_paragraph_is_commented_on_from_outside(free):
    result = corrected(word_file(control("<w:text/>", paragraph("Tarifvertrag")), *free), FIX)
    assert [said for _, _, said in comments_of(result.content)] == [f"In paragraph 1, at “Tarifvertrag”: {BY_HAND}"]
    assert len(find(result.content, "//w:body/w:p[following-sibling::w:sectPr]//w:commentReference")) == 1


def test_earlier_comments_stay_and_a_second_check_repeats_none(tmp_path):
    document = docx.Document()
    document.add_comment(document.add_paragraph().add_run("Die Frist"), "Wie lang?", "Lektorat")
    document.save(path := tmp_path / "a.docx")
    once = corrected(path.read_bytes(), {}, ["Frist"]).content
    path.write_bytes(corrected(once, {}, ["Frist", "Die"]).content)
    assert [(each.author, each.text) for each in docx.Document(path).comments] == [
        ("Lektorat", "Wie lang?"),
        ("cotext", "Not Frist."),
        ("cotext", "Not Die."),
    ]


def test_a_header_that_a_later_section_takes_over_is_commented_on(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = document.sections[0].footer.paragraphs[0].text = "Tarifvertrag"
    document.add_section().footer.is_linked_to_previous = False
    document.save(path := tmp_path / "a.docx")
    result = corrected(path.read_bytes(), FIX)
    assert [text for _, text, _ in units_of(result.content)] == ["Tarifvertrag", "Kollektivvertrag"]
    assert (result.edited, result.noted) == (1, 1)


def test_parts_without_a_correction_keep_their_bytes():
    parts = parts_of(word_file(paragraph("Tarifvertrag"), header=paragraph("Kopf"))) | {"word/media/Bild.PNG": b"\x89"}
    after = parts_of(corrected(zipped(parts), FIX).content)
    assert list(after) == list(parts)
    assert [name for name in parts if after[name] != parts[name]] == ["word/document.xml"]


def test_a_strict_document_stays_strict():
    result = corrected(as_strict(word_file(paragraph("Tarifvertrag mit Frist"))), FIX, ["Frist"])
    parts = parts_of(result.content)
    assert units_of(result.content) == [("paragraph 1", "Kollektivvertrag mit Frist", None)]
    assert b"http://purl.oclc.org/ooxml/officeDocument/relationships/comments" in parts["word/_rels/document.xml.rels"]
    assert not any(NAMESPACES["w"].encode() in part for part in parts.values())


def test_a_template_stays_a_template():
    parts = parts_of(word_file(paragraph("Tarifvertrag")))
    template = zipped({name: part.replace(b"document.main", b"template.main") for name, part in parts.items()})
    assert corrected(template, FIX).media_type == f"{WORD_TYPE}.template"


def test_a_note_stays_text():
    result = opened(word_file(paragraph("Frist"))).corrected([Correction(0, 0, 5, [], "</w:t>&\0\ud800")])
    assert list(comments_of(result.content)) == [("Frist", "", "</w:t>&")]


def test_vast_formatting_is_not_copied_without_bound():
    content = word_file(paragraph(run("Tarifvertrag " * 100, f'<w:rFonts w:ascii="{"a" * 2**20}"/>')))
    with pytest.raises(TooLargeError, match="more corrections than one file can hold"):
        corrected(content, FIX)


def test_comments_are_not_written_into_a_part_of_another_kind():
    links = {"word/_rels/document.xml.rels": relationships({"comments": "document.xml"})}
    with pytest.raises(InvalidInputError, match="damaged"):
        corrected(zipped(parts_of(word_file(paragraph("Rat"))) | links), {}, ["Rat"])


def test_a_relationship_whose_part_was_missing_does_not_lead_to_the_new_comments():
    listing = "word/_rels/document.xml.rels"
    file = zipped(parts_of(word_file(paragraph("Rat"))) | {listing: relationships({"chart": "comments.xml"})})
    [link] = etree.fromstring(parts_of(corrected(file, {}, ["Rat"]).content)[listing])
    assert (link.get("Type"), link.get("Target")) == (f"{NAMESPACES['r']}/comments", "comments.xml")
