import re
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.api.concreteness import TargetItem
from cotext.api.errors import InvalidInputError
from cotext.runtime import metrics
from cotext_concreteness.training.sources import read_sense_pairs
from cotext_concreteness.words.tokens import spell

FILLER = "The committee met again. It discussed pots, pans and the ethics of taxation. " * 300


async def rate_text(rater, text, language="en"):
    [result] = await rater.rate_texts([rater.read_text(text, language)])
    return result


@pytest.mark.parametrize(
    "texts",
    [
        (
            "In summer, wheat fields are coloured in yellow",
            "Magnetic field attracts iron",
            "Physics is Alice's research field",
        ),
        ("Wheat fields", "magnetic field", "research field"),
    ],
)
async def test_the_task_s_three_fields_come_in_its_order(rate, texts):
    wheat, magnetic, research = await rate("field", *texts)
    assert wheat > magnetic > research
    assert wheat - research >= 2


@pytest.mark.parametrize(
    ("language", "frame", "words"),
    [
        ("en", "In the kitchen, between the oven and the wooden table, she spoke of {}.", "freedom justice hope luck"),
        ("it", "In cucina, tra il forno e il tavolo di legno, parlava di {}.", "libertà giustizia speranza"),
    ],
)
async def test_an_abstract_word_stays_abstract_in_a_kitchen(rate, language, frame, words):
    for word in words.split():
        assert await rate(word, frame.format(word), language=language) < [3]


async def test_scores_reach_both_ends_of_the_scale(rate):
    assert await rate("hammer", "He hit the nail with a hammer.") > [6]
    assert await rate("honour", "It is a matter of honour and virtue.") < [2.5]


@pytest.mark.parametrize("language", ["en", "it"])
async def test_senses_of_words_that_were_not_fitted_on_come_in_order(rate, language):
    uses = [use for use in read_sense_pairs() if use.language == language]
    gaps = []
    for pair in zip(uses[::2], uses[1::2], strict=True):
        concrete, abstract = await rate(
            pair[0].lemma, *(spell(use.context.tokens)[0] for use in pair), language=language
        )
        gaps.append(concrete - abstract)
    assert fmean(gap > 0 for gap in gaps) >= 0.9
    assert fmean(gaps) >= 2


async def test_a_target_s_place_in_a_long_text_does_not_matter(rate):
    sentence = "A sparrow landed on the lowest branch. "
    alone, *placed = await rate("branch", sentence, sentence + FILLER, FILLER + sentence + FILLER, FILLER + sentence)
    assert placed == pytest.approx([alone] * 3, abs=1e-4)


async def test_the_way_a_sentence_is_typed_does_not_change_its_score(rate):
    clean, *typed = await rate(
        "aria",
        "Nella città, l'aria è fredda.",
        "Nella città , l’ aria è fredda .",
        "NELLA CITTÀ, L'ARIA È FREDDA.",
        "Nella  citta\u0300,\u00a0l'**aria**\r\nè fredda.",
        language="it",
    )
    assert typed == pytest.approx([clean] * 3, abs=1e-4)


async def test_a_score_does_not_depend_on_its_batch(rate):
    texts = [f"The key {'to the old ' * count}door is lost." for count in range(12)]
    apart = [score for text in texts for score in await rate("key", text)]
    assert await rate("key", *texts) == pytest.approx(apart, abs=1e-4)


async def test_a_word_of_a_text_scores_as_it_does_as_a_target(rater):
    text = "😀 She locked the door. Education opens many doors."
    result = await rate_text(rater, text)
    targets = [rater.read_target(TargetItem(text, word.start, word.end), "en") for word in result.words]
    scores = [target.score for target in await rater.rate_targets(targets)]
    assert [text[word.start : word.end] for word in result.words] == ["locked", "door", "Education", "opens", "doors"]
    assert [word.score for word in result.words] == pytest.approx(scores, abs=1e-4)
    assert result.mean == pytest.approx(fmean(scores), abs=1e-4)


async def test_all_words_of_a_sentence_share_one_pass(rater):
    def rows():
        samples = metrics.BATCH_SIZE.collect()[0].samples
        return sum(sample.value for sample in samples if sample.name.endswith("_sum"))

    before = rows()
    await rate_text(rater, "The cook sliced ripe tomatoes on a board. Her guests argued about truth and beauty.")
    assert rows() - before == 2


@pytest.mark.parametrize("text", ["", " \n", "And so it is.", "42 — ?!"])
async def test_a_text_without_content_words_has_no_mean(rater, text):
    result = await rate_text(rater, text)
    assert (result.mean, result.words) == (None, [])


@settings(max_examples=40)
@given(text=st.text(max_size=40))
async def test_any_text_gets_scores_within_the_scale(rater, text):
    result = await rate_text(rater, text)
    assert all(1 <= word.score <= 7 and re.match(r"\w", text[word.start : word.end]) for word in result.words)


def test_a_language_that_was_not_measured_is_refused_by_name(rater):
    assert rater.text_languages.named("it-CH") == "it"
    with pytest.raises(InvalidInputError, match=r'"de" is not served\. Send one of: en, it'):
        rater.languages.named("de")


async def rate_words(rater, *words):
    return await rater.rate_words([rater.read_word(word, "en") for word in words])


async def test_a_listed_word_s_score_depends_on_nothing_else(rater):
    [alone] = await rate_words(rater, "justice")
    *_, among, capitals = await rate_words(rater, "apple", "hammer", "justice", " JUSTICE. ")
    assert [among.score, capitals.score] == pytest.approx([alone.score] * 2, abs=1e-4)


async def test_brackets_choose_a_listed_word_s_sense(rater):
    wheat, research = await rate_words(rater, "field (wheat)", "field (research)")
    assert (wheat.score > research.score + 1, wheat.known) == (True, True)


@settings(max_examples=40)
@given(word=st.text(min_size=1, max_size=12).filter(str.strip))
async def test_any_string_gets_a_score_or_is_no_word(rater, word):
    [result] = await rate_words(rater, word)
    assert result.known is False if result.score is None else 1 <= result.score <= 7


def test_a_sentence_is_no_listed_word(rater):
    with pytest.raises(InvalidInputError, match="no word, nor a phrase"):
        rater.read_word("one two three four five six seven eight nine", "en")
