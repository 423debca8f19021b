import pytest

from cotext_boundary.rules.transition_marker import transition_marker

FIRST = "The plan is ready."


@pytest.mark.parametrize(
    ("second", "marker", "kind"),
    [
        ("Furthermore, the banks agree.", "Furthermore", "additive"),
        ("The banks also agree.", "also", "additive"),
        ("The banks agree, too.", "too", "additive"),
        ("But the banks object.", "But", "adversative"),
        ("The banks, however, object.", "however", "adversative"),
        ("On the other hand, the banks object.", "On the other hand", "adversative"),
        ("Despite these efforts, the banks object.", "Despite", "adversative"),
        ("As a result, work starts in May.", "As a result", "causal"),
        ("We therefore start in May.", "therefore", "causal"),
        ("Because we worked all night.", "Because", "causal"),
        ("Then the council votes.", "Then", "temporal"),
        ("After that, the council votes.", "After", "temporal"),
        ('"Meanwhile, the council waits."', "Meanwhile", "temporal"),
        ("For example, the bridge gets a new deck.", "For example", "exemplification"),
        ("In conclusion, we can start.", "In conclusion", "summarization"),
        ("Overall, we are pleased.", "Overall", "summarization"),
    ],
)
async def test_a_marker_in_linking_position_links(parsed, second, marker, kind):
    link = transition_marker(*await parsed(FIRST, second))
    assert link.linked
    assert [(evidence.text, evidence.role) for evidence in link.evidence] == [(marker, kind)]


@pytest.mark.parametrize(
    "second",
    [
        "Bread and butter cost more.",
        "The town is small but rich.",
        "However hard we try, prices rise.",
        "However you vote, prices rise.",
        "Before this year ends, prices will rise.",
        "So many people came to the meeting.",
        "Because prices rose, sales fell.",
        "After the war, the town grew.",
        "If prices rise, then sales fall.",
        "Overall spending fell in May.",
        "First responders need radios.",
        "The price is too high.",
        "That is a good idea.",
        "In addition to bread, the shop sells milk.",
        "Next year the school opens.",
        "The council has not voted yet.",
    ],
)
async def test_a_marker_that_works_inside_its_sentence_does_not_link(parsed, second):
    assert not transition_marker(*await parsed(FIRST, second)).linked


async def test_a_marker_in_the_first_sentence_does_not_link_it_to_the_second(parsed):
    assert not transition_marker(*await parsed("However, the plan is ready.", "Prices rose.")).linked
