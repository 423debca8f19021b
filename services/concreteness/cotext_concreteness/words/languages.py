"""Which language a file is in."""

from collections.abc import Iterable

from cotext.api.errors import InvalidInputError
from cotext.language.detection import detect_language
from cotext.language.tags import NAMES, language_code
from cotext_concreteness.words.function_words import LANGUAGES


def file_language(texts: Iterable[str], name: str, given: str | None = None) -> str:
    """Give the language that `given` names, or else that of the texts. `name` is what an error calls them."""
    if given:
        return language_code(given) or given
    found = detect_language("\n".join(texts))
    if found in LANGUAGES:
        return found
    cause = f"seems to be in {NAMES[found]}, and not" if found else "is not clearly"
    raise InvalidInputError(
        f"{name} {cause} in one of {', '.join(LANGUAGES)}. Name its language with --language.", code="unknown_language"
    )
