import random

from cotext_terminology.evaluation import planted
from cotext_terminology.evaluation.systems import GoldSentence

SOURCE = "Il sindaco non può rispondere entro 30 giorni."
TEXT = "Der Bürgermeister kann nicht binnen 30 Tagen antworten."
TRANSLATIONS = {
    "near": "Der Bürgermeister kann nicht in 30 Tagen antworten.",
    "best": TEXT,
    "far": "Bürgermeister darf binnen Frist schweigen.",
    "without the term": "Der Schulze kann nicht binnen 30 Tagen antworten.",
    "none": None,
}
ITEM = GoldSentence(SOURCE, "sindaco", "Bürgermeister", TRANSLATIONS)


def test_the_best_translation_has_the_term_and_is_most_like_the_others():
    assert planted.best_translation(ITEM) == TEXT


def test_each_number_negation_and_modal_gives_a_version():
    chance = random.Random(0)
    assert planted.with_dropped_negations("Er hat keine Wahl und kommt nicht mit.", chance) == [
        "Er hat eine Wahl und kommt nicht mit.",
        "Er hat keine Wahl und kommt mit.",
    ]
    assert planted.with_added_negation("Er ist da.", chance) == ["Er ist nicht da."]
    assert planted.with_other_modals("Er darf gehen.", chance) == ["Er muss gehen."]
    text = "Drei oder vier Tage ab 12. Mai"
    assert len(set(planted.with_other_numbers(text, chance)) - {text}) == 3


async def test_planted_faults_are_found_and_the_unchanged_translation_is_not_flagged(checker):
    measures = {name: trials for name, _, trials in await planted.planted_trials(checker, [ITEM])}
    names = (
        "Changed number found",
        "Dropped negation found",
        "Changed modal verb found",
        "Unchanged translation flagged",
    )
    assert [[trial.success for trial in measures[name]] for name in names] == [[True], [True], [True], [False]]
