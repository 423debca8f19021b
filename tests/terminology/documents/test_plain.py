import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.terminology.documents.bitext_files import corrected, opened, skipped, texts

SAVED_AS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r"), ("utf-16", "\n"), ("utf-16-be", "\r\n")]


def places_of(word, content, name):
    return [unit.place(unit.text.index(word)) for unit in opened(content, name).units if word in unit.text]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(("encoding", "line_end"), SAVED_AS)
def test_text_is_located_and_edited_however_it_was_saved(encoding, line_end, name):
    text = "Überschrift\n\n  Für die Gemeinde.\n\nErste Zeile,\ndie Gemeinde prüft.\n".replace("\n", line_end)
    assert places_of("Gemeinde", text.encode(encoding), name) == ["3:11", "6:5"]
    result = corrected(text.encode(encoding), "Gemeinde", "Behörde", name)
    assert (result.content, result.edited) == (text.replace("Gemeinde", "Behörde").encode(encoding), 2)


def test_a_line_break_inside_a_term_stays_where_the_words_correspond():
    content = b"Der alte\r\nRat\ntagt.\r\n\x1a"
    assert corrected(content, r"alte\sRat", "neue Behörde").content == "Der neue\r\nBehörde\ntagt.\r\n\x1a".encode()


def test_what_text_cannot_hold_is_left_out():
    content = "Für die Gemeinde prüft das Büro.".encode("cp1252")
    assert corrected(content, "Gemeinde", "Občina") == (content, "text/plain", 0, 0)
    assert corrected(content, "Gemeinde", None) == (content, "text/plain", 0, 0)


def test_markdown_is_checked_without_its_code_and_addresses_and_lists_them():
    text = (
        "---\ntitle: Gemeinde\n---\n\n```\nGemeinde\n\nGemeinde\n```\n\n    Gemeinde\n\n"
        "`Gemeinde` [Text](#Gemeinde 'Titel') <a name='Gemeinde'> https://example.org/Gemeinde\n\n"
        "> # Die **Gemeinde**\n\n<!-- Gemeinde\n\nGemeinde -->\n\n[a]: /Gemeinde\n"
    )
    assert places_of("Gemeinde", text, "a.md") == ["15:11"]
    assert skipped(text, "a.md") == ["line 5; line 11; line 13", "line 1; line 17", "line 13"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Gemeinde**rat** und _Ge**mein**de_", "Gemeinderat und Gemeinde"),
        ("[Gemeinde](http://a/b_(c))rat, ~~Amt~~ und [Rat][]", "Gemeinderat, Amt und Rat"),
        ("[x]: /a\n[Rat][X] [Ort][Gemeinde]", "\ufffc\nRat Ort][Gemeinde]"),
        ("Gemeinde<b>rat</b><br>pr&uuml;ft \\*", "Gemeinderat prüft *"),
        ("> alter\n> Rat", "> alter\nRat"),
        ("Bürger*innen und Beamt*innen, 2*3, a_b_c, Rat* * x", "Bürger*innen und Beamt*innen, 2*3, a_b_c, Rat* * x"),
    ],
)
def test_markdown_is_read_as_it_is_shown(written, expected):
    assert texts(written, "a.md") == [expected]


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("Gemeinde**vorstand** tagt", "Gemeindevorstand", "Gemeindeausschuss", "Gemeinde**ausschuss** tagt"),
        ("Gemeinde**vorstand** tagt", "Gemeindevorstand", "Stadtrat", "**Stadtrat** tagt"),
        ("Gemeinde&shy;vorstand", r"\S+", "Gemeindeausschuss", "Gemeinde&shy;ausschuss"),
        ("[Bürgerliches](a.md) Gesetzbuch", r".+", "Zivilgesetzbuch", "[Zivilgesetzbuch](a.md)"),
        ("> das Bürgerliche\n> Gesetzbuch", r"B\w+\s\w+", "ZGB", "> das ZGB"),
        ("_alte_&nbsp;R&auml;te", r".+", "neue Räte", "_neue_&nbsp;R&auml;te"),
        ("der Rat", "Rat", "[Rät*in](x)", r"der \[Rät\*in\](x)"),
        ("**alter** _Rat_", r".+", "Amt", "**alter** _Rat_"),
    ],
)
def test_markdown_keeps_its_markup_around_an_edit(before, old, new, after):
    assert corrected(before, old, new, "a.md").content.decode() == after


@given(
    st.sets(st.integers(1, 15), max_size=4),
    st.lists(st.sampled_from(["**{}**", "*{}*", "[{}](u)", "<u>{}</u>"]), min_size=5, max_size=5),
    st.booleans(),
    st.sampled_from(["Gemeindeausschuss", "Stadtrat", "Vereinsvorstand", "neue Rat"]),
)
def test_markdown_renders_the_edited_text_with_the_same_tags_or_is_left_alone(cuts, marks, starts_plain, new):
    def rendered(text):
        html = MarkdownIt().render(text)
        return re.sub("<.*?>", "", html).strip(), re.findall("<.*?>", html)

    parts = ["Gemeindevorstand"[start:end] for start, end in pairwise([0, *sorted(cuts), 16])]
    term = "".join(marks[at].format(part) if at % 2 == starts_plain else part for at, part in enumerate(parts))
    result = corrected(f"Der {term} tagt.", "Gemeindevorstand", new, "a.md")
    assert texts(f"Der {term} tagt.", "a.md") == ["Der Gemeindevorstand tagt."]
    expected = f"Der {new if result.edited else 'Gemeindevorstand'} tagt."
    assert rendered(result.content.decode()) == (expected, rendered(f"Der {term} tagt.")[1])
    assert result.edited or len(cuts) > 1
