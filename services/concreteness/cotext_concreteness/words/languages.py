"""Which language a request names, and which a file is in."""

import re
from collections.abc import Iterable
from itertools import islice

from cotext.api.errors import InvalidInputError
from cotext_concreteness.words.function_words import LANGUAGES, is_function_word
from cotext_concreteness.words.tokens import tokenize

_SAMPLE_WORDS = 5000
# Even in news, a fifth of all running words are function words.
_TELLING_SHARE = 0.2
# Spanish and French share up to a third of Italian's, but not these.
_ONLY_ITALIAN = frozenset("di è che della dello degli delle nel nella nelle gli alla sono per più dal dalla".split())


def primary_language(tag: str) -> str:
    return re.split("[-_]", tag.strip(), maxsplit=1)[0].lower()


def recognize_language(texts: Iterable[str], name: str) -> str:
    """Name the language whose function words clearly prevail. `name` is what an error calls the texts."""
    forms = list(islice((token.form for text in texts for token in tokenize(text) if token.is_word), _SAMPLE_WORDS))
    counts = {language: sum(is_function_word(form, language) for form in forms) for language in LANGUAGES}
    best, second = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
    is_telling = best != "it" or sum(form in _ONLY_ITALIAN for form in forms) > 0.02 * len(forms)
    if is_telling and counts[best] > 2 * counts[second] and counts[best] >= _TELLING_SHARE * len(forms):
        return best
    raise InvalidInputError(
        f"{name} is not clearly in one of {', '.join(LANGUAGES)}. Name its language with --language.",
        code="unknown_language",
    )
