"""The terminology requests that cost most. Large files are made only when their turn comes."""

from contextlib import closing
from functools import cache, partial
from io import BytesIO
from urllib.parse import urlencode
from zipfile import ZipFile

import httpx

from cotext.api import languagetool, termbases, terminology
from cotext.files import xml
from cotext.files.delimited import MAX_LINES
from cotext.files.word import package
from cotext.settings import Settings
from cotext.storage.database import Database
from cotext_terminology.formats.termbases.entries import MAX_TERMS
from cotext_terminology.store.database import TermbaseDatabase
from cotext_terminology.store.edits import MAX_IGNORED
from cotext_terminology.store.importing import Import
from cotext_terminology.termbase import Concept, Definition, System, Term
from tests.benchmarks.worst_bodies import (
    BYTES,
    CHARACTERS,
    ITEMS,
    Case,
    Encoded,
    database_url,
    distinct,
    filled,
    padded,
    parts,
    words,
    zeros,
)
from tests.terminology.documents.bitext_files import tmx, unit, xliff
from tests.terminology.documents.word_files import paragraph, word_file, zipped
from tests.workbooks import workbook_of

DOCUMENT_BYTES = Settings.model_fields["max_document_bytes"].default - 10_000
TERMBASE_BYTES = Settings.model_fields["max_termbase_bytes"].default - 10_000
HALF = CHARACTERS // 2
TERMS = CHARACTERS // 10
GERMAN, ITALIAN = "Der Gemeindevorstand tagt am 3. Mai nicht. ", "La giunta comunale si riunisce il 4 maggio. "


def faults(number=TERMS):
    """A wrong term in every ten characters, among words that keep their surroundings distinct."""
    return "".join(f"USt {word} " for word in words(number))


def translations(text, source, number=1):
    pairs = zip(parts(text[:HALF], number), parts(source[:HALF], number), strict=True)
    return [{"text": text, "source": source} for text, source in pairs]


def form(**fields):
    return Encoded(urlencode(fields).encode(), "application/x-www-form-urlencoded")


def upload(**files):
    request = httpx.Request("POST", "/", files=files)
    return Encoded(request.read(), request.headers["content-type"])


def workbook(rows):
    """Its XML is written here: a library would take minutes."""
    with ZipFile(BytesIO(workbook_of([["x"]]))) as empty:
        members = {name: empty.read(name) for name in empty.namelist()}
    cells = ("".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in row) for row in rows)
    sheet = f"<worksheet><sheetData><row>{'</row><row>'.join(cells)}</row></sheetData></worksheet>"
    return zipped(members | {"xl/worksheets/sheet1.xml": sheet})


