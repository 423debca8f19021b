import pytest

from tests.docs.comparison import shows
from tests.docs.pages import Block


@pytest.mark.parametrize("language", ["text", "json"])
@pytest.mark.parametrize(
    ("scale", "shown", "right", "wrong"),
    [
        (1, "0.81", ["0.795", "0.8137", "0.825"], ["0.794", "0.826", "0.9", "-0.81", "81"]),
        (1, "0.810", ["0.7995", "0.8205"], ["0.799", "0.821"]),
        (1, "0.8", ["0.78", "0.82"], ["0.76", "0.84"]),
        (1, "1.0", ["1", "0.999"], ["0.95", "-1", "true", "null"]),
        (1, "-0.88", ["-0.87"], ["0.88", "-0.86"]),
        (6, "6.2", ["6.09", "6.31"], ["6.08", "6.32"]),
        (6, "2.15", ["2.085", "2.215"], ["2.08", "2.22"]),
        (6, "4", ["4"], ["5", "4.01", "-4", "14"]),
        (1, "1", ["1"], ["true"]),
    ],
)
def test_a_decimal_may_differ_by_a_hundredth_of_its_scale_and_by_rounding(language, scale, shown, right, wrong):
    block = Block(1, language, f'{{"score": {shown}}}', scale=scale)
    assert [real for real in right + wrong if shows(block, f'{{"score": {real}}}')] == right


@pytest.mark.parametrize(
    ("shown", "real", "is_shown"),
    [
        ("bank 0.81", "1 | bank | 0.81 | river", True),
        ("bank … 0.81", "1 | bank | river | 0.81", True),
        ("bank 0.81\nshore 0.20", "bank 0.81\nriver 0.50\nshore 0.20", True),
        ("bank 0.81", "bank 0.20\nriver 0.81", False),
        ("bank 0.81\nriver 0.20", "river 0.20\nbank 0.81", False),
        ("bank\nbank", "bank", False),
        ("3 errors", "3 warnings, 4 errors", False),
        ("bank", "", False),
    ],
)
def test_text_may_leave_out_lines_and_marked_words_only(shown, real, is_shown):
    assert shows(Block(1, "text", shown), real) is is_shown


@pytest.mark.parametrize(
    ("shown", "real", "is_shown"),
    [
        ('{"a": [{"b": 1}], "id": "…"}', '{"a": [{"b": 1, "c": 2}], "id": 7, "model": {}}', True),
        ('[1, "…"]', "[1, 2, 3]", True),
        ('[1, "…"]', "[1]", False),
        ("[4]", "[4, 6]", False),
        ("[]", '["word"]', False),
        ("[1, 2]", "[1]", False),
        ("[1]", '{"0": 1}', False),
        ('{"a": null}', '{"b": null}', False),
        ('{"a": 0.5}', '{"a": "0.5"}', False),
    ],
)
def test_json_may_leave_out_fields_and_marked_items_only(shown, real, is_shown):
    assert shows(Block(1, "json", shown), real) is is_shown
