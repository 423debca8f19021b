"""Word files for tests, written as XML so that they can hold what Word saves and python-docx cannot."""

import re
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from cotext.api.terminology import Edit
from cotext.files.inputs import InputFile
from cotext_terminology.formats.documents.document import Correction
from cotext_terminology.formats.documents.word import WordDocument

OPEN_XML = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "w": f"{OPEN_XML}/wordprocessingml/2006/main",
    "r": f"{OPEN_XML}/officeDocument/2006/relationships",
    "m": f"{OPEN_XML}/officeDocument/2006/math",
    "mc": f"{OPEN_XML}/markup-compatibility/2006",
    "a": f"{OPEN_XML}/drawingml/2006/main",
    "c": f"{OPEN_XML}/drawingml/2006/chart",
    "dgm": f"{OPEN_XML}/drawingml/2006/diagram",
    "wp": f"{OPEN_XML}/drawingml/2006/wordprocessingDrawing",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
}
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
ROOTS = {"header": "w:hdr", "footer": "w:ftr", "chart": "c:chartSpace", "diagramData": "dgm:dataModel"}
BOLD, ITALIC = "<w:b/>", "<w:i/>"


def run(text, formatting=""):
    content = text if re.match(r"<(w|mc):", text) else f'<w:t xml:space="preserve">{escape(text)}</w:t>'
    return f"<w:r>{formatting and f'<w:rPr>{formatting}</w:rPr>'}{content}</w:r>"


def paragraph(*parts):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts if part)}</w:p>"


def cell(*parts, properties=""):
    blocks = "".join(part if part.startswith("<") else paragraph(part) for part in parts)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{blocks}</w:tc>"


def table(*rows):
    cells = ("".join(each if each.startswith("<") else cell(each) for each in row) for row in rows)
    grid = '<w:gridCol w:w="3000"/>' * max(map(len, rows))
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def revision(kind, number, *runs):
    content = "".join(runs)
    content = re.sub(r"(</?w:)t\b", r"\1delText", content) if kind == "del" else content
    return f'<w:{kind} w:id="{number}" w:author="Lektorat" w:date="2024-03-01T09:00:00Z">{content}</w:{kind}>'


def deleted_mark(number):
    return f"<w:pPr><w:rPr>{revision('del', number)}</w:rPr></w:pPr>"


def field(instruction, *result):
    begin, separate, end = (run(f'<w:fldChar w:fldCharType="{kind}"/>') for kind in ("begin", "separate", "end"))
    code = run(f'<w:instrText xml:space="preserve"> {instruction} </w:instrText>')
    return begin + code + separate + "".join(result) + end


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def note_mark(number, kind="footnote"):
    return run(f'<w:{kind}Reference w:id="{number}"/>', '<w:vertAlign w:val="superscript"/>')


def note(number, text, kind="footnote"):
    return f'<w:{kind} w:id="{number}">{paragraph(run(f"<w:{kind}Ref/>"), text)}</w:{kind}>'


def notes(*texts, kind="footnote"):
    """With ids from 2, after the two separators that Word always writes."""
    types = enumerate(["separator", "continuationSeparator"])
    separators = (f'<w:{kind} w:type="{name}" w:id="{number}"><w:p/></w:{kind}>' for number, name in types)
    return "".join([*separators, *(note(number, text, kind) for number, text in enumerate(texts, 2))])


def drawing(uri, content, description=""):
    return (
        f'<w:drawing><wp:inline><wp:extent cx="3600000" cy="500000"/><wp:docPr id="1" name="a" descr="{description}"/>'
        f'<a:graphic><a:graphicData uri="{NAMESPACES[uri]}">{content}</a:graphicData></a:graphic>'
        "</wp:inline></w:drawing>"
    )


def text_box(*paragraphs):
    content = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    outline = '<a:xfrm><a:off x="0" y="0"/><a:ext cx="3600000" cy="500000"/></a:xfrm><a:prstGeom prst="rect"/>'
    shape = f'<wps:cNvSpPr txBox="1"/><wps:spPr>{outline}</wps:spPr><wps:txbx>{content}</wps:txbx><wps:bodyPr/>'
    return run(
        f'<mc:AlternateContent><mc:Choice Requires="wps">{drawing("wps", f"<wps:wsp>{shape}</wps:wsp>")}</mc:Choice>'
        f"<mc:Fallback><w:pict><v:rect><v:textbox>{content}</v:textbox></v:rect></w:pict></mc:Fallback>"
        "</mc:AlternateContent>"
    )


def word_file(*body, **related):
    """Each of the `related` parts is named by the kind of its relationship, which is also that relationship's id."""
    declarations = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    margins = "".join(
        f'<w:{kind}Reference w:type="default" r:id="{kind}"/>' for kind in ("header", "footer") if kind in related
    )
    contents = {"document": f"<w:body>{''.join(body)}<w:sectPr>{margins}</w:sectPr></w:body>", **related}
    types = {kind: f"{WORD_TYPE}.{kind}{'.main' * (kind == 'document')}+xml" for kind in contents}
    overrides = "".join(f'<Override PartName="/word/{kind}.xml" ContentType="{name}"/>' for kind, name in types.items())
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{OPEN_XML}/package/2006/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{overrides}</Types>',
        "_rels/.rels": relationships({"officeDocument": "word/document.xml"}),
    }
    if related:
        parts["word/_rels/document.xml.rels"] = relationships({kind: f"{kind}.xml" for kind in related})
    for kind, content in contents.items():
        root = ROOTS.get(kind, f"w:{kind}")
        parts[f"word/{kind}.xml"] = f"<{root} {declarations}>{content}</{root}>"
    return zipped(parts)


def relationships(targets):
    entries = (
        f'<Relationship Id="{kind}" Type="{NAMESPACES["r"]}/{kind}" Target="{to}"/>' for kind, to in targets.items()
    )
    return f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">{"".join(entries)}</Relationships>'


def zipped(parts, method=ZIP_DEFLATED):
    with ZipFile(content := BytesIO(), "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def parts_of(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_strict(content):
    pattern = rf"{OPEN_XML}/(officeDocument|wordprocessingml|drawingml)/2006/".encode()
    parts = parts_of(content).items()
    return zipped({name: re.sub(pattern, rb"http://purl.oclc.org/ooxml/\1/", part) for name, part in parts})


def opened(content):
    return WordDocument(InputFile("a.docx", content))


def units_of(content):
    return [(unit.place(), unit.text, unit.source) for unit in opened(content).units]


def corrected(content, replacements, commented=()):
    """Replace each occurrence of some words, and comment on each of others."""
    document, corrections = opened(content), []
    for position, unit in enumerate(document.units):
        for found in re.finditer("|".join(map(re.escape, [*replacements, *commented])), unit.text):
            edits = [Edit(*found.span(), replacements[found[0]])] if found[0] in replacements else []
            corrections.append(Correction(position, *found.span(), edits, f"Not {found[0]}."))
    return document.corrected(corrections)
