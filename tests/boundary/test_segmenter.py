import shutil
import unicodedata
from itertools import islice, pairwise

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.api.boundary import SegmentsRequest
from cotext.api.errors import SetupError
from cotext.files.inputs import InputFile
from cotext.inference.loading import ModelLoader
from cotext.inference.store import ModelSpec
from cotext_boundary.formats.sections import Level, read_labelled_texts, uncompressed
from cotext_boundary.segmenter.decoding import paragraph_cuts, topic_cuts
from cotext_boundary.segmenter.features import Window, feed_of
from cotext_boundary.segmenter.model import Segmenter
from cotext_boundary.segmenter.vocabulary import Vocabulary
from cotext_boundary.service import SEGMENTER, SHIPPED_WEIGHTS, BoundarySettings
from cotext_boundary.training.segmenter.network import Network
from tests.boundary.texts import SENTENCES

FOLDER = SHIPPED_WEIGHTS / SEGMENTER
GERMAN = [
    "Der Zug nach Meran fährt jede halbe Stunde vom Bahnhof ab.",
    "Auf der Strecke werden im Herbst die Gleise erneuert.",
    "Dann ersetzen Busse die Züge, und die Fahrgäste brauchen länger.",
    "Die Fahrkarten der Bahn gelten auch in diesen Bussen.",
    "Viele Kinder erkranken im Winter an Grippe und bekommen hohes Fieber.",
    "Die Ärzte raten deshalb zu einer Impfung.",
    "Im Krankenhaus werden nur Patienten mit schweren Symptomen behandelt.",
    "Medikamente gegen das Virus gibt es in jeder Apotheke.",
    "Das Orchester spielt am Samstag zwei Sinfonien von Mozart.",
    "Der Dirigent hat mit den Musikern lange geprobt.",
    "Nach der Pause singt ein Chor einige Lieder.",
    "Das Konzert endet mit einem Stück für Klavier und Geige.",
]
ITALIAN = [
    "Il treno per Merano parte dalla stazione ogni mezz'ora.",
    "In autunno sulla linea saranno sostituiti i binari.",
    "I treni saranno allora rimpiazzati da autobus, e i passeggeri viaggeranno più a lungo.",
    "I biglietti ferroviari valgono anche su questi autobus.",
    "Molti bambini si ammalano di influenza in inverno e hanno la febbre alta.",
    "I medici consigliano perciò il vaccino.",
    "In ospedale sono curati solo i pazienti con sintomi gravi.",
    "I farmaci contro il virus si trovano in ogni farmacia.",
    "L'orchestra suona sabato due sinfonie di Mozart.",
    "Il direttore ha provato a lungo con i musicisti.",
    "Dopo l'intervallo un coro canta alcune canzoni.",
    "Il concerto si chiude con un brano per pianoforte e violino.",
]


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.load(FOLDER)


@pytest.mark.parametrize("sentences", [GERMAN, ITALIAN], ids=["de", "it"])
async def test_german_and_italian_topics_start_where_the_subject_changes(splitter, sentences):
    assert (await splitter.segments(SegmentsRequest(" ".join(sentences)))).boundaries == [4, 8]


async def test_each_finer_granularity_cuts_papers_more_often(splitter, data):
    file = uncompressed(InputFile.read(data / "sections" / "plos_dev.jsonl.xz"))
    papers = [paper.sentences for paper in islice(read_labelled_texts(file, Level.SECTION), 5)]

    async def count(granularity):
        responses = [await splitter.segments(SegmentsRequest(None, paper, granularity)) for paper in papers]
        return sum(len(response.segments) for response in responses)

    assert await count("topic") < await count("subtopic") < await count("paragraph")


def test_a_word_is_read_the_same_however_it_is_typed(vocabulary):
    words = ["Straße", "STRASSE", "città", unicodedata.normalize("NFD", "città"), "ﬁeld", "field"]
    numbers = vocabulary.tokenize(words).table[:, 0]
    assert (numbers[::2] == numbers[1::2]).all()
    assert numbers.all()


def test_an_unlisted_compound_gets_the_vector_of_a_part(vocabulary):
    [compound, part] = vocabulary.tokenize(["Zwergkrankenhaus", "Krankenhaus"]).table[:, 0]
    assert compound == part


@settings(max_examples=40)
@given(st.lists(st.text(max_size=30) | st.sampled_from(SENTENCES), min_size=1, max_size=8), st.booleans())
async def test_any_sentences_get_finite_log_odds(detector, sentences, has_layout):
    breaks = [len(sentence) % 2 == 0 for sentence in sentences] if has_layout else None
    log_odds = await detector.scorer.segmenter.log_odds(sentences, breaks)
    assert log_odds.shape == (len(sentences), 3)
    assert np.isfinite(log_odds).all()


async def test_the_windows_of_a_long_text_join_without_a_seam(splitter):
    sentences = (SENTENCES + GERMAN + ITALIAN[4:8]) * 45
    starts = [round_start + at for round_start in range(0, len(sentences), 31) for at in (0, 5, 10, 15, 19, 23, 27)]
    log_odds = await splitter.detector.scorer.segmenter.log_odds(sentences, None)
    is_start = np.isin(np.arange(len(sentences)), starts)
    assert len(log_odds) == len(sentences)
    # A row out of place would put the high scores beside the changes of subject.
    for part in np.array_split(np.arange(1, len(sentences)), 10):
        assert log_odds[part][is_start[part], 0].mean() > log_odds[part][~is_start[part], 0].mean() + 1


async def test_the_served_graph_is_the_network_that_tuning_starts_from(detector, vocabulary):
    network = Network(vocabulary.vectors.codes.shape[1]).eval()
    network.load(FOLDER)
    feed = feed_of([Window(vocabulary.tokenize(SENTENCES), None)], vocabulary.vectors)
    expected = network({name: torch.from_numpy(array) for name, array in feed.items()})[0][0, :, :3].detach()
    np.testing.assert_allclose(await detector.scorer.segmenter.log_odds(SENTENCES, None), expected, atol=1e-3)


async def test_a_segmenter_that_lacks_a_file_is_refused(tmp_path):
    shutil.copy(FOLDER / "words.txt", tmp_path)
    async with ModelLoader(BoundarySettings()) as models:
        with pytest.raises(SetupError, match=r"network\.onnx.*Copy the whole folder"):
            await models.load(Segmenter, ModelSpec(str(tmp_path), "segments"))


def test_a_boundary_that_could_be_at_either_of_two_gaps_gets_one_cut():
    probabilities = np.full(20, 0.01)
    probabilities[[9, 10]] = 0.45, 0.55
    assert topic_cuts(probabilities) == [10]


def test_a_doubtful_boundary_gets_no_cut():
    probabilities = np.full(20, 0.01)
    probabilities[10] = 0.2
    assert topic_cuts(probabilities) == []


@given(st.lists(st.integers(3, 9), min_size=1, max_size=12))
def test_sure_boundaries_are_the_cuts(lengths):
    *starts, count = np.cumsum(lengths).tolist()
    probabilities = np.isin(np.arange(count), starts).astype(float)
    assert topic_cuts(probabilities) == paragraph_cuts(probabilities) == starts


@given(st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_cuts_lie_in_order_inside_the_text(probabilities):
    edges = [0, *topic_cuts(np.array(probabilities)), len(probabilities)]
    assert all(start < stop for start, stop in pairwise(edges))
