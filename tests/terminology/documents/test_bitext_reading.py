import pytest

from tests.terminology.documents.bitext_files import (
    MEMOQ,
    PHRASE,
    SDL,
    TRADOS,
    read,
    segment,
    segmented,
    skipped,
    texts,
    tmx,
    unit,
    xliff,
    xliff2,
)

ITALIAN, GERMAN = "La giunta comunale è convocata.", "Der Gemeinderat wird für Montag einberufen."


def test_xliff_1_gives_units_without_their_codes_and_suggestions():
    units = (
        unit(
            'Der <bpt id="1">&lt;b&gt;</bpt>Rat',
            'La <g id="1">giunta</g>',
            "",
            "<alt-trans><target>x</target></alt-trans>",
        )
        + '<trans-unit id="b"><source>Non tradotto</source></trans-unit>'
        + segmented({1: "Uno.", 2: "Due."}, {1: "Eins.", 2: "Zwei."})
    )
    assert read(xliff(units)) == [
        ("unit 1", "Der Rat", "La giunta"),
        ("unit b", "", "Non tradotto"),
        ("unit u, segment 1", "Eins.", "Uno."),
        ("unit u, segment 2", "Zwei.", "Due."),
    ]


@pytest.mark.parametrize(
    ("languages", "expected"),
    [
        ('source-language="de" target-language="it"', ("A", "B")),
        ('source-language="de" target-language="en"', ("A", None)),
        ('source-language="en" target-language="de"', ("B", None)),
        ('source-language="de-AT" target-language="de-IT"', ("B", None)),
        ('source-language="it"', ("B", "A")),
    ],
)
def test_the_german_side_is_checked_and_only_italian_is_a_source(languages, expected):
    assert read(xliff(unit("B", "A"), languages)) == [("unit 1", *expected)]


@pytest.mark.parametrize("targets", [{7: "", "8_x0020_a": ""}, {"8_x0020_a": ""}, {}])
def test_trados_segments_have_their_own_numbers_even_with_no_translation(targets):
    content = xliff(segmented({7: "Uno.", "8_x0020_a": "Due."}, targets), tool=TRADOS)
    assert read(content) == [("segment 7", "", "Uno."), ("segment 8 a", "", "Due.")]


def test_a_segment_mark_on_one_side_only_is_read():
    content = xliff(segmented({7: "Uno.", 8: "Due."}, {8: "Zwei.", 9: "Drei."}), tool=TRADOS)
    assert read(content) == [("segment 7", "", "Uno."), ("segment 8", "Zwei.", "Due."), ("segment 9", "Drei.", None)]


def test_text_outside_the_segments_is_read():
    content = xliff(
        segmented({1: "Uno."}, {1: "Eins."})
        .replace("<target>", "<target>Davor")
        .replace("</target>", "danach</target>")
    )
    assert read(content)[1] == ("unit u, outside the segments", "Davor\n\ndanach", None)
    ignorable = "<ignorable><source> </source><target>Dazwischen</target></ignorable>"
    assert texts(xliff2(f'<unit id="u">{segment("Eins.")}{ignorable}</unit>')) == ["Eins.", "Dazwischen"]


def test_phrase_segments_are_counted_from_one_and_their_codes_are_looked_up():
    marks = '<m:tunit-metadata><m:mark id="1"><m:content>&lt;w:br/&gt;</m:content></m:mark></m:tunit-metadata>'
    content = xliff(unit("{b&gt;Gemeinde&lt;b}{1}rat {2&gt;tagt&lt;2}", after=marks, number="job:0"), tool=PHRASE)
    assert read(content) == [("segment 1", "Gemeinde rat tagt", "Testo")]