def text_requests():
    check, numbers = terminology.CHECK, " ".join(map(str, range(HALF // 6)))
    german, italian = filled(GERMAN), filled(ITALIAN)
    yield check, "too many findings", {"segments": [{"text": filled("OR ")}]}
    yield check, "most findings", {"segments": [{"text": faults()}]}
    yield check, "brackets", {"segments": translations(filled("("), filled("("))}
    yield check, "one word", {"segments": translations(filled("Amt"), filled("a"))}
    yield check, "one sentence", {"segments": translations(faults(TERMS // 2), filled("IVA della "))}
    yield check, "one-letter sentences", {"segments": translations(filled("A! "), filled("E! "))}
    yield check, "numbers", {"segments": translations(numbers, numbers[::-1])}
    yield check, "whole document", {"segments": translations(german, italian)}
    yield check, "tiny segments", {"segments": translations(distinct(), italian, ITEMS)}
    yield check, "list of 0", zeros("segments")
    yield terminology.LOOKUP, "most terms", {"sources": [filled("IVA della ")]}
    yield terminology.LOOKUP, "tiny sources", {"sources": parts(italian)}
    yield terminology.METRIC, "one sentence", {"segments": [{"text": faults()[:HALF], "reference": distinct()[:HALF]}]}
    yield terminology.METRIC, "tiny segments", {"segments": translations(distinct(), italian, ITEMS)}

    yield languagetool.CHECK, "editor, most findings", form(text=faults(), language="de")
    yield languagetool.CHECK, "editor, with a source", form(text=german[:HALF], srctext=italian[:HALF], language="de")
    yield languagetool.CHECK, "editor, tags", form(text=filled("<f0>a"), language="de")
    markup = filled('{"markup":"a"},', BYTES - 100)
    yield languagetool.CHECK, "editor, markup", b'data={"annotation":[%b{"text":"a"}]}' % markup.encode()
    escapes = b"word=" + filled(b"%41", BYTES)
    for each in (languagetool.CHECK, languagetool.CONFIG_INFO, languagetool.MAX_TEXT_LENGTH):
        yield each, "editor, escapes", escapes
    for each in (languagetool.ADD_WORD, languagetool.DELETE_WORD):
        yield each, "editor, most words", b"mode=batch&words=" + filled(b"ab+")


def documents():
    def case(name, suffix, content, output="findings", source=None):
        def body():
            makers = {"file": content, "source": source}
            return upload(**{field: (f"{field}.{suffix}", make()) for field, make in makers.items() if make})

        return Case(terminology.DOCUMENTS, name, body, f"output={output}")

    def repeated(content, start=b"", end=b""):
        return lambda: start + filled(content, DOCUMENT_BYTES) + end

    def paragraphs(text):
        return lambda: word_file(*map(paragraph, parts(text, package.MAX_BLOCKS - 10)))

    for output in ("findings", "corrected", "html", "xlsx"):
        yield case(f"most findings, {output}", "txt", faults, output)
    yield case("line ends", "txt", repeated(b"\n", b"Amt"))
    yield case("tiny paragraphs", "txt", repeated(b"a\n\n"))
    yield case("one line", "txt", repeated(GERMAN.encode()))
    yield case("Markdown list", "md", lambda: filled("- - - a\n", 4 * CHARACTERS))
    yield case("Markdown emphasis", "md", repeated(b"*a* "))
    yield case("Word, most findings", "docx", lambda: word_file(paragraph(faults())), "corrected")
    runs = "<w:r><w:t>a</w:t></w:r>" * (package.MAX_NODES // 2 - 100)
    yield case("Word, most runs", "docx", lambda: word_file(paragraph(GERMAN, runs)), "corrected")
    yield case("Word with a source", "docx", paragraphs("Amt" * 300_000), "corrected", paragraphs("e" * 300_000))
    units = [unit(text, "IVA", number=number) for number, text in enumerate(parts(faults(TERMS - ITEMS)))]
    yield case("XLIFF, most findings", "xlf", lambda: xliff("".join(units)), "corrected")
    yield case("XLIFF, most tags", "xlf", lambda: xliff(unit("<x/>a" * (xml.MAX_NODES - 100))))
    yield case("XLIFF, most markup", "xlf", lambda: xliff(unit(GERMAN), header="<x/>a" * 4_999_000), "corrected")
    yield case("TMX, most units", "tmx", lambda: tmx(*[{"it": "e", "de": "a"}] * 700_000))
    yield case("CSV, most cells", "csv", lambda: "it,de,a,b,c\n" + "ee,aa,bb,cc,dd\n" * (MAX_LINES - 10))
    yield case("CSV, entities", "csv", repeated(b"&lt;", b"it,de\ne,"))
    yield case("JSON, empty objects", "json", repeated(b"{},", b"[", b'{"de":"a"}]'))
    yield case("workbook", "xlsx", lambda: workbook([("it", "de", "a", "b", "c"), *[("ee",) * 5] * 1_000_000]))


def entries(mark="", length=900):
    """As many terms as a termbase may have, with definitions that fill the largest file."""
    return ((f"atto {word}", f"Das {word}{mark}", word.ljust(length, "a")) for word in words(MAX_TERMS // 2))


def largest_csv():
    return "\n".join(map(",".join, [("it", "de", "definition"), *entries(length=1040)])).encode()


def largest_tbx():
    section = '<langSet xml:lang="{}"><tig><term>{}</term></tig></langSet>'.format
    concepts = (
        f'<termEntry><descrip type="definition">{text}</descrip>{section("it", it)}{section("de", de)}</termEntry>'
        for it, de, text in entries(length=850)
    )
    return f"<martif><text><body>{''.join(concepts)}</body></text></martif>".encode()


@cache
def stored(name, server):
    """Two versions with no concept in common. An import would take a minute for each."""
    with closing(Database(database_url(server))) as database:
        for mark in ("alt", "") if name == "largest" else ("",):
            concepts = [
                Concept(it, (Term(it, "it"), Term(de, "de", (System.ST,))), (), (Definition(text),))
                for it, de, text in entries(mark)
            ]
            TermbaseDatabase(database).change(name, Import(concepts, ""), "imported")
    return {"name": name, "id": "atto aaaa"}


def termbase_requests():
    def imported(name, body):
        return Case(termbases.UPLOAD, name, body, given=lambda _: {"name": "new"})

    yield imported("largest CSV", largest_csv)
    yield imported("largest TBX", largest_tbx)
    yield imported("most cells", lambda: b"it,de,a,b,c\n" + b"ee,aa,bb,cc,dd\n" * (MAX_LINES - 10))
    yield imported("empty objects", lambda: b"[%b{}]" % filled(b"{},", TERMBASE_BYTES))
    yield imported("workbook", lambda: workbook([("it", "de", "definition"), *entries()]))

    def on_largest(endpoint, name, body=None, query=""):
        return Case(endpoint, name, body, query, partial(stored, "largest"))

    yield on_largest(termbases.CONCEPTS, "search", query="q=atto&limit=1000")
    for each in ("tbx", "csv", "xlsx", "glossary"):
        yield on_largest(termbases.EXPORT, each, query=f"format={each}")
    yield on_largest(termbases.EXPORT, "earlier version", query="version=1")
    yield on_largest(termbases.UPLOAD, "merge", largest_tbx, "mode=merge&dry_run=true")
    yield on_largest(termbases.RESTORE, "earlier version", [{"version": 1}, {"version": 2}])
    yield on_largest(termbases.UNDO, "import", {"version": 2})
    phrases = parts(distinct()[:1_900_000], MAX_IGNORED)
    yield on_largest(termbases.PUT_IGNORED, "most phrases", {"ignored": phrases})
    yield on_largest(termbases.CHANGE_IGNORED, "most changes", {"add": phrases[::2], "remove": phrases[1::2]})
    yield on_largest(termbases.GET_IGNORED, "list")
    yield on_largest(termbases.VERSIONS, "history")
    yield on_largest(termbases.ACCEPT, "white space", padded(b'"term":"Amt"'))

    def on_starter(endpoint, name, body=None):
        return Case(endpoint, name, body, given=lambda _: {"name": "starter", "id": "large"})

    concept = {"terms": [{"text": part, "language": "de"} for part in parts(distinct()[:1_900_000])]}
    yield on_starter(termbases.PUT_CONCEPT, "most terms", concept)
    yield on_starter(termbases.GET_CONCEPT, "read")
    yield on_starter(termbases.ADD_CONCEPT, "added", concept)

    def several(server):
        for name in names:
            stored(name, server)
        return {}

    # An index that has been begun is finished, since the next check needs it.
    names = ["largest", "second", "third"]
    checks = [{"segments": [{"text": GERMAN}], "termbase": name} for name in names]
    yield Case(terminology.CHECK, "largest termbases", checks, given=several, must_stop=False)
