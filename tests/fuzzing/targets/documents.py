"""Reading a document to check, and writing corrections into it."""

import re
from itertools import pairwise

from cotext.api.terminology import Edit
from cotext.files.inputs import InputFile
from cotext_terminology.documents.submission import Source, Submission
from cotext_terminology.editing.word_edits import applied
from cotext_terminology.formats.documents import open_document
from cotext_terminology.formats.documents.document import Correction
from tests.fuzzing.oracle import not_refused

_REPLACEMENTS = ["Gemeindeausschuss", "des Landeshauptmannes", "Maß & Übermaß", "„Amt“, Ćuk"]


def word(content, random):
    return _corrected_faithfully(InputFile("a.docx", content), random)


def bitext(content, random):
    file = InputFile("a.tmx" if b"<tmx" in content else "a.xlf", content, random.choice([None] * 9 + ["utf-8"]))
    return _corrected_faithfully(file, random)


def draft(content, random):
    """Markdown, plain text, a table or JSON. An edit may change how the markup or the columns around it are read."""
    file = InputFile(random.choice(["a", "a.md", "a.md", "a.csv"]), content, random.choice([None] * 9 + ["cp1252"]))
    document, corrections = _read(file, random)
    texts = [unit.text for unit in document.units]
    corrected = document.corrected(corrections)
    assert corrected.edited or corrected.content == content
    with not_refused():
        return texts, InputFile(file.name, corrected.content, file.encoding or file.guessed_encoding).text


def submission(content, random):
    file = InputFile("a", content)
    return Submission.read(file, Source.read(file) if random.random() < 0.3 else None).segments


def _corrected_faithfully(file, random):
    """The corrected file can be read, and has the same text but for the edits."""
    document, corrections = _read(file, random)
    corrected = document.corrected(corrections)
    assert corrected.edited + corrected.noted == len(corrections)
    with not_refused():
        again = type(document)(InputFile(file.name, corrected.content, file.encoding))
    if not corrected.edited:
        assert _texts(again) == _texts(document)
    elif corrected.edited == sum(bool(correction.edits) for correction in corrections):
        for position in {correction.unit for correction in corrections if correction.edits}:
            edits = [edit for each in corrections if each.unit == position for edit in each.edits]
            expected = _unspaced(applied(document.units[position].text, edits))
            # New words may change which columns are paired, or make a tag of what stands in angle brackets.
            if len(again.units) == len(document.units) and "<" not in expected:
                assert expected in "".join(_texts(again)), expected
    return submission(file.content, random) if random.random() < 0.2 else document.skipped


def _read(file, random):
    document = open_document(file)
    for unit in document.units:
        assert unit.place(random.randint(0, len(unit.text)))
    share = random.choice([0, 0.5, 1])
    positions = [position for position, unit in enumerate(document.units) if unit.has_text]
    chosen = sorted(random.sample(positions, min(len(positions), random.choice([1, 3, 30]))))
    return document, [each for at in chosen for each in _corrections(at, document.units[at].text, share, random)]


def _corrections(position, text, share_of_edits, random):
    """On one to three words, as the check makes them, or on the whole unit."""
    words = list(re.finditer(r"[^\W\d_]+", text))
    if not words or random.random() < 0.1:
        yield Correction(position, 0, random.choice([0, len(text)]), [], "Why <&>")
        return
    firsts = sorted(random.sample(range(len(words)), min(len(words), random.randint(1, 3))))
    for first, following in pairwise([*firsts, len(words)]):
        start, end = words[first].start(), words[min(first + random.choice([0, 0, 1, 2]), following - 1)].end()
        is_edit = random.random() < share_of_edits and "\n\n" not in text[start:end]
        yield Correction(position, start, end, [Edit(start, end, random.choice(_REPLACEMENTS))] * is_edit, "Why <&>")


def _texts(document):
    return [_unspaced(text) for unit in document.units for text in (unit.text, unit.source or "")]


def _unspaced(text):
    """Whether a code parts two words depends on the words."""
    return "".join(text.split())
