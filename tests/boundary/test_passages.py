import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.boundary import Judgement, PassagesRequest, Topic
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext_boundary.passages.extension import Extension
from cotext_boundary.passages.matching import TopicMatcher
from cotext_boundary.transcript import Excerpt
from tests.boundary.texts import BREAD, PLANETS, TAXES

TEXT = " ".join([*BREAD[-2:], *TAXES, *PLANETS[:2]])


def roles(text, passage):
    return [(sentence.role, text[sentence.start : sentence.end]) for sentence in passage.sentences]


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("war", "The War ended, and the warm award went toward wars.", ["War", "wars"]),
        ("health care", "Health-care costs and health\r\ncare. Not health, care.", ["Health-care", "health\r\ncare"]),
        ("WHO", "Who said that the WHO's report is late?", ["WHO"]),
        ("U.N.", "The U.N. met. Un moment.", ["U.N."]),
        ("C++", "C and C++ differ.", ["C++"]),
        ("a.*", "a.* is not a pattern, and abc is no match.", ["a.*"]),
        ("women's rights", "Women’s rights matter.", ["Women’s rights"]),
        ("café", unicodedata.normalize("NFD", "A café, not a cafe."), [unicodedata.normalize("NFD", "café")]),
        ("Medicare", "MEDICARE: It covers the old [Medicare Part A].", ["MEDICARE", "Medicare"]),
        ("veto", "Both vetoes stood.", ["vetoes"]),
        ("economy", "ECONOMY REPORTER: Economies grow [economy].", ["Economies"]),
    ],
)
def test_topics_match_as_whole_words_of_the_speech(phrase, text, found):
    mentions = TopicMatcher([Topic("topic", (phrase,))]).find(*Excerpt.of_sentences([text]))
    assert [text[mention.start : mention.end] for mention in mentions] == found


def test_the_longest_phrase_wins():
    mentions = TopicMatcher([Topic("health"), Topic("health care")]).find(
        *Excerpt.of_sentences(["Health care is dear."])
    )
    assert [mention.topic for mention in mentions] == ["health care"]


async def test_too_many_mentions_are_refused(detector):
    with pytest.raises(TooLargeError, match="100,000 times"):
        await detector.passages(PassagesRequest("tax " * 2000, [Topic(f"topic {n}", ("tax",)) for n in range(500)]))


def test_an_empty_alias_is_refused_by_its_topics_index():
    with pytest.raises(InvalidInputError, match=r"topics\[1\]"):
        TopicMatcher([Topic("tax"), Topic("war", (" ",))])


async def test_a_root_is_extended_both_ways_between_two_outside_sentences(detector):
    [passage] = await detector.passages(PassagesRequest(TEXT, [Topic("business", ("corporation",))]))
    expected = ["outside", "inside", "inside", "root", "inside", "inside", "outside"]
    assert roles(TEXT, passage) == list(zip(expected, [BREAD[-1], *TAXES, PLANETS[0]], strict=True))
    assert (passage.topic, TEXT[passage.match.start : passage.match.end]) == ("business", "corporations")
    assert [link.continues for link in passage.links] == [False, True, True, True, True, False]


async def test_overlapping_hits_of_the_default_topics_are_one_passage(detector):
    [passage] = await detector.passages(PassagesRequest(TEXT))
    assert passage.topic == "taxes"
    assert {mention.topic for mention in passage.mentions} == {"taxes", "middle class", "debt and deficit"}


async def test_labels_and_notes_are_never_sentences_and_a_passage_has_one_speaker(detector):
    text = f"MS. DIAZ: {TAXES[0]} [Applause]\n{TAXES[1]}\n\n(Laughter.)\n\nMR. LEE:\n{TAXES[2]}"
    [passage] = await detector.passages(PassagesRequest(text, [Topic("reform")]))
    assert roles(text, passage) == [("root", TAXES[0]), ("inside", TAXES[1]), ("outside", TAXES[2])]


@pytest.mark.parametrize("text", ["", "[Applause]", " ".join(BREAD)])
async def test_a_text_with_no_mention_has_no_passage(detector, text):
    assert await detector.passages(PassagesRequest(text)) == []


@given(st.lists(st.tuples(st.booleans(), st.floats(0, 1)), min_size=1, max_size=25), st.integers(1, 7))
async def test_passages_hold_every_root_and_run_only_over_links(sentences, longest):
    async def judge(gaps):
        return [Judgement(sentences[gap][1] >= 0.5, sentences[gap][1], rules=None) for gap in gaps]

    roots = [index for index, (is_root, _) in enumerate(sentences) if is_root]
    extension = Extension(len(sentences), set(), longest, judge)
    passages = await extension.passages(roots)
    inside = [index for passage in passages for index in passage]
    assert inside == sorted(set(inside))
    assert set(roots) <= set(inside)
    for passage in passages:
        assert len(passage) <= longest
        assert all(sentences[gap][1] >= 0.5 for gap in passage[1:])
        assert {passage.start, passage.stop} - {0, len(sentences)} <= set(extension.links)
