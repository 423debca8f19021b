"""LanguageTool's parameters and answers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Finding, Verdict
from cotext.language.tags import parse_tag
from cotext_terminology.grammar.sentences import sentence_around
from cotext_terminology.languagetool.annotations import AnnotatedText, Part, parts_of, utf16_length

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

_CONTEXT = 40
_ON_ONE_LINE = str.maketrans("\r\n\t", "   ")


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
    wanted = frozenset(verdict for verdict in DESCRIPTIONS if _is_enabled(_rule_id(verdict), fields))
    return Query(AnnotatedText(parts), _language(fields.get("language", "auto")), wanted)


def answer(query: Query, matches: list[Json]) -> Json:
    language = {"name": LANGUAGES[query.language], "code": query.language}
    return {
        "software": SOFTWARE,
        "warnings": {"incompleteResults": False},
        "language": language | {"detectedLanguage": language | {"confidence": 1.0}},
        "matches": matches,
    }


def matches_of(query: Query, findings: Iterable[Finding]) -> Iterator[Json]:
    for finding in findings:
        if finding.verdict in query.verdicts and finding.start is not None and finding.end is not None:
            yield _match(query.text, finding, finding.start, finding.end)


def _language(tag: str) -> str:
    if tag.strip().lower() in ("auto", ""):
        return "de"
    if not (parsed := parse_tag(tag)) or parsed.language != "de":
        raise InvalidInputError(f'language: "{tag[:40]}" is not checked here. Send auto, {", ".join(LANGUAGES)}.')
    code = f"de-{parsed.territory}"
    return code if code in LANGUAGES else "de"


def _rule_id(verdict: Verdict) -> str:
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


def _match(text: AnnotatedText, finding: Finding, start: int, end: int) -> Json:
    offset, length = text.span(start, end)
    description = DESCRIPTIONS[finding.verdict]
    before, found = text.plain[max(start - _CONTEXT, 0) : start], text.plain[start:end]
    context = (before + found + text.plain[end : end + _CONTEXT]).translate(_ON_ONE_LINE)
    return {
        "message": finding.message,
        "shortMessage": description,
        "replacements": [{"value": replacement} for replacement in finding.replacements],
        "offset": offset,
        "length": length,
        "context": {"text": context, "offset": utf16_length(before), "length": utf16_length(found)},
        "sentence": sentence_around(text.plain, start, end, "de"),
        "type": {"typeName": "Other"},
        "rule": {
            "id": _rule_id(finding.verdict),
            "description": description,
            "issueType": "terminology",
            "category": CATEGORY,
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
