from pathlib import Path

import pytest

from cotext.api.errors import InvalidInputError
from cotext_concreteness.evaluation.examples import encode
from cotext_concreteness.evaluation.reports import head_scores
from cotext_concreteness.rating.rater import RatingModel
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.training.calibration import Calibrator
from cotext_concreteness.training.norms import WordNorm
from cotext_concreteness.training.recipes import adapt, calibrate_on_trial
from cotext_concreteness.training.senses import rate_senses
from cotext_concreteness.training.sources import Sources, read_sense_pairs
from cotext_concreteness.training.wordnet import WordNet

WORDNET = Path("/usr/share/wordnet")
USES = [use for use in read_sense_pairs() if use.language == "it"]


@pytest.fixture(scope="module")
async def model():
    async with RatingModel.open(ConcretenessSettings.load()) as model:
        yield model.encoder, model.head


@pytest.fixture(scope="module")
def sources(data):
    if not WORDNET.is_dir():
        pytest.skip("Debian's wordnet-base is not installed")
    return Sources(data / "concreteness", WORDNET)


async def test_the_trial_items_cross_validate_above_their_targets(model, sources):
    encoder, head = model
    calibrator, reports = await calibrate_on_trial(encoder, head.probes, sources)
    for report, least in zip(reports, (0.85, 0.84), strict=True):
        scores = report.systems["cotext"]
        assert scores.subsets["all"].spearman.value >= least
        assert scores.subsets["all"].rmse.value <= 0.85
        assert scores.sense_pairs.share.value >= 0.9
    assert calibrator.fit()["en"] == pytest.approx(head.calibrations["en"], abs=0.02)


def test_the_words_that_are_measured_on_are_held_out_in_every_form(sources):
    assert all(map(sources.is_held_out, ["field", "fields", "children", "campo", "bridge"]))


def test_wordnet_is_read_as_its_own_browser_shows_it(sources):
    dog = next(iter(sources.wordnet.senses["dog"]))
    assert dog.lemmas == ["dog", "domestic dog", "Canis familiaris"]
    assert dog.examples == ["the dog barked all night"]
    assert sources.wordnet.senses["dog"][dog] == 42


def test_a_word_s_senses_get_the_ratings_of_their_kin(tmp_path):
    kinds = {1: ("06", "tool"), 2: ("09", "idea")}
    words = [("hammer", 1), ("spade", 1), ("key", 1), ("notion", 2), ("belief", 2), ("key", 2)]
    lines = [f"{offset} {file} n 01 {name} 0 000 | -" for offset, (file, name) in kinds.items()]
    lines += [
        f"{at} {kinds[kind][0]} n 01 {word} 0 001 @ {kind} n 0000 | -" for at, (word, kind) in enumerate(words, 3)
    ]
    index = ["hammer n 1 3", "spade n 1 4", "key n 2 5 8", "notion n 1 6", "belief n 1 7"]
    for name in ("data.verb", "data.adj", "data.adv", "index.verb", "index.adj", "index.adv", "cntlist.rev"):
        (tmp_path / name).touch()
    (tmp_path / "data.noun").write_text("\n".join(lines))
    (tmp_path / "index.noun").write_text("\n".join(index))

    wordnet = WordNet(tmp_path)
    ratings = rate_senses(
        wordnet, [WordNorm("hammer", 7), WordNorm("spade", 6.5), WordNorm("notion", 2), WordNorm("belief", 1.5)]
    )
    tool, idea = (ratings[sense] for sense in wordnet.senses["key"])
    assert tool > 5 > 3 > idea


async def test_cross_validation_never_sees_the_lemma_that_it_scores(model):
    encoder, head = model
    rated = await encode(encoder, USES)
    flipped = [each._replace(example=each.example._replace(rating=8 - each.example.rating)) for each in rated[:2]]
    first, second = (Calibrator(head.probes, rows).cross_validate() for rows in (rated, flipped + rated[2:]))
    assert second[:2] == pytest.approx(first[:2])
    assert second[2:] != pytest.approx(first[2:], abs=0.01)


async def test_own_ratings_move_their_language_and_no_other(model):
    encoder, head = model
    strict = [use._replace(rating=3 if use.rating > 4 else 1.5) for use in USES]
    adapted = (await adapt(encoder, head, strict)).head
    assert head_scores(adapted, await encode(encoder, strict)) == pytest.approx([use.rating for use in strict], abs=1.2)
    assert (adapted.calibrations["en"] == head.calibrations["en"]).all()


async def test_too_few_words_to_measure_a_head_are_refused(model):
    with pytest.raises(InvalidInputError, match="3 different words"):
        await adapt(*model, USES[:6])