@pytest.mark.parametrize(
    "content",
    [
        xliff(unit('Der <mrk mtype="x-sdl-deleted">Senat</mrk><mrk mtype="x-sdl-added">Rat</mrk>'), tool=TRADOS),
        xliff(unit('Der <mrk mtype="x-sdl-feedback-deleted">Senat <x id="1"/></mrk>Rat'), tool=TRADOS),
        xliff(unit('Der <mrk mq:tctype="del">Senat</mrk><mrk mq:tctype="ins">Rat</mrk>'), tool=MEMOQ),
        xliff2(f"""<unit id="1">{segment('Der <mrk id="1" type="mq:del">Senat</mrk>Rat')}</unit>"""),
        xliff2(f"""<unit id="1">{segment('Der <sm id="1" type="x:deleted"/>Senat<em startRef="1"/>Rat')}</unit>"""),
        xliff2(
            '<unit id="1"><changeTrack xmlns="urn:oasis:names:tc:xliff:changetracking:2.0"><revisions><revision>'
            f'<item property="content">Der Senat</item></revision></revisions></changeTrack>{segment("Der Rat")}</unit>'
        ),
    ],
)
def test_tracked_changes_are_read_as_accepted(content):
    assert texts(content) == ["Der Rat"]


@pytest.mark.parametrize(
    ("code", "read_as"),
    [
        ('<x id="1" ctype="lb"/>', " "),
        ('<ph id="1">&lt;mq:ch val="&#10;" /&gt;</ph>', " "),
        ('<ph id="1">&lt;mq:ch val="&#9;" /&gt;</ph>', " "),
        ('<ph id="1">&lt;mq:rxt displaytext="&amp;lt;br&amp;gt;"/&gt;</ph>', " "),
        ('<ph id="1">\\line </ph>', " "),
        ('<x id="1" equiv-text="&#10;"/>', " "),
        ('<x id="break"/>', " "),
        ("&lt;br/&gt;", " "),
        ("&lt;br1/&gt;", " "),
        ("&amp;nbsp;", "\xa0"),
        ("&lt;/li&gt;&lt;li&gt;", "\n\n"),
        ('<x id="hyphen"/>', "-"),
        ('<x id="unknown"/>', ""),
        ('<bpt id="1">&lt;a href="/tab/br"&gt;</bpt>', ""),
        ("&lt;f0&gt;", ""),
        ('<![CDATA[<span class="a">]]>', ""),
        ("<!-- comment --><?pi?>", ""),
    ],
)
def test_a_code_parts_words_only_if_it_stands_for_a_break(code, read_as):
    tags = '<tag id="break"><ph>&lt;br/&gt;</ph></tag><tag id="hyphen"><ph>&lt;nonbreakinghyphen/&gt;</ph></tag>'
    content = xliff(unit(f"Gemeinde{code}rat"), tool=TRADOS, header=f'<tag-defs xmlns="{SDL}">{tags}</tag-defs>')
    assert texts(content) == [f"Gemeinde{read_as}rat"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Tarifvertrag|gilt", "Tarifvertrag gilt"),
        ("Tarif|vertrag|.", "Tarifvertrag."),
        ("Seilbahn|ausschuss", "Seilbahnausschuss"),
        ("Der|Rat| tagt", "Der Rat tagt"),
    ],
)
def test_an_unknown_placeholder_parts_words_unless_they_are_one(written, expected):
    assert texts(tmx({"de": written.replace("|", "<ph>{x}</ph>")})) == [expected]


def test_xliff_2_finds_a_break_in_its_original_data():
    data = '<originalData><data id="d">&lt;br/&gt;</data></originalData>'
    target = segment('Gemeinde<ph id="1" dataRef="d"/>rat', 'La <pc id="1">giunta</pc>')
    assert read(xliff2(f'<unit id="u">{data}{target}</unit>')) == [("unit u", "Gemeinde rat", "La giunta")]


@pytest.mark.parametrize("text", ["<Name des Gemeinderats>", "<Gemeinderat>", "a < b und c > d", "R&D;", "<BGB>"])
def test_text_in_angle_brackets_is_no_tag(text):
    assert texts(tmx({"de": f"<![CDATA[{text}]]>"})) == [text]


