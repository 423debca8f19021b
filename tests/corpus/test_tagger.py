from pathlib import Path

import pytest
from click.testing import CliRunner

from cotext.api.errors import InvalidInputError, SetupError
from cotext.files.inputs import InputFile
from cotext_corpus.commands.train import train
from cotext_corpus.evaluation.scores import score_tagger
from cotext_corpus.formats.treebank import read_treebank
from cotext_corpus.tagging.tagger import WEIGHTS, load_tagger

FROZEN = Path(__file__).parent / "tagger_v1"


def conllu(*sentences):
    rows = ([word.split("/") for word in sentence.split()] for sentence in sentences)
    return "".join(
        "".join(f"{i}\t{form}\t_\t{tag}\t_\t_\t0\t_\t_\t_\n" for i, (form, tag) in enumerate(row, 1)) + "\n"
        for row in rows
    )


TREEBANK = conllu(
    "El/DET perro/NOUN ladró/VERB",
    "La/DET niña/NOUN cantó/VERB",
    "Llegó/VERB el/DET tren/NOUN",
    "Salió/VERB un/DET gato/NOUN",
)


def test_nouns_and_verbs_reach_an_f1_of_090_on_the_treebanks_test_file(tagger, data):
    file = data / "corpus" / "ud_spanish_gsd" / "es_gsd-ud-test.conllu"
    scores = score_tagger(tagger, read_treebank(InputFile.read(file)))
    assert {score.name for score in scores if score.f1.value >= 0.9} == {"NOUN", "VERB"}


def test_a_token_of_several_words_has_the_tag_of_the_first():
    text = "# s1\r\n1-2\tDame\t_\t_\r\n1\tDa\t_\tVERB\r\n2\tme\t_\tPRON\r\n2.1\tx\t_\tX\r\n3\tpan\t_\tNOUN\r\n"
    sentences = read_treebank(InputFile("t", (text + "\r\n" + TREEBANK).encode()))
    assert sentences[0] == (["Dame", "pan"], ["VERB", "NOUN"])
    assert len(sentences) == 5


def test_a_file_that_is_no_treebank_is_named():
    with pytest.raises(InvalidInputError, match=r"t, line 1"):
        read_treebank(InputFile("t", b"Hola."))


def test_a_fitted_tagger_is_served_from_its_folder(tmp_path):
    (tmp_path / "own.conllu").write_text(TREEBANK)
    result = CliRunner().invoke(train, [str(tmp_path / "own.conllu"), "--out", str(tmp_path / "out")])
    assert result.exit_code == 0, result.output
    assert "12 tokens" in (tmp_path / "out" / "tagger.card.md").read_text()
    assert [tags[0] for tags in load_tagger(str(tmp_path / "out")).tag(["El", "gato", "saltó"])] == [
        "DET",
        "NOUN",
        "VERB",
    ]


def test_a_tagger_of_the_first_format_still_tags():
    assert [tags[0] for tags in load_tagger(str(FROZEN)).tag(["El", "gato", "saltó"])] == ["DET", "NOUN", "VERB"]


def test_a_damaged_tagger_says_what_to_do(tmp_path):
    (tmp_path / WEIGHTS).write_bytes((FROZEN / WEIGHTS).read_bytes()[:100])
    with pytest.raises(SetupError, match="cotext train corpus"):
        load_tagger(str(tmp_path))


def test_a_named_spacy_pipeline_is_used_if_it_tags_spanish(tmp_path):
    import spacy

    nlp = spacy.blank("es")
    nlp.to_disk(tmp_path / "blank")
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": {"IN": ["casa", "de"]}}]], {"POS": "NOUN"})
    nlp.to_disk(tmp_path / "ruled")
    assert load_tagger(str(tmp_path / "ruled")).tag(["de", "ti"]) == [["NOUN"], ["X"]]
    for name in ("blank", "absent"):
        with pytest.raises(SetupError, match="COTEXT_CORPUS_TAGGER"):
            load_tagger(str(tmp_path / name))
