"""What a client asks to have checked."""

from collections.abc import Mapping
from dataclasses import dataclass

from langcodes import Language

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Verdict
from cotext.language.detection import detect_language, other_language
from cotext.language.tags import NAMES, language_code, parse_tag
from cotext_terminology.grammar.languages import ENGLISH
from cotext_terminology.languagetool.annotations import AnnotatedText, parts_of, parts_of_tagged
from cotext_terminology.languagetool.rules import Rule, enabled_rules
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN


@dataclass(frozen=True)
class Query:
    text: AnnotatedText
    source: str | None
    """Italian, without its tags."""
    language: Language
    rules: Mapping[Verdict, Rule]
    """Those whose matches the client wants to see."""

    def is_german(self, sentence: str) -> bool:
        """Editors call a text English until they are told otherwise, and a bilingual text has only one language."""
        if (stated := self.language.language) == GERMAN:
            return True
        return detect_language(sentence, NAMES.keys() & {GERMAN, ITALIAN, ENGLISH, stated}) == GERMAN


def query_of(fields: Mapping[str, str]) -> Query:
    if ("text" in fields) == ("data" in fields):
        raise InvalidInputError(tr("text: send either text or data, as form fields or in the query, and not both."))
    text = AnnotatedText(parts_of_tagged(fields["text"]) if "text" in fields else parts_of(fields["data"]))
    source, tag = _italian_source(fields), fields.get("language", "")
    if tag.strip().lower() in ("auto", ""):
        # A translation that is still in Italian is a fault, and not a text in another language.
        tag = GERMAN if source else other_language(text.plain, GERMAN) or GERMAN
    if not (language := parse_tag(tag)):
        raise InvalidInputError(tr('language: "{tag}" is not a language code. Send de or auto.', tag=tag[:40]))
    if "srctext" in fields and language.language != GERMAN:
        # In a translation from German, German words are the source's own.
        return Query(text, None, language, {})
    return Query(text, source, language, enabled_rules(fields))


def _italian_source(fields: Mapping[str, str]) -> str | None:
    """With `srctext`, `motherTongue` is the language of the source."""
    if "srctext" not in fields or language_code(fields.get("motherTongue") or ITALIAN) != ITALIAN:
        return None
    return AnnotatedText(parts_of_tagged(fields["srctext"])).plain
