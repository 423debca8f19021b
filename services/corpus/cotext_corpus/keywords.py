"""The publication's length filter, and three keywords for a sentence."""

import random

from cotext.api.corpus import Keywords, KeywordsRequest
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.language.lexicon import frequencies
from cotext.language.spanish.forms import analyse
from cotext_corpus.spanish.words import STOP_WORDS, TOKEN, WORD, count_words, lowered
from cotext_corpus.tagging.tagger import Tagger

KEYWORDS = 3
LONGEST_SENTENCE = 2_000
_LONGEST_KEYWORD = 100
_WANTED = ("NOUN", "NOUN", "VERB")
# These say little of a sentence, and a context can hardly do without them.
_LIGHT_VERBS = frozenset(["tener", "poder", "deber", "hacer", "ir", "haber", "estar", "ser", "soler"])
_TAGS_BY_PREFERENCE = ("NOUN", "VERB", "ADJ", "PROPN", "ADV", "NUM")


def require_sentence(sentence: str) -> str:
    if len(sentence) > LONGEST_SENTENCE:
        detail = f"a sentence may have {LONGEST_SENTENCE:,} characters, and this one has {len(sentence):,}. Split it."
        raise TooLargeError(detail, code="sentence_too_long")
    if not WORD.search(sentence):
        raise InvalidInputError("the sentence has no word. Leave it out.", code="empty_sentence")
    return sentence


def require_range(min_words: int, max_words: int) -> None:
    if min_words > max_words:
        raise InvalidInputError(f"min_words is {min_words}, and may not be above max_words, which is {max_words}.")


def filter_and_choose(sentence: str, request: KeywordsRequest, tagger: Tagger) -> Keywords:
    words = count_words(sentence)
    if not request.min_words <= words <= request.max_words:
        return Keywords(False, [], [], words)
    chosen = choose_keywords(require_sentence(sentence), request.seed, tagger)
    return Keywords(True, list(chosen), list(chosen.values()), words)


def choose_keywords(sentence: str, seed: int, tagger: Tagger) -> dict[str, str]:
    """Draw two nouns and a verb, or else the words that say most. Give them with their tags, in their order."""
    tokens = TOKEN.findall(sentence)
    tags = [plausible[0] for plausible in tagger.tag(tokens)]
    forms = [lowered(token) for token in tokens]
    left = [i for i, token in enumerate(tokens) if token[0].isalnum() and len(token) <= _LONGEST_KEYWORD]
    # Seeded by the words, so that neither the other sentences nor the spacing change the draw.
    random.Random(f"{seed} {' '.join(forms)}").shuffle(left)
    chosen: list[int] = []

    def rank(i: int) -> tuple[bool, bool, int, float]:
        repeats = any(_are_one_word(forms[i], forms[j]) for j in chosen)
        if forms[i] in STOP_WORDS or tags[i] not in _TAGS_BY_PREFERENCE:
            # A forbidden "de" or "que" would leave little to write with.
            return forms[i] in STOP_WORDS, repeats, len(_TAGS_BY_PREFERENCE), frequencies("es").get(forms[i], 0)
        is_light = tags[i] == "VERB" and bool(analyse(forms[i]).verbs & _LIGHT_VERBS)
        return False, repeats, _TAGS_BY_PREFERENCE.index(tags[i]), is_light

    def take(i: int) -> None:
        chosen.append(i)
        left[:] = [j for j in left if forms[j] != forms[i]]

    for tag in _WANTED:
        if fitting := [i for i in left if tags[i] == tag and (tag == "VERB" or forms[i] not in STOP_WORDS)]:
            take(min(fitting, key=rank))
    while left and len(chosen) < KEYWORDS:
        take(min(left, key=rank))
    return {tokens[i]: tags[i] for i in sorted(chosen)}


def _are_one_word(first: str, second: str) -> bool:
    one, other = analyse(first), analyse(second)
    return bool(one.nominals & other.nominals or (one.mainly_verb and other.mainly_verb and one.verbs & other.verbs))
