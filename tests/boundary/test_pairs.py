import unicodedata

import pytest

from cotext_boundary.pairs import links_of

BILL = "The Senate passed the budget bill on Monday."


def cited(judgement):
    return [evidence for link in links_of(judgement.rules).values() for evidence in link.evidence]


@pytest.mark.parametrize("decision", ["learned", "rules"])
async def test_a_sentence_that_goes_on_continues(judged, decision):
    judgement = await judged(BILL, "However, it still faces a veto.", decision)
    assert judgement.continues
    assert judgement.rules.logical_continuity.linked


@pytest.mark.parametrize("decision", ["learned", "rules"])
async def test_an_unrelated_sentence_does_not_continue_though_another_rule_links(judged, decision):
    judgement = await judged(BILL, "Penguins hunted krill under the Antarctic ice.", decision)
    assert judgement.rules.tense_aspect.linked
    assert not judgement.rules.logical_continuity.linked
    assert not judgement.continues


async def test_by_the_published_logic_bert_alone_is_not_enough(judged):
    judgement = await judged("Good evening, everyone.", "Please take your seats.", "rules")
    assert [name for name, link in links_of(judgement.rules).items() if link.linked] == ["logical_continuity"]
    assert not judgement.continues


@pytest.mark.parametrize(("first", "second"), [("", BILL), (BILL, " \n"), (BILL, "[Applause]")])
async def test_a_sentence_with_no_speech_continues_nothing(judged, first, second):
    judgement = await judged(first, second)
    assert (judgement.continues, cited(judgement)) == (False, [])


async def test_evidence_points_into_the_sentences_as_sent(judged):
    first = unicodedata.normalize("NFD", "  🎉👩‍👩‍👧 The café\r\n  reopened [applause] in Málaga.")
    second = unicodedata.normalize("NFD", "THE MAYOR: However, the café lost its\u00a0chef.")
    evidence = cited(await judged(first, second))
    assert {"However", unicodedata.normalize("NFD", "café")} <= {each.text for each in evidence}
    assert all({"first": first, "second": second}[e.sentence][e.start : e.end] == e.text for e in evidence)


async def test_line_ends_and_curly_quotes_do_not_change_the_rules(judged):
    plain = await judged("We've built the new roads.", "They're safe, and it's clear that drivers agree.")
    typed = await judged("We’ve built\r\nthe new  roads.", "They’re safe, and it’s\nclear that drivers agree.")
    assert typed.probability == pytest.approx(plain.probability, abs=0.02)
    assert [k.linked for k in links_of(typed.rules).values()] == [k.linked for k in links_of(plain.rules).values()]


async def test_a_very_long_sentence_is_read_next_to_the_gap(judged):
    first = "The delegates argued about the rules, " * 90 + "and at last Maria signed the treaty."
    judgement = await judged(first, "The treaty pleased her.")
    treaty = judgement.rules.semantic_chain.evidence[0]
    assert judgement.windowed
    assert (treaty.start, treaty.end) == (len(first) - len("treaty."), len(first) - 1)


async def test_users_words_do_not_stay_in_the_parser(detector, judged):
    await judged("The zorblatts quuxed.", "Zorblatts are confidential.")
    assert "zorblatts" not in detector.analyser.parser._nlp.vocab.strings
