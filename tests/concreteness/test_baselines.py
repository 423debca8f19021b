"""The other systems of CONcreTEXT. The norms and the ratings here are model-labelled."""

import json
from statistics import fmean

import numpy as np
import pytest
from click.testing import CliRunner

from cotext.api.concreteness import TargetItem
from cotext.api.errors import InvalidInputError
from cotext.cli.main import main
from cotext.files.inputs import InputFile
from cotext_concreteness.evaluation.agreement import ScoredItem, lead
from cotext_concreteness.evaluation.baselines.lexicon import Lexicon
from cotext_concreteness.evaluation.baselines.non_capisco import non_capisco
from cotext_concreteness.evaluation.baselines.organisers import baseline_one, baseline_two
from cotext_concreteness.evaluation.baselines.task import Fold, Task
from cotext_concreteness.evaluation.comparison import SYSTEMS
from cotext_concreteness.evaluation.examples import RatedExample
from cotext_concreteness.formats.norms import read_norms
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.words import contexts
from cotext_concreteness.words.targets import locate

CONCRETE = "dog apple table hammer river bread house stone chair bottle horse window".split()
ABSTRACT = "freedom idea hope justice truth theory belief luck purpose virtue doubt reason".split()
RATINGS = dict.fromkeys(CONCRETE, 5) | dict.fromkeys(ABSTRACT, 1) | {"the": 2}
NORMS = "Word\tConc.M\n" + "".join(f"{word}\t{rating}\n" for word, rating in RATINGS.items())


@pytest.fixture(scope="module")
async def lexicon():
    settings = ConcretenessSettings.load()
    async with WordEncoder(settings.encoder_spec, settings) as encoder:
        yield Lexicon(encoder, [read_norms(InputFile("norms.tsv", NORMS.encode()))])


def example(text, lemma, rating=4, language="en"):
    span = locate(TargetItem(text, target=lemma), language)
    return RatedExample(language, contexts.around(text, span, language), lemma, "N", rating)


def task_of(lexicon, *examples):
    """The last example is scored, and the others are fitted on."""
    split = Fold(np.arange(len(examples) - 1), np.array([len(examples) - 1]))
    return Task(examples, [split], lexicon, [], ConcretenessSettings.load())


async def test_baseline_one_rates_an_unlisted_word_as_the_nearest_and_baseline_two_drops_it(lexicon):
    task = task_of(lexicon, example("The dogs and the puppy of freedom.", "freedom"))
    assert await baseline_one(task) == pytest.approx([fmean([7, 7, 1])])
    assert await baseline_two(task) == pytest.approx([fmean([2.5, 7, 2.5, 1])])


async def test_english_norms_rate_italian_words_through_their_nearest(lexicon):
    ratings = await lexicon.ratings(["cavallo", "bottiglia", "libertà", "teoria"], "it")
    assert ratings == {"cavallo": 7, "bottiglia": 7, "libertà": 1, "teoria": 1}


async def test_non_capisco_finds_the_weights_of_target_and_sentence_without_the_scored_rating(lexicon):
    # Each fitted rating is three quarters the target's norm and a quarter the sentence's mean.
    fitted = [("A dog, a table.", "dog", 7), ("A dog, an idea.", "dog", 6.25), ("Hope, luck.", "hope", 1)]
    task = task_of(lexicon, *(example(*each) for each in fitted), example("Truth, a stone.", "truth", 7))
    assert (await non_capisco(task))[-1] == pytest.approx(0.75 * 1 + 0.25 * 4)


def test_a_lead_is_measured_on_the_same_resamples():
    ours = [ScoredItem(f"word {n}", "N", n, n + 3 * (n % 3)) for n in range(20)]
    same, reverse = lead(ours, ours), lead(ours, [item._replace(score=-item.rating) for item in ours])
    assert (same.value, same.low, same.high) == (0, 0, 0)
    assert 1.5 < reverse.low < reverse.value < reverse.high < 2


