"""What reports and comments call severities and verdicts, and how they sum a document up."""

from cotext.api.terminology import Severity, Summary, Verdict
from cotext_terminology.locale import tr, translatable

_SEVERITIES = {
    Severity.ERROR: translatable("Error"),
    Severity.WARNING: translatable("Warning"),
    Severity.OK: translatable("Right"),
}
_VERDICTS = {
    Verdict.STANDARDISED: translatable("Standardised term"),
    Verdict.ACCEPTED: translatable("Accepted term"),
    Verdict.FOREIGN: translatable("Term of another legal system"),
    Verdict.OBSOLETE: translatable("Obsolete term"),
    Verdict.DEPRECATED: translatable("Forbidden term"),
    Verdict.WRONG_SENSE: translatable("Other meaning"),
    Verdict.UNTRANSLATED: translatable("Not translated"),
    Verdict.MISSING: translatable("Missing term"),
    Verdict.AMBIGUOUS: translatable("Unclear sense"),
    Verdict.SWAPPED: translatable("Swapped terms"),
    Verdict.NUMBER: translatable("Number or date"),
    Verdict.NEGATION: translatable("Negation"),
    Verdict.MODALITY: translatable("May or must"),
    Verdict.ADDED: translatable("Added text"),
}


def severity_name(severity: Severity) -> str:
    return tr(_SEVERITIES[severity])


def verdict_name(verdict: Verdict) -> str:
    return tr(_VERDICTS[verdict])


def totals(summary: Summary) -> str:
    counts = {str(severity): count for severity, count in summary.severities.items()}
    line = tr("Errors: {error:,}. Warnings: {warning:,}. Right terms: {ok:,}.", **counts)
    return line if summary.score is None else f"{line} {tr('Score: {score:.2f}.', score=summary.score)}"
