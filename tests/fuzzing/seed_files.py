"""Valid inputs to start from. Text formats are in `seeds`, and Office files are built here."""

import bz2
import csv
import lzma
from datetime import datetime
from pathlib import Path

from openpyxl import Workbook

from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from tests.fuzzing.mutation import zipped
from tests.terminology.documents import word_files as w
from tests.workbooks import saved

_SEEDS = Path(__file__).with_name("seeds")
_GERMAN, _ITALIAN = "Der Gemeindevorstand tagt am Montag im Rathaus.", "La giunta comunale si riunisce il lunedì."


def read(folder):
    return tuple(path.read_bytes() for path in sorted((_SEEDS / folder).iterdir()))


def records():
    tatoeba, sections = ((_SEEDS / "records" / name).read_bytes() for name in ("tatoeba.tsv", "sections.jsonl"))
    return *read("records"), bz2.compress(tatoeba), lzma.compress(sections)


def workbooks():
    tables = ["termbase-tables/glossary.csv", "termbase-tables/term-rows.csv", "drafts/table.csv", "records/items.csv"]
    typed = [_workbook((_SEEDS / name).read_text(encoding="utf-8")) for name in tables]
    exported = [write_termbase(read_termbase(file).termbase("a"), "xlsx") for file in read("termbase-xml")[:2]]
    # These parts hold the time of saving, or are large and never read.
    return tuple(_stored(workbook, without=("docProps", "xl/theme")) for workbook in typed + exported)


def _workbook(table):
    workbook = Workbook()
    for row in csv.reader(table.splitlines(), delimiter=max(";,", key=table.count)):
        workbook.active.append(row)
    workbook.active.append([1, 2.5, True, datetime(2024, 3, 1), "=1/0", "#N/A"])
    workbook.active.merge_cells("A2:A3")
    workbook.create_sheet("Alt").sheet_state = "hidden"
    workbook.create_sheet("Legende").append(["Stand", datetime(2024, 3, 1, 9, 30)])
    return saved(workbook)


def _stored(archive, without=()):
    return zipped({name: part for name, part in w.parts_of(archive).items() if not name.startswith(without)})


def word_documents():
    return tuple(map(_stored, [_running_text(), _tables(), _graphics(), w.as_strict(_tables())]))


def _running_text():
    heading = '<w:pPr><w:pStyle w:val="a"/></w:pPr>'
    styles = '<w:style w:styleId="a"><w:basedOn w:val="b"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    page = w.field("PAGEREF a", w.run("3"))
    return w.word_file(
        w.paragraph(heading, "Satzung"),
        w.paragraph(w.field("TOC", w.run("Der Rat"), w.run("<w:tab/>"), page)),
        w.paragraph("Der Gemeinde", w.run("vorstand", w.BOLD), w.note_mark(2), " tagt", w.run("<w:softHyphen/>")),
        w.paragraph(w.deleted_mark(1), w.revision("ins", 2, w.run("Das neue ")), w.revision("del", 3, w.run("alte"))),
        w.paragraph(w.run("Amt", "<w:vanish/>"), "Gesetz gilt", w.run("2", '<w:vertAlign w:val="superscript"/>')),
        w.paragraph(w.run('<w:br w:type="page"/><w:lastRenderedPageBreak/>'), w.field("REF a", w.run("Artikel eins"))),
        w.paragraph(f'<w:hyperlink r:id="a">{w.run("Das Amt")}</w:hyperlink>', w.control("<w:date/>", w.run("Mai"))),
        w.paragraph(f'<w:fldSimple w:instr="PAGE">{w.run("1")}</w:fldSimple>', w.note_mark(2, "endnote")),
        w.control("<w:text/>", w.paragraph(_GERMAN)),
        w.paragraph('<w:pPr><w:sectPr><w:footerReference w:type="even" r:id="footer"/></w:sectPr></w:pPr>'),
        header=w.paragraph("Die Gemeinde"),
        footer=w.paragraph("Seite ", page),
        footnotes=w.notes(_GERMAN),
        endnotes=w.notes("Siehe oben.", kind="endnote"),
        styles=styles + '<w:style w:styleId="b"><w:name w:val="heading 1"/></w:style>',
    )


def _tables():
    merged, continued = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    marked = [w.cell(w.paragraph(w.run("Amt", f'<w:lang w:val="{tag}"/>'))) for tag in ("it-IT", "de-DE")]
    return w.word_file(
        w.table(
            ["Italiano", "Deutsch", "English"],
            [w.cell(w.paragraph(_ITALIAN, w.note_mark(2))), w.cell(w.paragraph(_GERMAN, w.note_mark(3))), "Board"],
            [w.cell(_ITALIAN, properties=merged), w.cell(*["Der Rat tagt."] * 6), "1"],
            [w.cell("", properties=continued), w.cell(w.table(["Das Amt"]), ""), w.cell("", properties="<w:hMerge/>")],
            [w.cell("Art. 2", properties='<w:gridSpan w:val="2"/>'), "2"],
        ),
        w.table(marked, ["ufficio", "Behörde"], [_ITALIAN, ""]),
        w.table([_ITALIAN, _GERMAN, _GERMAN]),
        footnotes=w.notes(_ITALIAN, _GERMAN),
    )


def _graphics():
    text = "<a:p><a:r><a:t>Der Rat</a:t></a:r><a:br/></a:p>"
    ruby = f"<w:ruby><w:rubyBase>{w.run('Amt')}</w:rubyBase></w:ruby>"
    return w.word_file(
        w.paragraph(_GERMAN, w.text_box(w.paragraph("Das Amt ist offen.")), w.run('<w:commentReference w:id="1"/>')),
        w.paragraph(w.run(w.drawing("c", '<c:chart r:id="chart"/>', "Ein Bild")), w.run(ruby)),
        w.paragraph(w.run(w.drawing("dgm", f'<dgm:relIds r:dm="diagramData"/><a:txBody>{text}</a:txBody>'))),
        w.paragraph(w.run('<w:object><v:textpath string="Rat"/><o:OLEObject r:id="a"/></w:object>')),
        w.paragraph("Es gilt ", "<m:oMath><m:r><m:t>Betrag</m:t></m:r></m:oMath>", '<w:subDoc r:id="a"/>'),
        '<w:altChunk r:id="a"/>',
        chart="<c:tx><c:v>Ämter</c:v></c:tx><c:strCache><c:pt><c:v>Das Amt</c:v></c:pt></c:strCache>",
        diagramData=text,
        comments=f'<w:comment w:id="1" w:author="cotext">{w.paragraph("Why <&>")}</w:comment>',
        glossaryDocument='<w:docPartPr><w:category><w:gallery w:val="a"/></w:category></w:docPartPr>',
    )