def test_a_footnote_inside_a_code_is_a_unit():
    content = tmx({"it": "Vedi<ph>{<sub>Nota</sub>}</ph>.", "de": "Siehe<ph>{<sub>Fußnote</sub>}</ph>."})
    assert read(content) == [("unit 1", "Siehe.", "Vedi."), ("unit 1, embedded text 1", "Fußnote", "Nota")]


@pytest.mark.parametrize(
    ("state", "target", "expected"),
    [
        ("needs-translation", ITALIAN, ""),
        ("needs-translation", GERMAN, ""),
        ("new", ITALIAN, ""),
        ("new", GERMAN, GERMAN),
        ("translated", ITALIAN, ITALIAN),
    ],
)
def test_a_unit_that_is_still_to_translate_has_no_text(state, target, expected):
    assert texts(xliff(unit(target, ITALIAN).replace("<target>", f'<target state="{state}">'))) == [expected]


def test_units_not_to_be_translated_are_listed_in_one_entry():
    group = "".join(unit("Logo", number=number) for number in range(2, 9)) + unit("Ja", attributes='translate="yes"')
    structure = unit("", '<x id="1"/>', 'translate="no"', number=9)
    content = xliff(f'{structure}<group translate="no"><group>{group}</group></group>')
    assert texts(content) == ["Ja"]
    assert skipped(content) == ["unit 2; unit 3; unit 4 and 4 more"]


def test_a_locked_segment_is_checked_unless_it_was_left_untranslated():
    locks = "".join(f'<sdl:seg id="{number}" locked="true"/>' for number in (1, 2))
    content = xliff(segmented({1: "Uno", 2: "Due"}, {1: "Eins", 2: "Due"}, locks), tool=TRADOS)
    assert (texts(content), skipped(content)) == (["Eins"], ["segment 2"])


def test_a_file_of_another_language_pair_is_listed_and_places_name_their_file():
    other = (
        f'<file original="C:\\x\\b.docx" source-language="it" target-language="en"><body>{unit("Text")}</body></file>'
    )
    content = xliff(unit("Rat"), before=other)
    assert (read(content), skipped(content)) == ([("a.docx, unit 1", "Rat", "Testo")], ["b.docx, unit 1"])


def test_text_in_a_tags_attribute_is_listed():
    assert skipped(tmx({"de": '<![CDATA[Bild <img src="a.png" alt="Der Rat">]]>'})) == ["unit 1"]


def test_tmx_checks_south_tyrols_german_or_else_every_variant():
    content = tmx(
        {"de-AT": "Vorstand", "de-IT": "Ausschuss", "it-IT": "Giunta"},
        {"de-AT": "Vorstand", "DE-de": "Rat", "it": "Giunta"},
        {"it": "Giunta", "en": "Council"},
        {"it": "Giunta"},
    )
    assert [each[:2] for each in read(content)] == [
        ("unit 1", "Ausschuss"),
        ("unit 2, de-AT", "Vorstand"),
        ("unit 2, DE-de", "Rat"),
        ("unit 4", ""),
    ]
    assert skipped(content) == ["unit 1", "unit 3"]


def test_subflows_nested_as_deep_as_xml_may_be_are_read():
    assert len(texts(tmx({"de": "Rat<ph><sub>" * 97 + "</sub></ph>" * 97}))) == 97
    assert texts(tmx({"de": "<hi>" * 195 + "Rat" + "</hi>" * 195})) == ["Rat"]


@pytest.mark.parametrize("start", ["<!-- Export -->\n", '<!DOCTYPE tmx SYSTEM "tmx14.dtd">'])
def test_a_bitext_is_told_without_a_suffix_or_a_declaration(start):
    assert read(start + tmx({"it": "Giunta", "de": "Rat"})) == [("unit 1", "Rat", "Giunta")]