@pytest.mark.parametrize(
    "content",
    [
        "Our norms\n\n" + NORMS.upper().replace("\t", ";").replace("5\n", "5,0\n"),
        NORMS.replace("Conc.M", "concreteness").replace("\n", "00\n").replace("concreteness00", "concreteness"),
        NORMS + NORMS + "cat\tNA\n",
        NORMS.replace("dog\t5", "dog (animal)\t5.5\ndog (follow)\t4.5"),
    ],
    ids=["spreadsheet", "another scale", "joined", "senses"],
)
def test_norms_read_alike_however_they_are_saved(content):
    language, ratings = read_norms(InputFile("norms", content.encode()))
    assert language == "en"
    assert ratings == pytest.approx(dict.fromkeys(CONCRETE, 7) | dict.fromkeys(ABSTRACT, 1) | {"the": 2.5})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (NORMS.replace("Conc.M", "Valence"), "has no column 'concreteness'"),
        (NORMS.replace("dog\t5", "dog\thigh"), "line 2: the rating is 'high'"),
        (NORMS.replace("\t", ",").replace("dog,5", "dog,4,5"), "line 2: the row has more cells"),
        (NORMS + "Total\t74\n", "'total' has 74, far off"),
        (NORMS + "cat\t-99\n", "'cat' has -99, far off"),
        ("word,rating\ndog,5\n", "at least 20 words"),
        (NORMS.replace("\n", "\nqz")[:-2], "in none of en, it"),
    ],
)
def test_faulty_norms_are_named(content, message):
    with pytest.raises(InvalidInputError, match=message):
        read_norms(InputFile("norms", content.encode()))


@pytest.mark.parametrize(
    ("name", "language", "words"),
    [
        ("GlasgowNorms.csv", "en", ("apple", "idea")),
        ("DellaRosa-2010-417.tsv", "it", ("zucca", "accordo")),
        ("Repetto2023_sensorimotor_dataset.xlsx", "it", ("albero", "abbaglio")),
    ],
)
def test_published_norms_are_read_as_they_come(data, name, language, words):
    norms = read_norms(InputFile.read(data / "concreteness" / name))
    assert norms.language == language
    assert norms.ratings[words[0]] > 6 > 4 > norms.ratings[words[1]]


def test_compare_runs_every_system_on_a_file(tmp_path):
    def table(concrete, abstract):
        rows = [f"{word}\tShe touched the wet {word} beside the table.\t6.5" for word in concrete]
        rows += [f"{word}\tThey argued about the {word} of his theory.\t1.5" for word in abstract]
        return "\n".join(["TARGET\tTEXT\tMEAN", *rows])

    (folder := tmp_path / "concreteness").mkdir()
    (folder / "CONcreTEXT_trial_EN.tsv").write_text(table(CONCRETE[3:9], ABSTRACT[6:]))
    (folder / "CONcreTEXT_trial_IT.tsv").write_text("TARGET\tTEXT\tMEAN\ncane\tIl cane dorme.\t6.8")
    (tmp_path / "items.tsv").write_text(table(CONCRETE[:2], ABSTRACT[:2]))
    (tmp_path / "norms.tsv").write_text(NORMS)
    arguments = [tmp_path / "items.tsv", "--compare", "--norms", tmp_path / "norms.tsv", "--data", tmp_path, "--json"]
    done = CliRunner().invoke(main, ["eval", "concreteness", *map(str, arguments)])
    assert done.exit_code == 0, done.output
    report = json.loads(done.stdout)
    assert list(report["leads"]) == list(SYSTEMS)
    for system in ["cotext", *SYSTEMS]:
        assert report["systems"][system]["subsets"]["all"]["pearson"]["value"] > 0.7, system


def test_compare_asks_for_norms():
    assert "--compare and --norms FILE go together" in CliRunner().invoke(main, "eval concreteness --compare").stderr
