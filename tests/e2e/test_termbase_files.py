"""`cotext termbase import` with files that the server could not read by itself, or reads in a child process."""

import json

import pytest

from tests.servers import cotext, started
from tests.terminology.termbase_server import COMMAND
from tests.workbooks import workbook_of

TABLE = "it;de\r\ncittà;Große Stadt\r\n"
TBX = """<?xml version="1.0" encoding="UTF-8"?><martif><termEntry id="a">
<langSet xml:lang="it"><tig><term>città</term></tig></langSet>
<langSet xml:lang="de"><tig><term>Große Stadt</term></tig></langSet>
</termEntry></martif>"""


@pytest.fixture(scope="module")
def server():
    with started(command=COMMAND) as running:
        yield running


@pytest.mark.parametrize(
    ("content", "file_format", "copies"),
    [
        (TABLE.encode("hp-roman8"), "csv", 1),
        (TABLE.encode("hp-roman8"), "tbx", 2),
        (TBX.encode("hp-roman8"), "tbx", 1),
        ('[{"it": "città", "de": "Große Stadt"}]'.encode("hp-roman8"), "json", 1),
        (workbook_of([["it", "de"], ["città", "Große Stadt"]]), "xlsx", 1),
    ],
    ids=["table", "two tables", "xml", "json", "workbook"],
)
def test_an_import_reads_text_in_the_named_encoding(server, tmp_path, content, file_format, copies):
    files = [tmp_path / f"terms{number}" for number in range(copies)]
    for file in files:
        file.write_bytes(content)
    done = cotext("termbase", "import", "named", *files, "--encoding", "hp-roman8", "--json", url=server.url)
    assert (done.stderr, json.loads(done.stdout)["format"]) == ("", file_format)
    [concept] = server.http.get("/v1/terminology/termbases/named/concepts").json()["concepts"]
    assert [term["text"] for term in concept["terms"]] == ["città", "Große Stadt"]
