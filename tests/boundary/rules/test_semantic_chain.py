import pytest

from cotext_boundary.rules.semantic_chain import semantic_chain


@pytest.mark.parametrize(
    ("first", "second", "words", "role"),
    [
        ("Our children need better books.", "Every child can learn.", ["children", "child"], "same noun"),
        ("The tax is unfair.", "Nobody likes to pay taxes.", ["tax", "taxes"], "same noun"),
        ("We must invest now.", "The investment will pay off.", ["invest", "investment"], "same stem"),
        ("Judges decide.", "The decision stands.", ["decide", "decision"], "same stem"),
        ("The doctor arrived late.", "A physician must be punctual.", ["doctor", "physician"], "related noun"),
    ],
)
async def test_sentences_that_name_the_same_thing_link(parsed, first, second, words, role):
    link = semantic_chain(*await parsed(first, second))
    assert link.linked
    assert [(evidence.text, evidence.role) for evidence in link.evidence] == [(word, role) for word in words]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The harvest was poor.", "Computers keep getting cheaper."),
        ("We want peace.", "We want lunch."),
        ("One thing worries the farmers.", "The best thing is the music."),
        ("Paris is beautiful.", "London is expensive."),
        ("The trains depart at noon.", "Her department hired a lawyer."),
    ],
)
async def test_shared_verbs_empty_nouns_and_lookalikes_do_not_link(parsed, first, second):
    assert not semantic_chain(*await parsed(first, second)).linked
