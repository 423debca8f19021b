"""Word documents: read with their tracked changes accepted, and corrected with tracked changes and comments."""

from collections.abc import Sequence

from cotext.files.inputs import InputFile
from cotext.files.word.package import Package
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.formats.documents.document import CorrectedFile, Correction, Document
from cotext_terminology.formats.documents.word.reading import Reading
from cotext_terminology.formats.documents.word.writing import Writer

_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# By the content type of the main part. Word refuses a file whose name or type is that of another kind.
_MEDIA_TYPES = {
    "application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml": (
        "application/vnd.openxmlformats-officedocument.wordprocessingml.template"
    ),
    "application/vnd.ms-word.document.macroEnabled.main+xml": "application/vnd.ms-word.document.macroEnabled.12",
    "application/vnd.ms-word.template.macroEnabledTemplate.main+xml": (
        "application/vnd.ms-word.template.macroEnabled.12"
    ),
}


class WordDocument(Document):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self._package = Package(file)
        self._reading = Reading(self._package)
        self.units, self.skipped = self._reading.units, self._reading.skipped

    def corrected(self, corrections: Sequence[Correction]) -> CorrectedFile:
        writer, noted = Writer(self._package, self._reading), 0
        for correction in with_checkpoints(corrections):
            if not writer.edit(correction):
                writer.comment(correction)
                noted += 1
        media_type = _MEDIA_TYPES.get(self._package.content_type, _DOCX)
        return CorrectedFile(writer.save(), media_type, len(corrections) - noted, noted)
