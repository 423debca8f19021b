import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from translate.storage.tmx import tmxfile
from translate.storage.xliff import xlifffile
from translate.storage.xliff2 import Xliff2File

from cotext.api.terminology import Edit
from cotext_terminology.formats.documents.document import Correction
from tests.terminology.documents.bitext_files import (
    MEMOQ,
    PHRASE,
    SDL,
    TRADOS,
    corrected,
    opened,
    segment,
    segmented,
    texts,
    tmx,
    unit,
    xliff,
    xliff2,
)

NOTE = "Why <&>"
CODES = [
    '<g id="1">{}</g>',
    '<bpt id="2">&lt;b&gt;</bpt>{}<ept id="2">&lt;/b&gt;</ept>',
    '<bx id="3"/>{}<ex id="3"/>',
    '<mrk mtype="term">{}</mrk>',
    '<ph id="4">&lt;bookmarkstart/&gt;</ph>{}',
    "&lt;i&gt;{}&lt;/i&gt;",
    "<!-- c -->{}<?pi?>",
    "<![CDATA[{}]]>",
    "{}",
]


def target_of(result):
    return result.content.decode().partition("<target")[2].partition(">")[2].partition("</target>")[0]


def names(element):
    return [etree.QName(child).localname for child in element]


def find(result, name):
    return list(etree.fromstring(result.content).iter(f"{{*}}{name}"))


def escaped_tags(content):
    return re.findall(r"</?\w+/?>", "".join(etree.fromstring(content).itertext()))


def codes_by_toolkit(content):
    units = xlifffile.parsestring(content).units
    nodes = ([*each.get_target_dom().iterdescendants()] for each in units)
    return [
        (each.getid(), each.source, [(node.tag, dict(node.attrib)) for node in inline])
        for each, inline in zip(units, nodes, strict=True)
    ]


@st.composite
def with_codes(draw, text):
    cuts = [0, *sorted(draw(st.sets(st.integers(1, len(text) - 1), max_size=6))), len(text)]
    return "".join(draw(st.sampled_from(CODES)).format(text[start:end]) for start, end in pairwise(cuts))


@given(
    with_codes("Das Bürgerliche Gesetzbuch gilt."),
    st.sampled_from(["Bürgerliche Gesetzbuch", "Gesetzbuch", "Das Bürgerliche", "Das ", r"(?=gilt)", r"\Z"]),
    st.sampled_from(["Zivilgesetzbuch", "neue Gesetzbuch", "Gesetz", "Gesetzbuchs", "a b c"]),
)
def test_an_edit_changes_the_text_and_no_code(target, old, new):
    content = xliff(unit("Davor.", number=0) + unit(target))
    result = corrected(content, f"(?<!Davor.){old}", new)
    assert texts(result.content) == ["Davor.", re.sub(old, new, "Das Bürgerliche Gesetzbuch gilt.")]
    assert codes_by_toolkit(result.content) == codes_by_toolkit(content.encode())
    assert escaped_tags(result.content) == escaped_tags(content)


@given(with_codes("Der Gemeinderat tagt."))
def test_a_file_with_no_corrections_stays_as_it_is(target):
    content = xliff(unit(target)).encode("utf-16")
    assert opened(content).corrected([]) == (content, "application/xliff+xml", 0, 0)


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ('Gemeinde<g id="1">vorstand</g>', "Gemeindeausschuss", 'Gemeinde<g id="1">ausschuss</g>'),
        ('<g id="1">Tarif</g>vertrag', "Kollektivvertrag", '<g id="1">Kollektiv</g>vertrag'),
        ('Bürgerliches <g id="1">Gesetzbuch</g>', "Zivilgesetzbuch", '<g id="1">Zivilgesetzbuch</g>'),
        ('alte<x ctype="lb"/>Stadt', "neue Gemeinde", 'neue<x ctype="lb"/>Gemeinde'),
        ("<![CDATA[<b>alte</b>&nbsp;R&auml;te]]>", "A&B Räte", "<![CDATA[<b>A&amp;B</b>&nbsp;R&auml;te]]>"),
        ('<mrk mtype="x-sdl-deleted">Rat</mrk>Senat', "Amt", '<mrk mtype="x-sdl-deleted">Rat</mrk>Amt'),
        ("Rat", "<A> & B\x00", "&lt;A&gt; &amp; B"),
    ],
)
def test_formatting_stays_with_its_part_of_the_term(before, new, after):
    assert target_of(corrected(xliff(unit(before)), r".+", new)) == after


