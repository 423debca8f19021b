"""Files that are compressed as a whole, with bz2 or xz."""

from collections.abc import Callable
from io import BufferedIOBase, BytesIO
from lzma import LZMAError

from cotext.files.inputs import InputFile

# A corpus may be of any size, but text shrinks to about a fifth. A few hundred bytes of bz2 can hold gigabytes.
_MAX_RATIO = 100
_ALWAYS_ALLOWED_BYTES = 16 * 2**20
_CHUNK_BYTES = 2**20


def decompressed(file: InputFile, reader: Callable[[BytesIO], BufferedIOBase]) -> bytes:
    """`reader` is `bz2.BZ2File` or `lzma.LZMAFile`."""
    content, limit = BytesIO(), max(_ALWAYS_ALLOWED_BYTES, _MAX_RATIO * len(file.content))
    try:
        with reader(BytesIO(file.content)) as stream:
            while content.write(stream.read(_CHUNK_BYTES)):
                if content.tell() > limit:
                    raise file.too_large(f"unpacks to more than {_MAX_RATIO} times its size. Unpack it yourself.")
    except (OSError, EOFError, LZMAError) as error:
        raise file.error(f"cannot be unpacked: {error}. Download or compress it again.") from None
    return content.getvalue()
