"""One model-written case for each of pySBD's 48 English golden rules, in their order. A bar parts the sentences."""

import pytest

from tests.cotext.language.test_sentences import assert_splits

RULES = {
    "full stop": "The ferry left. |Rain set in.",
    "question mark": "Who locked the gate? |Marta has the key.",
    "exclamation mark": "Mind the step! |Workers are below.",
    "initial": "The deed names Olive T. Marsh.",
    "one lower-case letter": "The map is on p. 214.",
    "lower-case abbreviation inside": "Did Hal and co. reach the summit?",
    "capitalised abbreviation inside": "We ordered rope from Ames, Holt & Co. in March.",
    "lower-case abbreviation at the end": "Wait for Hal and co. |We need their tent.",
    "capitalised abbreviation at the end": "We ordered rope from Ames, Holt & Co. |It came late.",
    "abbreviation before a name": "Snow lies on Mt. Hood all year.",
    "abbreviation before and after a name": "St. Anne's School is on 9th st. behind the park.",
    "possessive of an abbreviation": "We rode in Sam Jr.'s truck.",
    "dotted abbreviation inside": "She toured the U.S.S.R. that spring.",
    "dotted abbreviation at the end": "He works for the U.N. |Where do you work?",
    "U.S. at the end": "The parts come from the U.S. |Why are they late?",
    "U.S. before a name": "She wrote to the U.S. Treasury on Monday.",
    "U.S. before lower case": "The firm has sold in the U.S. since 1990.",
    "time of day": "At 7 a.m. Mr. Odell opened the shop. |He shut it at 8 P.M. |Mr. Odell then walked home.",
    "number inside": "A ticket costs $12.50 at the door.",
    "number at the end": "A ticket costs $12.50. |That includes tax.",
    "sentence in brackets": "She keeps bees (Her father kept them for 30 years.) on the roof.",
    "e-mail address": "Write to Front.Desk@example.org. |We answer daily.",
    "web address": "See https://docs.example.12.org/user-guide/first_steps.html. |Start there.",
    "single quotes inside": "He looked up, 'That will do.' he muttered.",
    "double quotes inside": 'He looked up, "That will do." he muttered.',
    "double quotes at the end": 'He looked up, "That will do." |Work stopped at once.',
    "two exclamation marks": "Goal!! |Fans ran onto the pitch.",
    "two question marks": "Again?? |Who allowed that?",
    "exclamation and question mark": "Snow!? |Is it not June?",
    "question and exclamation mark": "Snow?! |Is it not June?",
    "list with stop and bracket": "1.) Rinse the rice |2.) Boil the water",
    "list with stop and bracket, and ends": "1.) Rinse the rice. |2.) Boil the water.",
    "list with bracket": "1) Rinse the rice |2) Boil the water",
    "list with bracket, and ends": "1) Rinse the rice. |2) Boil the water.",
    "list with stop": "1. Rinse the rice |2. Boil the water",
    "list with stop, and ends": "1. Rinse the rice. |2. Boil the water.",
    "list with bullet": "• 19. Rinse the rice |• 20. Boil the water",
    "list with hyphen bullet": "⁃19. Rinse the rice |⁃20. Boil the water",
    "list with letters": "a. Rinse the rice |b. Boil the water |c. Lay the table",
    "coordinates": "The wreck lies at N°. 4410.172.908. |Divers go there often.",
    "name with an exclamation mark": "He was on Jeopardy! for three nights.",
    "I as a word and as an initial": "Nobody was there but Tom and I. |Have you met Clara I. Weston yet?",
    "ellipsis ending a quotation": "The report warns that “the dam will not hold much longer. . . .”",
    "ellipsis in brackets": '"The tide [...] had covered the causeway [...]" (Reed 12).',
    "spaced ellipsis and full stop": "The letter breaks off after the greeting . . . . |Nothing more survives.",
    "four full stops": "We had hoped for more.... |He shut the file.",
    "ellipses inside": "It was ... oh, how to put it...look . . . what matters is . . . I tried.",
    "ellipsis opening a sentence": "The old road . . . ran along the coast. |. . . The sea has taken it. . . .",
}
UNMET = {
    "time of day": "A title after a time is read as a sentence's start.",
    "ellipsis opening a sentence": "Spaced full stops stay with the sentence before them.",
}


@pytest.mark.parametrize(
    "rule", [pytest.param(r, marks=pytest.mark.xfail(reason=UNMET[r], strict=True)) if r in UNMET else r for r in RULES]
)
def test_english_is_split_by_the_golden_rules(rule):
    assert_splits(RULES[rule], "en")