@pytest.mark.parametrize(
    "content",
    [
        xliff(unit('alter<x ctype="lb"/>Rat')),
        xliff(unit('alter <mrk mtype="protected">Rat</mrk>')),
        xliff(unit("Testo", "alter Rat"), 'source-language="de" target-language="it"'),
        xliff(unit("alter Rat", attributes='mq:locked="locked"'), tool=MEMOQ),
        xliff(unit("alter Rat", attributes='m:locked="true"'), tool=PHRASE),
        xliff(segmented({1: "Testo"}, {1: "alter Rat"}, '<sdl:seg id="1" locked="true"/>'), tool=TRADOS),
        tmx({"de": "alter Rat", "it": "Testo"}, source="de-DE"),
    ],
    ids=["break", "protected", "source", "memoQ", "Phrase", "Trados", "TMX source"],
)
def test_what_may_not_be_edited_gets_a_note(content):
    result = corrected(content, "alter Rat", "Ausschuss")
    assert (result.edited, result.noted, texts(result.content)) == (0, 1, ["alter Rat"])
    assert [each.text.removeprefix("cotext: ") for each in find(result, "note") + find(result, "Comment")] == [NOTE]


def test_the_edits_of_a_correction_are_made_all_or_none():
    document = opened(xliff(unit('der <mrk mtype="protected">Rat</mrk>')))
    result = document.corrected([Correction(0, 4, 7, [Edit(0, 3, "das"), Edit(4, 7, "Amt")], NOTE)])
    assert texts(result.content) == ["der Rat"]


def test_xliff_1_gets_its_notes_in_the_order_of_the_schema_and_loses_its_approval():
    rest = '<note>Alt</note><x:own xmlns:x="urn:x"/>'
    content = xliff(unit("Rat und Rat", attributes='approved="yes"', after=rest)).replace(
        "<target", '<target state="final"'
    )
    result = corrected(content, "Rat", "Amt")
    [found] = xlifffile.parsestring(result.content).units
    assert names(found.xmlelement) == ["source", "target", "note", "note", "note", "own"]
    assert found.getnotes(origin="cotext") == f"Changed “Rat” to “Amt”. {NOTE}"
    assert (found.target, found.isapproved(), found.isreview()) == ("Amt und Amt", False, True)


def test_a_note_alone_leaves_the_state():
    content = xliff(unit("Rat", attributes='approved="yes"'))
    assert xlifffile.parsestring(corrected(content, "Rat", None).content).units[0].isapproved()


def test_xliff_2_gets_notes_before_its_data_and_they_name_their_segment():
    data = '<originalData><data id="d">&lt;b&gt;</data></originalData>'
    segments = segment("Eins") + segment(
        '<pc id="1" dataRefStart="d">Rat</pc>', attributes='state="final" subState="a:b"'
    )
    result = corrected(xliff2(f'<unit id="u">{data}{segments}</unit>'), "Rat", "Amt")
    assert names(find(result, "unit")[0]) == ["notes", "originalData", "segment", "segment"]
    assert [each.text for each in find(result, "note")] == [f"unit u, segment 2: Changed “Rat” to “Amt”. {NOTE}"]
    assert find(result, "segment")[1].attrib == {"state": "translated"}
    assert [each.target for each in Xliff2File.parsestring(result.content).units] == ["Eins", "Amt"]


