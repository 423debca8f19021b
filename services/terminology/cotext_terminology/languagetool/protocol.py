"""LanguageTool's parameters and answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Verdict
from cotext.language.tags import parse_tag
from cotext_terminology.languagetool.annotations import AnnotatedText, Part, parts_of

Json = dict[str, Any]

LANGUAGES = {
    "de": "German",
    "de-IT": "German (South Tyrol)",
    "de-DE": "German (Germany)",
    "de-AT": "German (Austria)",
    "de-CH": "German (Swiss)",
}
CATEGORY = {"id": "TERMINOLOGY", "name": "South Tyrolean terminology"}
DESCRIPTIONS = {
    Verdict.FOREIGN: "Term of another legal system",
    Verdict.OBSOLETE: "Obsolete term",
    Verdict.DEPRECATED: "Deprecated term",
    Verdict.UNTRANSLATED: "Untranslated Italian term",
}
SOFTWARE = {
    "name": "cotext",
    "version": version("cotext"),
    "buildDate": "",
    "apiVersion": 1,
    "status": "",
    "premium": False,
}


@dataclass(frozen=True)
class Query:
    text: AnnotatedText
    language: str
    verdicts: frozenset[Verdict]
    """Those that the client wants to see."""


def languages() -> list[Json]:
    return [{"name": name, "code": "de", "longCode": code} for code, name in LANGUAGES.items()]


def query_of(fields: Mapping[str, str]) -> Query:
    if ("text" in fields) == ("data" in fields):
        raise InvalidInputError("text: send either text or data, as form fields or in the query, and not both.")
    parts = [Part(fields["text"])] if "text" in fields else parts_of(fields["data"])
    wanted = frozenset(verdict for verdict in DESCRIPTIONS if _is_enabled(rule_id(verdict), fields))
    return Query(AnnotatedText(parts), _language(fields.get("language", "auto")), wanted)


def answer(query: Query, matches: list[Json]) -> Json:
    language = {"name": LANGUAGES[query.language], "code": query.language}
    return {
        "software": SOFTWARE,
        "warnings": {"incompleteResults": False},
        "language": language | {"detectedLanguage": language | {"confidence": 1.0}},
        "matches": matches,
    }


def _language(tag: str) -> str:
    if tag.strip().lower() in ("auto", ""):
        return "de"
    if not (parsed := parse_tag(tag)) or parsed.language != "de":
        raise InvalidInputError(f'language: "{tag[:40]}" is not checked here. Send auto, {", ".join(LANGUAGES)}.')
    code = f"de-{parsed.territory}"
    return code if code in LANGUAGES else "de"


def rule_id(verdict: Verdict) -> str:
    return f"COTEXT_{verdict.upper()}"


def _is_enabled(rule: str, fields: Mapping[str, str]) -> bool:
    def lists(field: str, name: str) -> bool:
        return name in map(str.strip, fields.get(field, "").split(","))

    # Clients ask twice, for sentences and for the whole text, and would show each match twice.
    if fields.get("mode") == "textLevelOnly" or lists("disabledRules", rule):
        return False
    if lists("enabledRules", rule):
        return True
    if fields.get("enabledOnly", "").lower() in ("true", "yes"):
        return lists("enabledCategories", CATEGORY["id"])
    return not lists("disabledCategories", CATEGORY["id"])
