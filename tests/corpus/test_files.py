import bz2
import json

import pytest
from lxml import etree

from cotext.api.corpus import Generated, Item
from cotext.api.errors import ConflictError, InvalidInputError
from cotext.files.inputs import InputFile
from cotext_corpus.formats.corpora import read_corpus
from cotext_corpus.formats.plot import ratings_plot
from cotext_corpus.formats.rating_sheets import read_ratings
from cotext_corpus.formats.resumable_output import ResumableCorpus
from cotext_corpus.formats.sentences import read_sentences
from cotext_corpus.statistics.ratings import normalise
from cotext_corpus.statistics.summary import CorpusSummary, summarise

A, B = '"No", dijo él; y se fue.', "La niña, que es alta, lee."
ROWS = [
    Item("=1+1, dijo él.", ["dijo", "3,5"], 'Gritó: "¡Ya!" Y dijo "sí."'),
    Item(B, ["niña", "alta", "lee"], "Llovía. Hacía frío."),
]


def generated(item, valid=True):
    return Generated(item.sentence, item.keywords, item.context, valid, [], 1, 0.5, None)


@pytest.mark.parametrize(
    "content",
    [
        f"{A}\r\n\r\n {B} ".encode("cp1252"),
        f"1\teng\tHello.\n2\tspa\t{A}\n3\tpor\tQue é que se passa?\n4\tspa\t{B}\n".encode(),
        f"2\tspa\t{A}\tuser\t\\N\t2010-01-01\n4\tspa\t{B}\tuser\t\\N\t\\N\n".encode("utf-16"),
        bz2.compress(f"2\tspa\t{A}\n4\tspa\t{B}\n".encode()),
        f"1\tNo, he said.\t2\t{A}\n3\tA tall girl reads.\t4\t{B}\n".encode(),
        f"No, he said.\t{A}\tCC-BY 2.0\nA tall girl reads.\t{B}\tCC-BY 2.0\n".encode(),
        f'1;eng;Hello.\n2;spa;"{A.replace(chr(34), 2 * chr(34))}"\n4;spa;{B}\n'.encode(),
        f'Mis frases\n\nID,Oración\n2,"{A.replace(chr(34), 2 * chr(34))}"\n4,"{B}"\n'.encode(),
        f'Frase\n"{A.replace(chr(34), 2 * chr(34))}"\n"{B}"\n'.encode(),
        f'"{A.replace(chr(34), 2 * chr(34))}"\n{B}\n'.encode(),
        f"sentence\n{A}\n{B}\n".encode(),
        f"1. {A}\n2. {B}\n".encode(),
        "".join(json.dumps({"id": 1, "sentence": each}) + "\n" for each in (A, B)).encode(),
    ],
)
def test_sentences_are_read_from_each_kind_of_export(content):
    assert read_sentences(InputFile("f", content)) == [A, B]


@pytest.mark.parametrize("content", [b"", b"1\teng\tHello there.\n", bz2.compress(b"Hola a todos.")[:30]])
def test_a_file_with_no_spanish_is_named(content):
    with pytest.raises(InvalidInputError, match=r"^f "):
        read_sentences(InputFile("f", content))


@pytest.mark.parametrize("keywords", ["a, b, c", "a b c", "a|b|c", "['a', 'b', 'c']"])
def test_keywords_are_read_however_they_are_joined(keywords):
    content = f"Title\n\nContext;ID;Sentence;Keywords\nAntes.;1;Hola.;{keywords}\n".encode()
    assert read_corpus(InputFile("f", content)) == [("line 4", Item("Hola.", ["a", "b", "c"], "Antes."))]


def test_json_lines_may_be_fenced_and_lack_a_context():
    content = b'```json\n{"id": 1, "sentence": "Hola.", "keywords": "a, b", "context": null}\n```'
    assert read_corpus(InputFile("f", content)) == [("line 2", Item("Hola.", ["a", "b"], ""))]


@pytest.mark.parametrize("name", ["corpus.jsonl", "corpus.csv"])
def test_a_file_cut_at_any_byte_is_resumed_with_each_row_once(tmp_path, monkeypatch, name):
    monkeypatch.setattr("os.fsync", lambda _: None)
    path = tmp_path / name
    with ResumableCorpus(path) as corpus:
        corpus.add([generated(row) for row in ROWS])
    whole = path.read_bytes()
    assert [entry.item for entry in read_corpus(InputFile(name, whole))] == ROWS
    for cut in range(len(whole) + 1):
        path.write_bytes(whole[:cut])
        with ResumableCorpus(path) as corpus:
            corpus.add([generated(row) for row in ROWS[len(corpus.rows) :]])
        assert path.read_bytes() == whole, cut


