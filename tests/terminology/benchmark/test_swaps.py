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
        ("Es gilt das [ZGB].", "ZGB", "Zivilordnung", "Es gilt die [Zivilordnung]."),
        ("Dann prüft die [Regierung] das Amt.", "Regierung", "Rat", "Dann prüft der [Rat] das Amt."),
        ("Die vom Amt erlassene [Verordnung]", "Verordnung", "Beschluss", "Der vom Amt erlassene [Beschluss]"),
        ("Die [Verordnung], die heute gilt", "Verordnung", "Beschluss", "Der [Beschluss], der heute gilt"),
    ],
)
def test_article_adjective_and_ending_agree_with_the_new_term(sentence, old, new, expected):
    assert swapped(sentence, old, new) == expected


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("Wenn sie die [Landesregierung] prüft", "Landesregierung", "Regierungsrat"),  # der or den
        ("Die [Verordnung] der Gemeinde, die heute tagt", "Verordnung", "Beschluss"),  # The pronoun may refer to it
        ("Die [Misshandlung] ist strafbar.", "Misshandlung", "Schläge"),  # The verb's number
        ("Es gilt die [Zivilordnung].", "Zivilordnung", "ZGB"),  # An abbreviation's gender
    ],
)
def test_no_swap_is_made_where_its_grammar_would_be_a_guess(sentence, old, new):
    assert swapped(sentence, old, new) is None
