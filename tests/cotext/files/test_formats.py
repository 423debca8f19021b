import pytest

from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from tests.workbooks import workbook_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("-", '{"text": "a"}', "json"),
        ("a.csv", ' [\n {"text": "a"}]', "json"),
        ("-", '// Mine\n```json\n{"text": "a"}\n```', "json"),
        ("-", "{'text': 'a'}", "json"),
        ("-", '["One.", "Two."]', "json"),
        ("a.JSONL", "cut off", "json"),
        ("a.txt", "Title\n\nword;text\na;b", "table"),
        ("a.csv", "a", "table"),
        ("a.csv", '<?xml version="1.0"?><a/>', "xml"),
        ("-", "[Applause] Thank you.", "text"),
        ("-", "{Name} is here.", "text"),
        ("-", "{Anrede: Frau} Die Frist endet.", "text"),
        ("a.md", "# Title\n\nA word, text and more.", "text"),
    ],
)
def test_the_content_tells_the_format_and_else_the_name(name, text, expected, encoding):
    assert format_of(InputFile(name, text.encode(encoding)), lambda cells: cells == ["word", "text"]) == expected


def test_a_workbook_is_one_whatever_its_name():
    assert format_of(InputFile("a.docx", workbook_of([["a"]]))) == "workbook"