@pytest.mark.parametrize(
    ("name", "frozen"),
    [
        ("c.jsonl", '{"sentence":"Hola.","keywords":["a","b"],"context":"Antes."}'),
        ("c.csv", '\ufeff"sentence","keywords","context"\r\n"Hola.","a, b","Antes."'),
    ],
)
def test_a_corpus_of_the_first_release_is_resumed_even_without_its_last_line_end(tmp_path, name, frozen):
    (tmp_path / name).write_bytes(frozen.encode())
    with ResumableCorpus(tmp_path / name) as corpus:
        corpus.add([generated(ROWS[0]), generated(ROWS[1], valid=False)])
    with ResumableCorpus(tmp_path / name) as corpus:
        assert (corpus.rows, corpus.rejects) == ([Item("Hola.", ["a", "b"], "Antes."), ROWS[0]], [ROWS[1]])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", b"notes"),
        ("a.jsonl", b'{"id": 1'),
        pytest.param("a.jsonl", b'{"id": ' + b"[" * 100_000, id="deeply nested"),
        ("a.csv", b"sentence;keywords;context\n"),
    ],
)
def test_another_file_is_left_as_it_is(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InvalidInputError, match="--out"), ResumableCorpus(tmp_path / name):
        pass
    assert (tmp_path / name).read_bytes() == content


def test_two_builds_cannot_write_one_file(tmp_path):
    with ResumableCorpus(tmp_path / "c.csv"), pytest.raises(ConflictError), ResumableCorpus(tmp_path / "c.csv"):
        pass


@pytest.mark.parametrize(
    "text",
    [
        "item,Ana,Luis,Status\n1.0,7.5,100,checked\n2.0,3.000,,\n",
        "Round one\nItem;Context;Ana;Luis;Notes\n1;Antes.;7,5;100;fine\n\n2;Luego.;3;n/a;\n",
        "Rater\tItem\tScore\nAna\t1\t7.5\nAna\t2\t3\nLuis\t1\t1e2\n",
        "item,Ana,Luis,Media\n1,7.5,100,53.75\n2,3,,3\n",
        "item;evaluador;nota\n1;Ana;7,5\n2;Ana;3\n1;Luis;100\n",
        '{"ratings": {"Ana": {"1": 7.5, "2": 3}, "Luis": {"1": 100}}}',
    ],
)
def test_ratings_are_read_in_each_layout(text):
    assert read_ratings(InputFile("f", text.encode())).ratings == {"Ana": {"1": 7.5, "2": 3}, "Luis": {"1": 100}}


@pytest.mark.parametrize("row", ["2;good", "2;1,000", "2;1.000", "1;8", ";8", "2;3;4"])
def test_a_doubtful_score_is_named_by_its_line(row):
    with pytest.raises(InvalidInputError, match="f, line 3"):
        read_ratings(InputFile("f", f"item;Ana\n1;7\n{row}\n".encode()))


def test_numbered_raters_are_never_read_as_scores():
    with pytest.raises(InvalidInputError, match="'score'"):
        read_ratings(InputFile("f", b"item,rater,points\n1,1,3\n2,2,5\n"))


def test_the_summary_counts_as_the_publication_does():
    assert summarise([ROWS[1], Item("Hola a todos.", ["Hola"], "Entró en casa.")]) == CorpusSummary(
        2, 4, 2, 9, 6, 19, 1.5, 3
    )


def test_the_plot_has_a_mark_for_each_score_and_names_stay_text():
    ratings = normalise({"<b>&\x00": {"1": 1, "2": 5, "3": 3}, "Luis": {"1": 10, "2": 90}, "flat": {"1": 2, "2": 2}})
    root = etree.fromstring(ratings_plot(ratings))
    heights = {mark[0].text: float(mark.get("transform").split()[1][:-1]) for mark in root if len(mark)}
    assert len(heights) == 5
    assert heights["<b>& , item 2: +1.22"] < heights["Luis, item 2: +1.00"] < heights["Luis, item 1: -1.00"]
