"""LanguageTool's answers."""

from importlib.metadata import version
from typing import Any

from langcodes import Language

from cotext.language.tags import NAMES
from cotext_terminology.languagetool.rules import RULES
from cotext_terminology.locale import tr

Json = dict[str, Any]

LANGUAGES = {
    "de": "German",
    "de-IT": "German (South Tyrol)",
    "de-DE": "German (Germany)",
    "de-AT": "German (Austria)",
    "de-CH": "German (Swiss)",
    # OmegaT sends a segment's source only if its language is listed.
    "it": "Italian",
}
SOFTWARE = {
    "name": "cotext",
    "version": version("cotext"),
    "buildDate": "",
    "apiVersion": 1,
    "status": "",
    "premium": False,
}


def languages() -> list[Json]:
    return [{"name": name, "code": code.partition("-")[0], "longCode": code} for code, name in LANGUAGES.items()]


def configuration(max_characters: int) -> Json:
    rules = [
        {
            "ruleId": rule.id,
            "description": tr(rule.description),
            "categoryId": rule.category.id,
            "categoryName": tr(rule.category.name),
            "locQualityIssueType": rule.category.issue_type,
        }
        for rule in RULES
    ]
    return {"software": SOFTWARE, "parameter": {"maxTextLength": max_characters}, "rules": rules}


def answer(language: Language, matches: list[Json]) -> Json:
    named = _named(language)
    return {
        "software": SOFTWARE,
        "warnings": {"incompleteResults": False},
        "language": named | {"detectedLanguage": named | {"confidence": 1.0}},
        "matches": matches,
    }


def _named(language: Language) -> Json:
    """The nearest of the listed languages, or else the language as it was sent."""
    code = language.language or ""
    if listed := next((each for each in (f"{code}-{language.territory}", code) if each in LANGUAGES), None):
        return {"name": LANGUAGES[listed], "code": listed}
    return {"name": NAMES.get(code, code), "code": language.to_tag()}
