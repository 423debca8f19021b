import pytest

from cotext_boundary.rules.tense_aspect import tense_aspect


@pytest.mark.parametrize(
    ("first", "second", "form"),
    [
        ("She opened the door.", "The letter was written in haste.", "past simple"),
        ("We have built roads.", "They've opened schools.", "present perfect"),
        ("He's gone.", "It's been done.", "present perfect"),
        ("He'd taken the car.", "They had won.", "past perfect"),
        ("Prices are rising.", "We are working on it.", "present progressive"),
        ("We will win.", "They are going to lose.", "future simple"),
        ("He had been waiting for hours.", "She had been driving all night.", "past perfect progressive"),
        ("I believe that he left.", "Time flies.", "present simple"),
    ],
)
async def test_the_same_tense_and_aspect_link(parsed, first, second, form):
    link = tense_aspect(*await parsed(first, second))
    assert link.linked
    assert [evidence.role for evidence in link.evidence] == [form, form]


@pytest.mark.parametrize(
    ("first", "second", "score"),
    [
        ("She opened the door.", "We will win.", 0),
        ("We build roads.", "We have built roads.", 0.5),
        ("Good evening.", "A fine day.", 0),
    ],
)
async def test_a_change_or_no_verb_does_not_link(parsed, first, second, score):
    link = tense_aspect(*await parsed(first, second))
    assert (link.linked, link.score) == (False, score)
