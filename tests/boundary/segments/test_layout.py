import pytest

from cotext.api.boundary import Heading, SegmentsRequest
from cotext.api.errors import InvalidInputError
from cotext_boundary.segments.blocks import Outline
from cotext_boundary.segments.layout import Layout
from tests.boundary.texts import BREAD, PLANETS, TAXES, TEXT, captions

CODE = "```sh\ntool start\n\n# Wait. Then stop.\ntool stop\n```\n\n"
TABLE = "| Moon | Note |\n|---|---|\n| Io | It is hot. It has lava. |\n| Europa | It is cold. |\n\n"
ITEMS = ["- Knead the dough. Let it rise.\n", "- Bake it. Watch it.\n  - Turn it once. Be quick.\n", "- Eat it.\n\n"]
MARKDOWN = (
    f"---\ntitle: Notes\n---\n# The *big* [guide](a.md)\n\n## Use\n\nRun it as follows:\n\n{CODE}"
    f"Bread\n-----\n\n{BREAD[0]}\n\n{''.join(ITEMS)}### `moons`\n\n{PLANETS[0]}\n\n{TABLE}[a]: https://example.org\n"
)
LINE_ENDS = pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])


def titles(text):
    return [block.title for block in Layout.read(text).blocks if block.kind == "heading"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT, "text"),
        ("# Bread\n\nIt rises.", "markdown"),
        ("\ufeffBread\n=====\nIt rises.", "markdown"),
        (CODE, "markdown"),
        (TABLE, "markdown"),
        ("## Questions\n\nQ. Does it rise?\n\n" + CODE, "markdown"),
        ("```\nWEBVTT\n\n00:01.000 --> 00:02.000\nHello.\n```", "markdown"),
        ("x = 1\n# Add one\nx += 1\n", "text"),
        ("# Minutes\n\nAnn: We won.\nBob: Did we?\nAnn: Yes.", "transcript"),
        ("We won. [Applause]", "transcript"),
        ("\ufeff" + captions(["Hello."]), "vtt"),
        (captions(["Hello."], header="", mark=","), "srt"),
    ],
)
@LINE_ENDS
def test_the_format_is_detected(text, expected, line_end):
    assert Layout.read(text.replace("\n", line_end)).transcript.format == expected


@LINE_ENDS
async def test_a_heading_starts_a_segment_which_names_its_headings(splitter, line_end):
    text = MARKDOWN.replace("\n", line_end)
    segments = (await splitter.segments(SegmentsRequest(text))).segments
    assert {text[each.start : each.start + 5]: each.headings for each in segments}.items() >= {
        "# The": ["The big guide", "Use"],
        "Bread": ["The big guide", "Bread"],
        "### `": ["The big guide", "Bread", "moons"],
    }.items()


@pytest.mark.parametrize("max_chars", [None, 60, 75, 90, 130])
@pytest.mark.parametrize("granularity", ["topic", "paragraph"])
async def test_blocks_stay_whole_where_they_fit_and_no_segment_ends_in_a_heading(cut, granularity, max_chars):
    parts = await cut(MARKDOWN, granularity=granularity, max_chars=max_chars)
    for block in (CODE, TABLE, *ITEMS):
        assert len(block) > (max_chars or 999) or any(block.strip() in part for part in parts)
    assert not any(part.rstrip().endswith(("## Use", "-----", "`moons`")) for part in parts)


async def test_a_long_table_is_cut_between_rows_and_long_code_at_blank_lines(cut):
    table = "## Moons\n\n| Moon | Note |\n|---|---|\n" + "| Io | It is hot, and it has lava. |\n" * 9
    assert all(part.endswith("lava. |\n") for part in await cut(table, max_chars=100))
    code = "```\n" + "def run():\n    start()\n    stop()\n\n" * 9 + "run()\n```"
    assert all(part.startswith("def run") for part in (await cut(code, max_chars=100))[1:])


async def test_a_minimum_joins_short_sections(cut):
    text = "".join(f"## Part {number}\n\n{sentence}\n\n" for number, sentence in enumerate(TAXES[:4]))
    assert [part.count("##") for part in await cut(text, min_chars=100)] == [2, 2]


async def test_markdown_that_is_sent_as_text_has_no_blocks(splitter):
    sentences = [len((await splitter.segments(SegmentsRequest(CODE, format=f))).sentences) for f in ("auto", "text")]
    assert sentences[0] == 1 < sentences[1]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Part two", ["Part two"]),
        ("CHAPTER IV.\n\nThe Long Night", ["CHAPTER IV.", "The Long Night"]),
        ("2.1 Scope and aims", ["2.1 Scope and aims"]),
        ("3. Methods", ["3. Methods"]),
        ("Art. 5 (Beiträge)", ["Art. 5 (Beiträge)"]),
        (" = = Game play = = ", ["Game play"]),
        ("Thank you.", []),
        ("Dear Ms Lee,", []),
        ("- Flour", []),
        ("1. Flour\n2. Water", []),
        ("You need:\n\nFlour", []),
        ("Total: 12 euros", []),
        ("* * *", []),
        ("17", []),
        ("Ann Lee\nMain Street\nBolzano\nItaly", []),
    ],
)
@LINE_ENDS
def test_title_lines_are_headings(lines, expected, line_end):
    assert titles(f"{BREAD[0]}\n\n{lines}\n\n{TEXT}\n\nThe End".replace("\n", line_end)) == expected


def test_title_lines_are_ranked_by_their_numbering():
    text = "A Report\n\n1 Bread\n\nIt rises.\n\n1.1 Flour\n\nIt is white.\n\n2 Moons\n\nThey orbit."
    outline = Outline(Layout.read(text).blocks)
    assert outline.headings_at(text.index("white")) == ["A Report", "1 Bread", "1.1 Flour"]
    assert outline.headings_at(text.index("orbit")) == ["A Report", "2 Moons"]


async def test_headings_that_are_sent_take_the_place_of_those_found(splitter):
    text = "Bread\n\nIt rises. Moons! They orbit."
    segments = (await splitter.segments(SegmentsRequest(text, headings=[Heading(17, 23)], min_sentences=2))).segments
    assert [(each.start, each.headings) for each in segments] == [(0, []), (17, ["Moons!"])]


@pytest.mark.parametrize("headings", [[Heading(0, 99)], [Heading(5, 6)], [Heading(0, 5), Heading(3, 8)]])
def test_headings_must_lie_in_the_text_in_order(headings):
    with pytest.raises(InvalidInputError, match=rf"headings\[{len(headings) - 1}\]"):
        Layout.read("Bread rises.", headings=headings)
