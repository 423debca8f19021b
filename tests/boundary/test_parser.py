import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from cotext.inference.store import ModelStore
from cotext_boundary.parser_products import use_onnx_runtime
from cotext_boundary.service import BoundarySettings

SENTENCES = [
    "Mrs. Okafor saw the geese in Ohio on Tuesday, and she ain't gonna forget them.",
    "The saw was left in the leaves when he leaves.",
    "There are better ways.",
    "Yes",
]


@pytest.fixture(scope="module")
def folder():
    settings = BoundarySettings()
    return ModelStore(settings.models_dir).open(settings.pipeline_spec).path


@pytest.fixture(scope="module")
def on_onnx_runtime(folder):
    nlp = spacy.load(folder, enable=["tok2vec"])
    use_onnx_runtime(nlp, folder)
    return nlp


async def test_words_get_the_labels_of_plain_spacy_also_when_their_lemmas_are_remembered(detector, folder):
    nlp = spacy.load(folder)
    for text in SENTENCES * 2:
        [sentence] = (await detector.analyser.parser.parse([text])).values()
        words = [word.text for word in sentence.words]
        expected = nlp(Doc(nlp.vocab, words, sent_starts=[at == 0 for at in range(len(words))]))
        assert [(w.lemma, w.pos, w.tag, w.dep, w.head.index, w.entity) for w in sentence.words] == [
            (t.lemma_.lower(), t.pos_, t.tag_, t.dep_, t.head.i, t.ent_type_) for t in expected
        ]


async def test_a_word_that_the_pipeline_does_not_know_is_not_remembered(detector):
    parser = detector.analyser.parser
    await parser.parse(["Zxqvortlebs"])
    assert not any("zxqvortleb" in lemma.lower() for lemma in parser._lemmas.values())


@settings(max_examples=15)
@given(st.lists(st.sampled_from(SENTENCES), min_size=2, max_size=9))
def test_a_sentence_is_encoded_to_the_same_bits_alone_and_in_any_batch(on_onnx_runtime, batch):
    for text, doc in zip(batch, on_onnx_runtime.pipe(batch), strict=True):
        np.testing.assert_array_equal(on_onnx_runtime(text).tensor, doc.tensor)
