from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Assignment, Instance
from cotext.files.inputs import InputFile
from cotext_wsi.formats import read_gold, read_lexelts
from cotext_wsi.formats.answers import answer_line, read_answers
from cotext_wsi.formats.lexelts import joined

LINES = "蓝 2\n0001 “蓝”袜子\n0002 “蓝”先生\n打 15\n0010 “打”水\n"
XML = """<lexelt item="蓝" snum="2">
<instance id="0001">
<head>蓝</head>袜子
</instance>
<instance id="0002">这位是<head>蓝</head>先生</instance>
</lexelt>
<lexelt item="打" snum="15"><instance id="0010"><head>打</head>水</instance></lexelt>
"""
JSON_LINES = """{"word": "蓝", "senses": 2, "id": "0001", "text": "蓝袜子"}
{"word": "打", "senses": 15, "instances": [{"id": "0010", "text": "打水", "start": 0, "end": 1}]}
{"word": "蓝", "id": "0002", "text": "蓝先生"}
"""


def read(text, **options):
    return read_lexelts(InputFile("file", text.encode()), **options)


@pytest.mark.parametrize("text", [LINES, XML, JSON_LINES], ids=["lines", "xml", "json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_many_words_are_read_however_the_file_was_saved(text, encoding, line_end):
    lexelts = read_lexelts(InputFile("file", text.replace("\n", line_end).encode(encoding)))
    words = [(each.word, each.senses, [instance.id for instance in each.instances]) for each in lexelts]
    assert words == [("蓝", 2, ["0001", "0002"]), ("打", 15, ["0010"])]


def test_fields_may_be_parted_by_tabs_and_ideographic_spaces():
    assert read(LINES.replace(" ", "\t")) == read(LINES.replace(" ", "\u3000")) == read(LINES)


def test_a_json_array_and_remarks_read_as_the_plain_lines_do():
    array = "[\n" + ",\n".join(JSON_LINES.splitlines()) + "\n]"
    assert read(array) == read(f"// From the web\n```json\n{JSON_LINES}```") == read(JSON_LINES)


def test_big5_is_not_read_as_other_characters():
    [lexelt] = read_lexelts(
        InputFile("file", "單位 2\n1 公尺是長度的單位，公斤不是。\n2 他在單位上班。\n".encode("big5"))
    )
    assert (lexelt.word, lexelt.instances[1].text) == ("單位", "他在單位上班。")


def test_instances_without_a_heading_belong_to_the_word_that_they_all_mark():
    assert read("0001 “蓝”袜子\n0002 他说“好”，“蓝”先生")[0].word == "蓝"
    assert read("1 the bank", word="bank")[0].word == "bank"


def test_xml_may_have_a_root_a_declaration_and_bare_ampersands():
    content = f'<?xml version="1.0" encoding="GB2312"?>\n<corpus>{XML}</corpus>'.replace("袜子", "袜子 R&D &lt;3")
    assert read_lexelts(InputFile("file", content.encode("gb18030")))[0].instances[0] == Instance(
        "0001", "<head>蓝</head>袜子 R&D <3"
    )


def test_gold_senses_come_from_sense_elements_or_senseval_answers():
    gold = """<lexelt item="蓝"><sense s="S0"><instance id="1">蓝天</instance></sense></lexelt>
    <lexelt item="take off"><instance id="2"><answer senseid="fly"/><context>take off</context></instance></lexelt>"""
    assert read_gold(InputFile("gold", gold.encode())) == {"蓝": {"1": "S0"}, "take_off": {"2": "fly"}}


def test_a_file_without_senses_is_no_gold_standard():
    with pytest.raises(InvalidInputError, match="gives no sense for 蓝 0001"):
        read_gold(InputFile("gold", XML.encode()))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("蓝 2\n0001\n", "line 2: the instance 0001 has no text"),
        ("0001 蓝袜子\n", "line 1: no word is named"),
        ("蓝 2\n打 3\n0001 打水\n", "names 蓝 as a word, but has no instance"),
        ("蓝 2\n1 蓝天\n蓝 3\n2 蓝光\n", "senses 2 and with 3"),
        ('<lexelt item="蓝" snum="two"/>', 'snum="two"'),
        ('<lexelt item="蓝">\n<instance>蓝</instance></lexelt>', "line 2: <instance> needs the attribute id"),
        (XML[:60], "not well-formed"),
        ('{"word": "蓝", "id": 1}', "no field 'text'"),
        ('{"word": "蓝",}', "one whole JSON object"),
        ('[{"word": "蓝", "senses": "two", "text": "蓝天"}]', "item 1: Expected `int"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(text, message):
    with pytest.raises(InvalidInputError, match=message):
        read(text)


@given(st.sampled_from([LINES, XML, JSON_LINES]), st.integers(0, 200), st.integers(0, 9), st.text(max_size=4))
def test_a_damaged_file_is_read_or_refused(text, start, length, noise):
    with suppress(InvalidInputError):
        lexelts = read(text[:start] + noise + text[start + length :])
        assert lexelts
        assert all(lexelt.word.strip() for lexelt in lexelts)


def test_answers_are_read_as_the_task_describes_them():
    answers = read_answers(InputFile("answers", "蓝 0001 c0\n蓝 0003 c0/0.8 c1/0.2\n蓝 0005 c0 c1\n".encode()))
    assert answers == {"蓝": {"0001": {"c0": 1}, "0003": {"c0": 0.8, "c1": 0.2}, "0005": {"c0": 1, "c1": 1}}}


def test_answers_are_written_as_the_task_describes_them():
    assert answer_line("蓝", Assignment("0003", "c0", {"c0": 0.8, "c1": 0.2}, 0, 1)) == "蓝 0003 c0/0.8 c1/0.2"


@pytest.mark.parametrize("line", ["蓝 2", "蓝 1 c1", "蓝 2 c0/x", "蓝 2 c0/nan", "蓝 2 c0/-1", "蓝 2 c0/0.2 c0/0.8"])
def test_a_faulty_answer_is_refused_by_its_line(line):
    with pytest.raises(InvalidInputError, match="answers, line 2"):
        read_answers(InputFile("answers", f"蓝 1 c0\n{line}".encode()))


def test_the_public_sample_has_fifty_instances_in_two_senses(data):
    [lexelt] = read_lexelts(InputFile.read(data / "wsi/clp2010_sample.xml"))
    gold = read_gold(InputFile.read(data / "wsi/clp2010_sample_gold.xml"))["暗淡"]
    assert {instance.id for instance in lexelt.instances} == set(gold)
    assert (lexelt.senses, len(gold), set(gold.values())) == (2, 50, {"S0", "S1"})


def ids_and_texts(lexelts):
    return [(each.word, [(instance.id, instance.text) for instance in each.instances]) for each in lexelts]


@pytest.mark.parametrize("heading", ["蓝 2", "蓝：2", "蓝（2）", "蓝,2", "Sample of March, as typed\n蓝 2"])
@pytest.mark.parametrize("label", ["{} ", "{}. ", "{}.", "{}、", "{}) ", "（{}）", "{}: "])
def test_headings_and_ids_are_read_as_people_type_them(heading, label):
    [lexelt] = read(f"{heading}\n{label.format(1)}天很蓝\n{label.format(2)}蓝先生来了。")
    assert (lexelt.senses, ids_and_texts([lexelt])) == (2, [("蓝", [("1", "天很蓝"), ("2", "蓝先生来了。")])])


@pytest.mark.parametrize(
    ("word", "uses"),
    [("bank", ["Banks fail.", "The bank opened at 9", "We sat on the bank."]), ("蓝", ["天很蓝", "蓝先生来了。"])],
)
def test_sentences_without_ids_keep_their_first_word_and_get_their_line_numbers(word, uses):
    text = "\n".join(uses)
    assert ids_and_texts(read(text, word=word)) == [(word, [(str(n), use) for n, use in enumerate(uses, 1)])]
    assert ids_and_texts(read(f"{word} 2\n{text}")) == [(word, [(str(n), use) for n, use in enumerate(uses, 2)])]


def test_a_heading_may_be_a_phrase_or_hold_the_word_before_it():
    text = "take 2\n1 Take it.\ntake off 2\n1 Planes take off.\n打\n1 打水\n打气筒\n1 借打气筒"
    assert [each.word for each in read(text)] == ["take", "take off", "打", "打气筒"]


@pytest.mark.parametrize(
    "table",
    [
        "word,id,text\n蓝,7,天很蓝\n".encode(),
        "Uses\r\n\r\nID;Sentence;Word\r\n7;天很蓝;蓝\r\n".encode("gb18030"),
        "```\nword\tid\ttext\n蓝\t7\t天很蓝\nword\tid\ttext\n```".encode("utf-16"),
    ],
    ids=range(3),
)
def test_a_table_is_told_by_its_header(table):
    assert ids_and_texts(read_lexelts(InputFile("standard input", table))) == [("蓝", [("7", "天很蓝")])]


@pytest.mark.parametrize(
    "text",
    [
        "打 2\n蓝 2\n1 天很蓝\n",
        "蓝 2\n1 天很蓝\n2\n",
        '{"word": "打",}\n{"word": "蓝", "id": "1", "text": "天很蓝"}',
        '<lexelt item="打" snum="two"/><lexelt item="蓝"><instance id="1">天很蓝</instance></lexelt>',
        "word,id,text\n打,2,\n蓝,1,天很蓝\n",
    ],
)
def test_a_faulty_entry_is_reported_and_the_others_are_read(text):
    faults = []
    assert ids_and_texts(read(text, on_fault=faults.append)) == [("蓝", [("1", "天很蓝")])]
    assert len(faults) == 1


def test_files_that_each_count_from_one_keep_all_their_instances():
    faults, files = [], {"a": read("蓝\n1 天很蓝\n打\n1 打水\n1 打人"), "b": read("蓝\n1 蓝先生")}
    assert ids_and_texts(joined(files, faults.append)) == [
        ("蓝", [("a:1", "天很蓝"), ("b:1", "蓝先生")]),
        ("打", [("1", "打水")]),
    ]
    assert [fault.detail for fault in faults] == ["a, 打: two instances have the id 1. Give each its own."]


@pytest.mark.parametrize("word", ["使", "模", "毛"])
def test_answers_in_gb18030_that_are_valid_utf_8_too_are_read_in_the_named_encoding(word):
    # These are spelt in GB18030 as ʹ, ģ and ë are in UTF-8.
    assert read_answers(InputFile("answers", f"{word} 1 c0\n".encode("gb18030"), "gb18030")) == {word: {"1": {"c0": 1}}}


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_western_json_lines_are_not_read_as_chinese(encoding):
    line = '{"word": "Urlaub", "language": "de", "text": "Der Urlaub wird für ein Jahr gewährt."}'
    [lexelt] = read_lexelts(InputFile("uses.jsonl", line.encode(encoding)))
    assert lexelt.instances[0].text == "Der Urlaub wird für ein Jahr gewährt."


@pytest.mark.parametrize("start", ["#", "##", "//"])
def test_a_line_that_starts_like_a_comment_is_an_instance_or_a_fault(start):
    uses = ["The bank is shut.", f"{start} of bank holidays: nine."]
    assert [instance.text for instance in read("\n".join(uses), word="bank")[0].instances] == uses
    with pytest.raises(InvalidInputError, match="line 3: this line starts with no id"):
        read(f"bank 2\n1 {uses[0]}\n{uses[1]}\n2 A river bank.")


def test_the_line_format_may_be_named_for_its_tabs():
    assert read_lexelts(InputFile("uses.tsv", LINES.replace(" ", "\t").encode())) == read(LINES)


@pytest.mark.parametrize("title", ["Belege", "Kapitel 2", "Mietrecht:"])
def test_the_word_option_wins_over_a_title(title):
    uses = [("1", "Die Sachen sind im Mietrecht geregelt."), ("2", "Das ist meine Sache.")]
    text = "\n".join([title, "", *map(" ".join, uses)])
    assert ids_and_texts(read(text, word="Sache")) == [("Sache", uses)]
    assert read(text, word="Sache")[0].senses is None


def test_the_word_option_leaves_the_headings_of_other_words():
    assert read(LINES, word="bank") == read(LINES, word="蓝") == read(LINES)


def test_a_word_is_one_in_any_case_unless_german_tells_two_by_it():
    table = "word,text\nSeal,The seal swam.\nseal,Break the seal.\nseal,A seal."
    assert [(each.word, len(each.instances)) for each in read(table)] == [("seal", 3)]
    table = "word,text\nWeg,Der Weg ist noch weit.\nweg,Er ist schon lange weg.\nWEG,Das ist der Weg."
    assert [(each.word, len(each.instances)) for each in read(table)] == [("Weg", 2), ("weg", 1)]
    files = {"a": read("Seal\n1 The seal swam."), "b": read("seal\n1 Break the seal.")}
    assert [[use.id for use in each.instances] for each in joined(files, None)] == [["a:1", "b:1"]]
