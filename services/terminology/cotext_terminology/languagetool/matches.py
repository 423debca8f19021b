"""Findings as LanguageTool's matches. A match has one range, which has to cover all the edits of a replacement."""

from collections.abc import Iterator

from cotext.api.terminology import Edit, Finding, Severity
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.editing.replacements import TermReplacer
from cotext_terminology.grammar.sentences import sentence_around
from cotext_terminology.languagetool.annotations import AnnotatedText, utf16_length
from cotext_terminology.languagetool.protocol import CATEGORY, DESCRIPTIONS, Json, Query, rule_id
from cotext_terminology.matching.matches import Match
from cotext_terminology.verdicts import valid_terms

_CONTEXT = 40
_ON_ONE_LINE = str.maketrans("\r\n\t", "   ")


def matches_of(query: Query, check: SegmentCheck) -> Iterator[Json]:
    found: dict[tuple[int | None, int | None], list[Match]] = {}
    for match in check.matches:
        found.setdefault((match.start, match.end), []).append(match)
    for finding in check.findings:
        if finding.verdict in query.verdicts and (matches := found.get((finding.start, finding.end))):
            yield _match(query.text, finding, matches[0], _corrections(check.text, finding, matches))


def _corrections(text: str, finding: Finding, matches: list[Match]) -> list[list[Edit]]:
    """The edits of each of the finding's replacements that can be applied surely, in their order."""
    edits: dict[str, list[Edit]] = {}
    entries = ((match, entry) for match in matches for entry in match.entries if entry.term.text == finding.term)
    for match, (concept, found) in entries:
        replacer = TermReplacer(text, match, found, concept.terms)
        for replacement in map(replacer.replacement, valid_terms(concept)):
            if replacement.form in finding.replacements:
                edits.setdefault(replacement.form, replacer.edits(replacement))
    return [edits[form] for form in finding.replacements if edits.get(form)]


def _match(text: AnnotatedText, finding: Finding, term: Match, corrections: list[list[Edit]]) -> Json:
    corrections = [edits for edits in corrections if text.edited(edits[0].start, edits[-1].end, edits) is not None]
    start = min([term.start, *(edits[0].start for edits in corrections)])
    end = max([term.end, *(edits[-1].end for edits in corrections)])
    offset, length = text.span(start, end)
    description = DESCRIPTIONS[finding.verdict]
    before, found = text.plain[max(start - _CONTEXT, 0) : start], text.plain[start:end]
    context = (before + found + text.plain[end : end + _CONTEXT]).translate(_ON_ONE_LINE)
    return {
        "message": finding.message,
        "shortMessage": description,
        "replacements": [{"value": text.edited(start, end, edits)} for edits in corrections],
        "offset": offset,
        "length": length,
        "context": {"text": context, "offset": utf16_length(before), "length": utf16_length(found)},
        "sentence": sentence_around(text.plain, start, end, "de"),
        "type": {"typeName": "Other" if finding.severity is Severity.ERROR else "Hint"},
        "rule": {
            "id": rule_id(finding.verdict),
            "description": description,
            "issueType": "terminology",
            "category": CATEGORY,
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
