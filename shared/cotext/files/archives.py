"""The zip files that Word documents and workbooks are."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from cotext.api.errors import TooLargeError
from cotext.files.inputs import InputFile

MAX_UNPACKED_BYTES = 256 * 2**20


def member_names(file: InputFile) -> list[str]:
    """Refuses a file that unpacks past the limit. `zipfile` reads no more than the sizes that are summed here."""
    try:
        with ZipFile(BytesIO(file.content)) as archive:
            members = archive.infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise file.error("is a damaged Office or zip file. Save it again as docx or xlsx.") from None
    if (size := sum(member.file_size for member in members)) > MAX_UNPACKED_BYTES:
        raise TooLargeError(f"{file.name} unpacks to {size:,} bytes; the limit is {MAX_UNPACKED_BYTES:,}. Split it.")
    return [member.filename for member in members]
