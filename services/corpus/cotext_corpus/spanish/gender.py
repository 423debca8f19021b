"""Whether a text speaks of women or of men."""

from cotext.api.corpus import Gender
from cotext.language.spanish.gender import FEMALE_WORDS, MALE_WORDS
from cotext_corpus.spanish.words import WORD, lowered

_MEN = """
    alberto alejandro andrés antonio carlos daniel david diego eduardo felipe fernando francisco gabriel hugo javier
    john jorge josé juan luis manuel marcos mario martín mateo miguel pablo pedro rafael ramón raúl ricardo roberto
    sergio tom tomás
"""
_WOMEN = """
    alicia ana andrea beatriz camila carla carmen clara claudia cristina elena eva gabriela inés irene isabel juana
    julia laura lola lucía luisa maría marta mary mónica natalia paula pilar raquel rosa sara silvia sofía teresa
    valeria
"""
GIVEN_NAMES = dict.fromkeys(_WOMEN.split(), 1) | dict.fromkeys(_MEN.split(), -1)


def gender_of(text: str) -> Gender | None:
    """Tell whom a text mostly speaks of, by gender words and common given names."""
    balance = 0
    for word in WORD.findall(text):
        form = lowered(word)
        balance += (form in FEMALE_WORDS) - (form in MALE_WORDS) + word[0].isupper() * GIVEN_NAMES.get(form, 0)
    return None if not balance else "female" if balance > 0 else "male"
