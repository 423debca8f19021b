import bz2
import lzma

import pytest

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.compressed import decompressed
from cotext.files.inputs import InputFile
from tests.memory import peak_bytes

pytestmark = pytest.mark.parametrize(("codec", "reader"), [(bz2, bz2.BZ2File), (lzma, lzma.LZMAFile)])


def test_joined_files_are_read_as_one(codec, reader):
    assert decompressed(InputFile("a", codec.compress(b"uno ") + codec.compress(b"dos")), reader) == b"uno dos"


def test_a_file_that_breaks_off_is_refused(codec, reader):
    with pytest.raises(InvalidInputError, match="a cannot be unpacked"):
        decompressed(InputFile("a", codec.compress(b"uno dos")[:-5]), reader)


def test_a_small_file_that_holds_half_a_gigabyte_is_refused_before_it_is_unpacked(codec, reader):
    def read():
        with pytest.raises(TooLargeError, match="100 times its size"):
            decompressed(file, reader)

    file = InputFile("a", codec.compress(b"\n" * 2**21) * 256)
    assert peak_bytes(read) < 50 * 2**20
