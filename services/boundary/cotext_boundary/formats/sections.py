"""Documents whose sections and paragraphs are known."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from cotext.files.compressed import unpacked
from cotext.files.inputs import InputFile
from cotext.files.prose import read_with_headings
from cotext.files.records import read_structs
from cotext.language.abbreviations import LANGUAGES
from cotext.language.detection import detect_language
from cotext.language.paragraphs import split_paragraphs
from cotext.language.sentences import split_sentences
from cotext_boundary.formats.documents import holds_records
from cotext_boundary.formats.labelled import LabelledDocument, Section, SectionedDocument, kind_of
from cotext_boundary.segments.layout import Layout


class Level(IntEnum):
    """The largest unit that starts with a sentence."""

    SENTENCE = 0
    PARAGRAPH = 1
    SUBSECTION = 2
    SECTION = 3


@dataclass(frozen=True)
class LabelledText:
    """A document's sentences, each with its level and with the title that it stands under."""

    sentences: list[str]
    levels: list[Level]
    titles: list[str]

    def boundaries(self, level: Level) -> list[int]:
        return [index for index, each in enumerate(self.levels) if index and each >= level]


def uncompressed(file: InputFile) -> InputFile:
    if file.suffix != ".xz":
        return file
    return InputFile(file.name.removesuffix(".xz"), unpacked(file).content, file.encoding)


def read_labelled_texts(file: InputFile, level: Level) -> Iterator[LabelledText]:
    """From records, or from one document with headings. `level` is that of a record's `boundaries`."""
    if not holds_records(file):
        yield _labelled(_sectioned(file))
        return
    if kind_of(file) is SectionedDocument:
        yield from filter(lambda labelled: labelled.sentences, map(_labelled, read_structs(file, SectionedDocument)))
        return
    for document in read_structs(file, LabelledDocument):
        starts = {0, *document.boundaries}
        levels = [level if index in starts else Level.SENTENCE for index in range(len(document.sentences))]
        yield LabelledText(document.sentences, levels, [""] * len(levels))


def _sectioned(file: InputFile) -> SectionedDocument:
    """The top level is the highest that has several headings, since a single one above them is the title."""
    text, headings = read_with_headings(file)
    layout = Layout.read(text, headings=headings or None)
    counts = Counter(block.level for block in layout.blocks if block.kind == "heading")
    top = min((level for level, count in counts.items() if count > 1), default=1)
    sections = [Section([])]
    for block in layout.blocks:
        if block.kind == "heading":
            sections.append(Section([], block.title, max(1, block.level - top + 1)))
        elif block.kind == "paragraph":
            speech = layout.transcript.speech[block.start : block.end]
            sections[-1].paragraphs += [speech[span.start : span.end] for span in split_paragraphs(speech)]
    return SectionedDocument(sections)


def _labelled(document: SectionedDocument) -> LabelledText:
    labelled, level = LabelledText([], [], []), Level.SECTION
    language = detect_language(
        " ".join(text for section in document.sections for text in section.paragraphs), LANGUAGES
    )
    for section in document.sections:
        # A section with no text of its own starts with that of its first subsection.
        level = max(level, Level.SECTION if section.level == 1 else Level.SUBSECTION)
        for paragraph in section.paragraphs:
            level = max(level, Level.PARAGRAPH)
            for span in split_sentences(paragraph, language):
                labelled.sentences.append(paragraph[span.start : span.end])
                labelled.levels.append(level)
                labelled.titles.append(section.title)
                level = Level.SENTENCE
    return labelled
