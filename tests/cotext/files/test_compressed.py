import bz2
import gzip
import lzma

import pytest

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.compressed import unpacked
from cotext.files.inputs import InputFile
from tests.memory import peak_bytes

pytestmark = pytest.mark.parametrize("codec", [bz2, gzip, lzma])


def test_joined_files_are_read_as_one(codec):
    assert unpacked(InputFile("a", codec.compress(b"uno ") + codec.compress(b"dos"))).content == b"uno dos"


def test_a_file_that_breaks_off_is_refused(codec):
    with pytest.raises(InvalidInputError, match="a cannot be unpacked"):
        unpacked(InputFile("a", codec.compress(b"uno dos")[:-5]))


def test_a_small_file_that_holds_half_a_gigabyte_is_refused_before_it_is_unpacked(codec):
    def read():
        with pytest.raises(TooLargeError, match="100 times its size"):
            unpacked(file)

    file = InputFile("a", codec.compress(b"\n" * 2**21) * 256)
    assert peak_bytes(read) < 80 * 2**20
