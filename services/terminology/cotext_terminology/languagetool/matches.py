"""Findings as LanguageTool's matches. A match has one range, which has to cover all the edits of a replacement."""

import re
from collections.abc import Iterator, Mapping

from cotext.api.envelope import Span
from cotext.api.terminology import Edit, Finding, Severity
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.editing.replacements import TermReplacer
from cotext_terminology.grammar.sentences import sentence_around
from cotext_terminology.languagetool.annotations import AnnotatedText, utf16_length
from cotext_terminology.languagetool.protocol import Json
from cotext_terminology.languagetool.query import Query
from cotext_terminology.languagetool.ranges import FindingRanges
from cotext_terminology.languagetool.rules import Rule
from cotext_terminology.locale import tr
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN, Concept
from cotext_terminology.verdicts import valid_terms

_CONTEXT = 40
_ON_ONE_LINE = str.maketrans("\r\n\t", "   ")
_TAG_OPENING = re.compile("<(?=[A-Za-z/!?])")


def matches_of(query: Query, check: SegmentCheck, concepts: Mapping[str, Concept]) -> Iterator[Json]:
    terms: dict[tuple[int | None, int | None], list[Match]] = {}
    for term in check.matches:
        terms.setdefault((term.start, term.end), []).append(term)
    ranges = FindingRanges(check)
    for finding in check.findings:
        if rule := query.rules.get(finding.verdict):
            meant = [concepts[name] for name in finding.candidates or [finding.concept or ""] if name in concepts]
            corrections = _corrections(check.text, finding, terms.get((finding.start, finding.end), []), meant)
            match = _match(query.text, finding, rule, ranges.of(finding), corrections)
            if query.is_german(match["sentence"]):
                yield match


def _corrections(text: str, finding: Finding, matches: list[Match], meant: list[Concept]) -> list[list[Edit]]:
    """The edits of each of the finding's replacements that can be applied surely, in their order."""
    edits = {finding.replacements[0]: finding.edits} if finding.edits else {}
    entries = ((match, entry) for match in matches for entry in match.entries if entry.term.text == finding.term)
    for match, (own_concept, found) in entries:
        for concept in meant or [own_concept]:
            replacer = TermReplacer(text, match, found, concept.terms)
            for replacement in map(replacer.replacement, valid_terms(concept)):
                if replacement.form in finding.replacements and replacement.form not in edits:
                    edits[replacement.form] = replacer.edits(replacement)
    return [edits[form] for form in finding.replacements if edits.get(form)]


def _match(text: AnnotatedText, finding: Finding, rule: Rule, words: Span, corrections: list[list[Edit]]) -> Json:
    corrections = [edits for edits in corrections if text.edited(edits[0].start, edits[-1].end, edits) is not None]
    start = min([words.start, *(edits[0].start for edits in corrections)])
    end = max([words.end, *(edits[-1].end for edits in corrections)])
    offset, length = text.span(start, end)
    before, found = text.plain[max(start - _CONTEXT, 0) : start], text.plain[start:end]
    context = (before + found + text.plain[end : end + _CONTEXT]).translate(_ON_ONE_LINE)
    return {
        # A message quotes the text. OmegaT and TeXstudio show it as HTML, and the others would show an escape.
        "message": _TAG_OPENING.sub("\N{FULLWIDTH LESS-THAN SIGN}", finding.message),
        "shortMessage": tr(rule.description),
        "replacements": [{"value": text.edited(start, end, edits)} for edits in corrections],
        "offset": offset,
        "length": length,
        "context": {"text": context, "offset": utf16_length(before), "length": utf16_length(found)},
        "sentence": sentence_around(text.plain, start, end, GERMAN) if found.strip() else "",
        "type": {"typeName": "Other" if finding.severity is Severity.ERROR else "Hint"},
        "rule": {
            "id": rule.id,
            "description": tr(rule.description),
            "issueType": rule.category.issue_type,
            "category": {"id": rule.category.id, "name": tr(rule.category.name)},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
