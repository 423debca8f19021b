"""Files that are compressed as a whole, with gzip, bz2 or xz."""

import math
import re
import zlib
from bz2 import BZ2File
from collections.abc import Callable
from gzip import GzipFile
from io import BufferedIOBase, BytesIO
from lzma import LZMAError, LZMAFile

from cotext.files.inputs import InputFile

# A corpus may be of any size, but text shrinks to about a fifth. A few hundred bytes of bz2 can hold gigabytes.
_MAX_RATIO = 100
_ALWAYS_ALLOWED_BYTES = 16 * 2**20
_CHUNK_BYTES = 2**20

Reader = Callable[[BytesIO], BufferedIOBase]
_READERS: dict[bytes, Reader] = {
    rb"\x1f\x8b\x08": lambda stream: GzipFile(fileobj=stream),
    rb"BZh[1-9](?:1AY&SY|\x17rE8P)": BZ2File,
    rb"\xfd7zXZ\0": LZMAFile,
}


def is_compressed(file: InputFile) -> bool:
    return any(re.match(signature, file.content) for signature in _READERS)


def unpacked(file: InputFile, most_bytes: float = math.inf) -> InputFile:
    """What a file holds if its content shows that it is compressed, and otherwise the file. The name stays."""
    for signature, reader in _READERS.items():
        if re.match(signature, file.content):
            return InputFile(file.name, _decompressed(file, reader, most_bytes), file.encoding)
    return file


def _decompressed(file: InputFile, reader: Reader, most_bytes: float) -> bytes:
    content, limit = BytesIO(), max(_ALWAYS_ALLOWED_BYTES, _MAX_RATIO * len(file.content))
    try:
        with reader(BytesIO(file.content)) as stream:
            while content.write(stream.read(_CHUNK_BYTES)):
                if content.tell() > limit:
                    raise file.too_large(f"unpacks to more than {_MAX_RATIO} times its size. Unpack it yourself.")
                if content.tell() > most_bytes:
                    raise file.too_large(f"unpacks to more than the {most_bytes:,.0f} bytes that are left for it.")
    except (OSError, EOFError, LZMAError, zlib.error) as error:
        raise file.error(f"cannot be unpacked: {error}. Download or compress it again.") from None
    return content.getvalue()
