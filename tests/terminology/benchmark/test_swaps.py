import pytest

from cotext_terminology.evaluation.benchmark.swaps import Marked, swap
from cotext_terminology.termbase import GERMAN, Term


def swapped(sentence, old, new):
    before, term, after = sentence.replace("]", "[").split("[")
    marked = Marked(before + term + after, len(before), len(before + term))
    result = swap(marked, Term(old, GERMAN), Term(new, GERMAN))
    return result and f"{result.text[: result.start]}[{result.term}]{result.text[result.end :]}"


@pytest.mark.parametrize(
    ("sentence", "old", "new", "expected"),
    [
        ("Die [Landesregierung] tagt.", "Landesregierung", "Regierungsrat", "Der [Regierungsrat] tagt."),
        ("Er gehört zur [Landesregierung].", "Landesregierung", "Regierungsrat", "Er gehört zum [Regierungsrat]."),
        ("Es steht im [Dekret].", "Dekret", "Verordnung", "Es steht in der [Verordnung]."),
        ("Es steht in der [Verordnung].", "Verordnung", "Dekret", "Es steht im [Dekret]."),
        ("Im [Dekret] steht es.", "Dekret", "Verordnung", "In der [Verordnung] steht es."),
        ("Für eine neue [Verordnung]", "Verordnung", "Dekret", "Für ein neues [Dekret]"),
        ("Mit dieser neuen [Verordnung]", "Verordnung", "Beschluss", "Mit diesem neuen [Beschluss]"),
        ("Mit schriftlicher [Verordnung]", "Verordnung", "Dekret", "Mit schriftlichem [Dekret]"),
        ("Der Text der [Verordnung] gilt.", "Verordnung", "Beschluss", "Der Text des [Beschlusses] gilt."),
        ("Mit den [Verordnungen]", "Verordnung", "Beschluss", "Mit den [Beschlüssen]"),
        ("In der [Ehewohnung]", "Ehewohnung", "eheliche Wohnung", "In der [ehelichen Wohnung]"),
        ("Vor der [Adoption]", "Adoption", "Annahme als Kind", "Vor der [Annahme als Kind]"),
        ("Von dem [Gutachter]", "Gutachter", "Sachverständiger", "Von dem [Sachverständigen]"),
        ("Ein [zurechnungsfähiger] Täter", "zurechnungsfähig", "schuldfähig", "Ein [schuldfähiger] Täter"),
        ("Es gilt das [ZGB].", "ZGB", "BGB", "Es gilt das [BGB]."),
    ],
)
def test_article_adjective_and_ending_agree_with_the_new_term(sentence, old, new, expected):
    assert swapped(sentence, old, new) == expected


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("Dann prüft die [Landesregierung] das Amt.", "Landesregierung", "Regierungsrat"),  # der or den
        ("Die [Verordnung], die heute gilt", "Verordnung", "Beschluss"),  # The relative pronoun
        ("Die vom Amt erlassene [Verordnung]", "Verordnung", "Beschluss"),  # An article out of sight
        ("Die [Misshandlung] ist strafbar.", "Misshandlung", "Schläge"),  # The verb's number
        ("Es gilt das [ZGB].", "ZGB", "Zivilordnung"),  # An abbreviation's gender
    ],
)
def test_no_swap_is_made_where_its_grammar_would_be_a_guess(sentence, old, new):
    assert swapped(sentence, old, new) is None
