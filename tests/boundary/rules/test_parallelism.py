import pytest

from cotext_boundary.rules.parallelism import parallelism


@pytest.mark.parametrize(
    ("first", "second", "role"),
    [
        ("We will repair the roads.", "And we will open schools where none stand today.", "same opening"),
        ("Good schools belong to the people.", "In the end all power returns to the people.", "same ending"),
        ("To err is human.", "To forgive is divine.", "same structure"),
        ("I came.", "I saw.", "same structure"),
        ("Farmers grow wheat in the valley.", "Miners dig coal in the hills.", "same structure"),
    ],
)
async def test_sentences_built_alike_link(parsed, first, second, role):
    link = parallelism(*await parsed(first, second))
    assert link.linked
    assert [(e.sentence, e.role) for e in link.evidence] == [("first", role), ("second", role)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Farmers grow wheat in the valley.", "Why, after all that was promised, has nothing changed?"),
        ("The government fell.", "The government that followed was weaker than anyone had feared."),
        ("The United States is large.", "The United States signed a treaty with Spain in that year."),
        ("Thanks.", "Goodbye."),
    ],
)
async def test_sentences_built_differently_do_not_link(parsed, first, second):
    assert not parallelism(*await parsed(first, second)).linked