@pytest.mark.parametrize("before", ["", f'<doc-info xmlns="{SDL}"><rev-defs/></doc-info>'])
def test_trados_gets_comments_on_the_segment_or_on_the_source_of_an_empty_one(before):
    units = segmented(
        {7: "Uno", 8: "Due"}, {7: 'Der <g id="1">Rat</g> tagt', 8: ""}, '<sdl:seg id="7" conf="Translated"/>'
    )
    result = corrected(xliff(units, tool=TRADOS, before=before), r"Rat|\A\Z", "Amt")
    root = etree.fromstring(result.content)
    definitions = root.iterfind("doc-info/cmt-defs/cmt-def", {None: SDL})
    comments = {each.get("id"): each.findtext("Comments/Comment", namespaces={None: SDL}) for each in definitions}
    marks = [each for each in find(result, "mrk") if each.get("mtype") == "x-sdl-comment"]
    assert [
        (each.getparent().get("mid"), "".join(each.itertext()), comments[each.get(f"{{{SDL}}}cid")]) for each in marks
    ] == [
        ("8", "Due", f"segment 8: {NOTE}"),
        ("7", "Der Amt tagt", f"segment 7: Changed “Rat” to “Amt”. {NOTE}"),
    ]
    assert f'<doc-info xmlns="{SDL}">'.encode() in result.content
    assert (names(root), find(result, "seg")[0].get("conf")) == (["doc-info", "file"], "Draft")


def test_a_large_embedded_original_is_kept():
    embedded = f'<reference><internal-file form="base64">{"QUJD" * 3_000_000}</internal-file></reference>'
    result = corrected(xliff(unit("Rat"), tool=TRADOS, header=embedded), "Rat", "Amt")
    assert (embedded.encode() in result.content, texts(result.content)) == (True, ["Amt"])


def test_memoq_gets_a_comment_and_an_edited_status():
    result = corrected(xliff(unit("Rat", attributes='mq:status="Proofread"'), tool=MEMOQ), "Rat", "Amt")
    [found] = find(result, "trans-unit")
    assert found.get("{MQXliff}status") == "PartiallyEdited"
    assert found.findtext("{MQXliff}comments/{MQXliff}comment") == f"Changed “Rat” to “Amt”. {NOTE}"


def test_phrase_gets_a_comment_and_keeps_its_codes():
    content = xliff(unit("{1&gt;Rat&lt;1}", attributes='m:confirmed="2"', after="<m:tunit-metadata/>"), tool=PHRASE)
    result = corrected(content, "Rat", "Amt")
    assert names(find(result, "trans-unit")[0]) == ["source", "target", "note", "comment", "tunit-metadata"]
    assert (target_of(result), b'm:confirmed="0"' in result.content) == ("{1&gt;Amt&lt;1}", True)


def test_tmx_gets_edits_also_in_a_footnote_and_notes_before_its_variants():
    result = corrected(tmx({"it": "Testo", "de": "Rat<ph>{<sub>Der Rat</sub>}</ph>"}), "Rat", "Amt")
    [found] = tmxfile.parsestring(result.content).units
    assert texts(result.content) == ["Amt", "Der Amt"]
    assert (names(found.xmlelement), found.xmlelement.get("changeid")) == (["note", "note", "tuv", "tuv"], "cotext")


@pytest.mark.parametrize(
    "content",
    [
        xliff(unit("Rat") + unit("Rat", number=2), tool=MEMOQ),
        xliff(segmented({1: "Uno", 2: "Due"}, {1: "Rat", 2: "Rat"}), tool=TRADOS),
        xliff2(f'<unit id="u">{segment("Rat") * 2}</unit>'),
        tmx({"de": "Rat"}, {"de": "Rat"}),
    ],
)
def test_correcting_a_file_again_repeats_no_note(content):
    once = corrected(content, "Rat", None).content
    assert len(etree.fromstring(once).xpath("//*[local-name()='note' or local-name()='Comment']")) == 2
    assert corrected(once, "Rat", None).content == once
