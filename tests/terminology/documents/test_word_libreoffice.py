"""Files that the service has corrected, as an office program sees them."""

import re

import pytest
from lxml import etree

from cotext.api.terminology import TermbaseUsed
from cotext.files.inputs import InputFile
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.documents.checked import CheckedDocument
from cotext_terminology.documents.submission import Submission
from cotext_terminology.store.starter import STARTER, read_starter
from cotext_terminology.termbase import Termbase
from tests.terminology.documents.libreoffice import ACCEPT, REJECT, SOFFICE, convert, formatted_text
from tests.terminology.documents.word_files import (
    BOLD,
    ITALIC,
    as_strict,
    cell,
    control,
    deleted_mark,
    field,
    note_mark,
    notes,
    paragraph,
    revision,
    run,
    table,
    text_box,
    word_file,
)

pytestmark = pytest.mark.skipif(not SOFFICE, reason="needs LibreOffice")

SENTENCE = "Der Tarifvertrag gilt."
BOOKMARK = '<w:bookmarkStart w:id="1" w:name="ziel"/>', '<w:bookmarkEnd w:id="1"/>'
RUNS = [
    paragraph("Der ", run("Tarif", BOLD), BOOKMARK[0], run("ver", ITALIC), "trag gilt", BOOKMARK[1], " lange."),
    paragraph("Er dankt dem ", run("Gemeindevorstand", '<w:color w:val="008000"/><w:u w:val="single"/>'), "."),
    paragraph("Der Tarif", run("<w:softHyphen/>"), "vertrag", run("<w:tab/>"), "gilt."),
]
FILES = {
    "runs": word_file(*RUNS),
    "strict": as_strict(word_file(*RUNS)),
    "fields": word_file(
        paragraph(
            BOOKMARK[0], "Der ", f'<w:hyperlink w:anchor="ziel">{run("Tarifvertrag")}</w:hyperlink>', BOOKMARK[1]
        ),
        paragraph("Der ", field('HYPERLINK "https://example.org/"', run("Tarifvertrag", BOLD)), " gilt."),
        paragraph("Auf Seite ", field("PAGE", run("1")), " steht der Tarifvertrag."),
        paragraph("Hier: ", control("", run(SENTENCE))),
    ),
    "revisions": word_file(
        paragraph("Neu: ", revision("ins", 1, run("Der Tarifvertrag gilt.", ITALIC))),
        paragraph("Der Tarif", revision("del", 2, run("lohn")), revision("ins", 3, run("vertrag")), " gilt."),
        paragraph(deleted_mark(4), "Der Tarif"),
        paragraph("vertrag gilt."),
    ),
    "stories": word_file(
        paragraph("Der Tarifvertrag", note_mark(2), " gilt.", note_mark(2, "endnote")),
        paragraph(text_box(paragraph(SENTENCE))),
        header=paragraph(SENTENCE),
        footer=paragraph(SENTENCE),
        footnotes=notes(SENTENCE),
        endnotes=notes(SENTENCE, kind="endnote"),
    ),
    "table": word_file(
        # LibreOffice 7.4 shows an empty line above a table that opens a document and has a comment, whoever wrote it.
        paragraph("Anlage"),
        table(
            ("Il contratto collettivo è valido.", cell(paragraph("Der ", run("Tarifvertrag", BOLD), " ist gültig."))),
            ("Il termine non è prorogabile.", "Die Frist ist verlängerbar."),
            ("Il sindaco firma il decreto.", ""),
        ),
        paragraph(""),
    ),
}
SAVED_AGAIN = ["fields", "revisions", "stories", "table"]
NAMES = [*FILES, *(f"{name}-saved" for name in SAVED_AGAIN)]


@pytest.fixture(scope="module")
async def checked(checker):
    index = await checker.index(Termbase(STARTER, 1, tuple(read_starter().concepts)))

    async def check(path):
        submission = Submission.read(InputFile.read(path))
        checks = [SegmentCheck(segment.text, segment.source) for segment in submission.segments]
        await checker.check(index, checks, None)
        return CheckedDocument(submission, [each.result() for each in checks], TermbaseUsed(STARTER, 1))

    return check


@pytest.fixture(scope="module")
async def folder(checked, tmp_path_factory):
    """Each file, also as LibreOffice itself saves it, and its corrected copy with all changes rejected and accepted."""
    folder, profile = tmp_path_factory.mktemp("word"), tmp_path_factory.mktemp("profile")
    for name, content in FILES.items():
        (folder / f"{name}.docx").write_bytes(content)
    convert([(folder / f"{name}.docx", "", folder / f"{name}-saved.docx") for name in SAVED_AGAIN], profile)
    jobs = []
    for name in NAMES:
        original, fixed = folder / f"{name}.docx", folder / f"{name}-fixed.docx"
        fixed.write_bytes((await checked(original)).corrected().content)
        jobs += [(original, REJECT, folder / f"{name}.fodt"), (fixed, "", folder / f"{name}-fixed.fodt")]
        jobs += [(fixed, REJECT, folder / f"{name}-rejected.fodt"), (fixed, ACCEPT, folder / f"{name}-accepted.docx")]
    convert(jobs, profile)
    return folder


@pytest.mark.parametrize("name", NAMES)
def test_rejecting_all_changes_gives_the_original_text_and_formatting(folder, name):
    original = formatted_text(folder / f"{name}.fodt")
    assert formatted_text(folder / f"{name}-fixed.fodt") != original
    assert formatted_text(folder / f"{name}-rejected.fodt") == original


@pytest.mark.parametrize("name", NAMES)
async def test_accepting_all_changes_leaves_only_the_problems_that_have_a_comment(folder, checked, name):
    before, after = [await checked(folder / f"{name}{state}.docx") for state in ("", "-accepted")]
    commented = [each.note for each in before.corrections if not each.edits]
    assert len(before.corrections) > len(commented)
    assert [each.note for each in after.corrections] == commented
    right = (re.sub(r"Tarif\W?vertrag", "Kollektivvertrag", each.text) for each, _ in before.segments)
    assert [each.text for each, _ in after.segments] == [text.replace("vorstand", "ausschuss") for text in right]


def test_comments_are_shown_with_their_author(folder):
    comments = etree.parse(folder / "table-fixed.fodt").iter("{*}annotation")
    (first, negation), (second, untranslated) = (
        (each.findtext("{*}creator"), each.findtext("{*}p")) for each in comments
    )
    assert first == second == "cotext"
    assert "non" in negation
    assert "translat" in untranslated
