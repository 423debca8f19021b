import bz2
import gzip
import json
import lzma
import textwrap
from collections import Counter
from io import BytesIO

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.compressed import unpacked
from cotext.files.faults import refuse
from cotext.files.inputs import InputFile
from cotext_wsi.formats.corpora import Corpus, read_corpus
from cotext_wsi.search.sampling import Sample
from cotext_wsi.search.search import Search

GERMAN = [
    "Das Schloss steht auf dem Berg. Er schloss die Tür, und der König zog für den Winter in die Stadt.",
    "Die Schlösser der Türen sind alt. Der Schlosser kam nicht.",
]
SENTENCES = ["Das Schloss steht auf dem Berg.", "Die Schlösser der Türen sind alt."]


def searched(word, files, language=None, **options):
    search = Search(word, language, **options)
    for name, content in ({"a": files} if isinstance(files, str) else files).items():
        file = InputFile(name, content.encode() if isinstance(content, str) else content)
        search.add(read_corpus(unpacked(file), refuse))
    return search.result()


def targets(uses):
    return [use.text[use.start : use.end] for use in uses.instances]


def word_document(paragraphs):
    document, content = docx.Document(), BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(content)
    return content.getvalue()


TEXT = "\n\n".join(GERMAN)
TABLE = "id;Text\n" + "\n".join(f'{number};"{text}"' for number, text in enumerate(GERMAN))
FILES = {
    "windows.txt": (TEXT.replace("\n", "\r\n").encode("cp1252"), [1, 3]),
    "utf-16.txt": (TEXT.encode("utf-16"), [1, 3]),
    "decomposed.txt": (TEXT.replace("ö", "o\u0308").replace("Schloss ", "Sch\xadloss "), [1, 3]),
    "wrapped.txt": ("\n\n".join(textwrap.fill(text, 28) for text in GERMAN), [1, 6]),
    "a.gz": (gzip.compress(TEXT.encode()), [1, 3]),
    "a.bz2": (bz2.compress(TEXT.encode()), [1, 3]),
    "a.csv.xz": (lzma.compress(TABLE.encode()), [2, 3]),
    "a.docx": (word_document(GERMAN), [1, 3]),
    "standard input": (TABLE, [2, 3]),
    "numbered.tsv": ("\n".join(f"{number}\tdeu\t{text}" for number, text in enumerate(GERMAN)), [1, 2]),
    "a.jsonl": ("\n".join(json.dumps({"url": "Schloss", "text": text}) for text in GERMAN), [1, 2]),
    "nested.json": (json.dumps([{"sections": [{"paragraphs": [text]}]} for text in GERMAN]), [1, 2]),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_sentences_with_their_lines(name):
    content, lines = FILES[name]
    uses = searched("Schloss", {name: content})
    assert [use.text for use in uses.instances] == SENTENCES
    assert [(place.file, place.line) for place in uses.places] == [(name, line) for line in lines]
    assert (uses.language, uses.forms, uses.files[0].left_out) == ("de", {"Schloss": 1, "Schlösser": 1}, 1)


@pytest.mark.parametrize(
    ("word", "language", "text"),
    [
        ("go", "en", "She [went] where he [goes], and is [gone]. The goat stays."),
        ("take off", "en", "Planes [take off]. It [took off] and [takes\noff]. Take it off."),
        ("C++", "en", "I write [C++], and no C."),
        ("bank", "en", "See www.bank.com or a@bank.org for the [bank]'s embankment and its moun-\ntebank."),
        ("strike.n", "en", "The [strike] ended. They strike the bell. It struck. Two [strikes] were held."),
        ("strike.v", "en", "The strike ended. They [strike] the bell. It [struck]. Two strikes were held."),
        ("man.n", "en", "Three [men] manned the boat."),
        ("conto.n", "it", "Il [conto] è alto. Io conto le pecore. I [conti] tornano."),
        ("porta.n", "it", "La [porta] è chiusa. Maria porta il pane. Non la porta mai."),
        ("portare.v", "it", "La porta è chiusa. Maria [porta] il pane e lo [portano] via."),
        ("stato.n", "it", "Lo [Stato] paga. È stato pagato. Sono già stati qui."),
        ("Schloss.n", "de", "Schloss er die Tür? [Schloss] Hof ist alt. Schloss der Wirt ab? [Schloss] der Königin."),
        ("schloss.n", "de", "er schloss das tor und ging in das [schloss] am see"),
        ("schließen.v", "de", "[Schloss] sie ab? Das Schloss ist [geschlossen]. Schloss Hof [schließt]."),
        ("essen", "de", "Er [aß], und sie [isst]."),
        ("Anlage", "de", "Die [Anlagen] und die Sportanlage dienen der Anlage- und Steuerberatung."),
        ("человек", "ru", "Эти [люди] знают [человека]."),
        ("包袱", "zh", "她背着[包袱]。放下思想[包袱]！"),
        ("单位", "zh", "他在[單位]上班，公尺是长度[单位]。"),
        ("和服", "zh", "产品和服务都好。她穿着[和服]。"),
        ("面", "zh", "这个方面很重要。我想吃[面]。"),
    ],
)
def test_the_uses_in_brackets_are_found_and_no_others(word, language, text):
    expected = [" ".join(part.partition("]")[0].split()) for part in text.split("[")[1:]]
    assert targets(searched(word, text.replace("[", "").replace("]", ""), language)) == expected


def test_a_word_that_a_line_end_divides_is_read_whole():
    text = "Die Türen des alten Schlos-\nses haben ein Vorhänge-\nschloss für Haupt-\nund Nebentor."
    [use] = searched("Schloss", text, "de").instances
    assert use.text == "Die Türen des alten Schlosses haben ein Vorhängeschloss für Haupt- und Nebentor."
    assert use.text[use.start : use.end] == "Schlosses"


def test_wrapped_chinese_is_joined():
    text = "今天天气很好。她背着一个蓝布包\n袱走进了村子，老人在门口等着她\n回来。天黑了。"
    assert [use.text for use in searched("包袱", text).instances] == [
        "她背着一个蓝布包袱走进了村子，老人在门口等着她回来。"
    ]


def test_each_occurrence_in_a_line_is_a_use_with_an_id_of_its_own():
    uses = searched("bank", "Nothing is here.\nThe bank is on the bank of the river.")
    assert [(use.id, use.start) for use in uses.instances] == [("a:2", 4), ("a:2#2", 19)]


def test_a_text_with_no_sentence_ends_gives_a_short_context():
    [use] = searched("bank", "and so on " * 500 + "bank" + " and so on" * 500, "en").instances
    assert (use.text[0], use.text[-1], len(use.text) < 620) == ("…", "…", True)


def lines(count, start=0):
    return "\n".join(f"The bank has {number} branches." for number in range(start, start + count))


def test_a_sample_is_the_same_whatever_the_files_order_and_another_with_another_seed():
    def drawn(files, **options):
        uses = searched("bank", files, sample=20, **options)
        assert (uses.found, len(uses.instances)) == (300, 20)
        return {use.text for use in uses.instances}

    first, second = lines(200), lines(100, 200)
    assert drawn({"a": first, "b": second}) == drawn({"c": second.encode("utf-16"), "d": first.replace("\n", "\r\n")})
    assert drawn({"a": first, "b": second}) != drawn({"a": first, "b": second}, seed=1)


def test_every_part_of_a_corpus_is_drawn_from_in_proportion():
    uses = searched("bank", {"a": lines(3000), "b": lines(1000)}, sample=400)
    thousands = Counter((place.file, (place.line - 1) // 1000) for place in uses.places)
    # 100 are expected of each, with a standard deviation of 8.
    assert all(70 < count < 130 for count in thousands.values())
    assert len(thousands) == 4


def test_compared_groups_are_sampled_apart():
    table = "group,text\nold,The bank is shut.\nnew,The bank is open.\nnew,A bank."
    uses = searched("bank", {"a": lines(50), "b": lines(3), "c": table}, compare=True, sample=5)
    assert Counter(use.group for use in uses.instances) == {"a": 5, "b": 3, "old": 1, "new": 2}
    assert [(file.found, file.sampled) for file in uses.files] == [(50, 5), (3, 3), (3, 3)]


@given(st.lists(st.tuples(st.sampled_from("ab"), st.floats(0, 1)), unique_by=lambda each: each[1]), st.integers(1, 4))
def test_a_sample_keeps_the_highest_keys_of_each_group(offers, size):
    sample = Sample(size)
    for group, key in offers:
        sample.offer(group, key, (group, key))
    highest = (sorted(each for each in offers if each[0] == group)[-size:] for group in "ab")
    assert sorted(sample) == [each for own in highest for each in own]


@given(st.lists(st.sampled_from(["bank", "Banks", "ba-\nnk", "-", "\n", "\t", " ", ". ", "“", "好", "(", "a"])))
def test_the_offsets_of_a_use_always_mark_the_word(pieces):
    search = Search("bank", "en")
    search.add(Corpus("a", "".join(pieces)))
    assert {target.lower() for target in targets(search.result())} <= {"bank", "banks"}


def test_a_file_too_short_to_tell_takes_the_language_of_the_others():
    assert searched("Schloss", {"a": "Schloss", "b": TEXT}).found == 3


def test_a_part_of_speech_that_cannot_be_told_is_named():
    [warning] = searched("banco.n", "El banco está cerrado.", "es").warnings
    assert "In Spanish, this noun is not told" in warning


@pytest.mark.parametrize(
    ("files", "language", "message"),
    [
        ({"a": TEXT}, "en", "a is in German, but the word is sought in English"),
        ({"a": "Xq"}, None, "too short or too mixed"),
        ({"a.csv": "id,title\n1,Schloss"}, "de", "has no column 'text'"),
        ({"a.jsonl": '{"text": "Ja"}\n{"title": "Schloss"}'}, "de", "line 2: the record has no field text"),
        ({"a.gz": gzip.compress(TEXT.encode())[:-20]}, "de", "cannot be unpacked"),
        ({"a.csv": "group,text\n" + "".join(f"{n},Schloss\n" for n in range(201))}, "de", "more than 200 groups"),
    ],
)
def test_a_corpus_that_cannot_be_searched_is_refused_with_its_cause(files, language, message):
    with pytest.raises(InvalidInputError, match=message):
        searched("Schloss", files, language, compare=True)


def test_a_server_can_bound_what_a_file_unpacks_to():
    with pytest.raises(TooLargeError, match="1,000 bytes"):
        unpacked(InputFile("a", gzip.compress(b"a" * 2000)), 1000)
