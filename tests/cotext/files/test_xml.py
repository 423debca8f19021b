import socket

import psutil
import pytest

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.inputs import InputFile
from cotext.files.xml import MAX_DEPTH, MAX_NODES, read_xml, root_name, stream_xml, text_of, write_xml
from cotext.runtime.stopping import AbandonedError


@pytest.fixture(params=["whole", "streamed"])
def read(request):
    """Give the text of each `b`."""
    if request.param == "whole":
        return lambda content: [text_of(b) for b in read_xml(InputFile("a.xml", content)).iter("{*}b")]
    return lambda content: [text_of(b) for b in stream_xml(InputFile("a.xml", content), ["b"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_text_is_read_across_markup_in_the_declared_encoding(read, encoding):
    document = f'<?xml version="1.0" encoding="{encoding}"?><a xmlns="urn:x"><b>Stra<i>ß</i><!-- c -->e</b><b/></a>'
    assert read(document.encode(encoding)) == ["Straße", ""]
    assert root_name(InputFile("a.xml", document.encode(encoding))) == "a"


def test_a_named_encoding_overrides_the_declared_one():
    content = '<?xml version="1.0" encoding="windows-1252"?><a>Straße</a>'.encode("cp850")
    assert read_xml(InputFile("a.xml", content, "cp850")).text == "Straße"


def test_a_small_internal_entity_is_expanded(read):
    assert read(b'<!DOCTYPE a [<!ENTITY st "Bozen">]><a><b>in &st;</b></a>') == ["in Bozen"]


@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10)),
        f'<!ENTITY e0 "{"a" * 50_000}"><!ENTITY e9 "{"&e0;" * 50_000}">',
    ],
    ids=["nested", "repeated"],
)
def test_entities_do_not_expand_without_bound(read, declarations):
    with pytest.raises(InvalidInputError, match="Entities are neither fetched nor expanded"):
        read(f"<!DOCTYPE a [{declarations}]><a><b>&e9;</b></a>".encode())


def test_an_external_entity_is_not_read(read, tmp_path):
    (tmp_path / "private").write_text("private")
    with pytest.raises(InvalidInputError, match="Entities are neither fetched"):
        read(f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]><a><b>&e;</b></a>'.encode())


def test_a_dtd_is_not_fetched(read):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a.dtd"
        assert read(f'<!DOCTYPE a SYSTEM "{url}"><a><b>x</b></a>'.encode()) == ["x"]
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("content", [b"<a>\n<b>x</b>\n<b>cut", b"<a>\n\n<b>x & y</b></a>"])
def test_broken_xml_is_refused_with_its_place(read, content):
    with pytest.raises(InvalidInputError, match=r"a\.xml is not well-formed XML.*line \d"):
        read(content)


def test_streaming_refuses_a_tree_that_it_could_not_let_go_of():
    with pytest.raises(TooLargeError, match="1,000,000 tags"):
        list(stream_xml(InputFile("a.xml", b"<a>" + b"<c/>" * 1_100_000 + b"</a>"), ["b"]))


@pytest.mark.parametrize("depth", [300, 5000])
def test_deep_nesting_is_refused(read, depth):
    with pytest.raises(TooLargeError, match=f"more than {MAX_DEPTH} deep"):
        read(b"<a>" * depth + b"</a>" * depth)


@pytest.mark.parametrize(
    ("node", "encoding", "limit"),
    [
        ("<b/>", "utf-8", "tags and attributes"),
        ('<b c=""/>', "utf-16", "tags and attributes"),
        ("&e;", "utf-8", "bytes"),
    ],
)
def test_a_tree_too_large_to_hold_is_refused_before_it_is_parsed(node, encoding, limit):
    entity = '<!DOCTYPE a [<!ENTITY e "<b/><b/>">]>' if node == "&e;" else ""
    content = f"{entity}<a>{node * (MAX_NODES // (2 if '=' in node else 1))}".encode(encoding)
    with pytest.raises(TooLargeError, match=f"5,000,000 {limit}"):
        read_xml(InputFile("a.xml", content))


@pytest.mark.parametrize(
    ("declared", "bom", "encoding"),
    [
        ("utf-8", "\ufeff", "utf-8"),
        ("UTF-16", "\ufeff", "utf-16-be"),
        ("UTF-16", "", "utf-16-le"),
        ("cp1252", "", "cp1252"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_xml_is_written_back_as_it_was_saved(declared, bom, encoding, line_end):
    document = (
        f'{bom}<?xml version="1.0" encoding="{declared}"?>\n<!--top--><a xmlns="urn:x" xmlns:y="urn:y">\n'
        '<y:b y:c="ä"><![CDATA[<ß>]]></y:b><?pi data?><!-- c --></a>\n'
    )
    file = InputFile("a.xml", document.replace("\n", line_end).encode(encoding))
    assert write_xml(read_xml(file, to_write_back=True), file) == file.content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_a_document_of_several_slices_is_read_whole(encoding):
    content = f'<?xml version="1.0" encoding="{encoding}"?><a>{"<b>äöü</b>" * 200_000}</a>'.encode(encoding)
    assert [each.text for each in read_xml(InputFile("a.xml", content))] == ["äöü"] * 200_000
    with pytest.raises(InvalidInputError, match="not well-formed"):
        read_xml(InputFile("a.xml", content[:-4]))


def test_an_abandoned_parse_frees_its_tree(monkeypatch):
    def first_slices(starts):
        yield from starts[:-1]
        raise AbandonedError

    monkeypatch.setattr("cotext.files.xml.with_checkpoints", first_slices)
    file, held = InputFile("a.xml", b"<a>%b</a>" % (b"<b/>" * 600_000)), []
    for _ in range(6):
        with pytest.raises(AbandonedError):
            read_xml(file)
        held.append(psutil.Process().memory_info().rss)
    assert held[-1] - held[0] < 100 * 2**20  # Each tree takes over 60 MB.


@pytest.mark.parametrize("elements", [0, 300_000])
def test_a_later_warning_does_not_hide_an_undeclared_prefix(elements):
    with pytest.raises(InvalidInputError, match="prefix x on b is not defined, line 1"):
        read_xml(InputFile("a.xml", b'<a><x:b/>%b<c xml:space="odd"/></a>' % (b"<d/>" * elements)))


def test_a_named_encoding_overrides_the_one_that_the_bytes_suggest():
    with pytest.raises(InvalidInputError, match="not well-formed"):
        read_xml(InputFile("a.xml", '<?xml version="1.0"?><a/>'.encode("utf-16-be"), "utf-8"))
