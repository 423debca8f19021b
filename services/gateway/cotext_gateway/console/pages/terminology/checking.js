// A check of a text and its source: the request, and the places of its findings.

import { CodePoints } from "../../frame/offsets.js";
import { correctionOf } from "./corrections.js";

export function checkRequest({ text, source, domain }, termbase) {
  const segment = { text, source: source.trim() ? source : undefined };
  return { path: "/v1/terminology/check", json: { termbase, domain: domain.trim() || undefined, segments: [segment] } };
}

/**
 * The findings of a result, each with its `kind` and any `correction`, and their ranges in UTF-16 units:
 * `german`, `italian` and `corrected` are maps from a finding to { start, end }.
 */
export function located(result, { text, source }) {
  const [german, italian] = [new CodePoints(text), new CodePoints(source)];
  const findings = result.findings.map((finding) => ({
    ...finding,
    kind: kindOf(finding, result),
    correction: correctionOf(finding, german),
  }));
  // A line under all of both texts would tell nothing.
  const underlined = findings.filter(({ kind }) => kind !== "mismatch");
  return {
    findings,
    german: ranges(underlined, (finding) => german.range(finding)),
    italian: ranges(underlined, (finding) => italian.range(finding.source_span)),
    corrected: ranges(findings, (finding) => finding.correction?.range),
  };
}

export function isProblem(finding) {
  return finding.severity !== "ok";
}

/** The verdict, unless the finding is one of those on whole sentences that share the verdict "untranslated". */
function kindOf({ verdict, concept, text }, result) {
  if (concept !== null) return verdict;
  if (result.is_translation === false) return "mismatch";
  if (verdict !== "untranslated") return verdict;
  return text?.trim() ? "copied" : "omitted";
}

/** Where ranges overlap, the first is shown: a problem before a right term, and a word before its sentence. */
function ranges(findings, rangeOf) {
  const entries = findings.map((finding) => [finding, rangeOf(finding)]).filter(([, range]) => range);
  const length = ({ start, end }) => end - start;
  return new Map(entries.sort(([a, aRange], [b, bRange]) => isProblem(b) - isProblem(a) || length(aRange) - length(bRange)));
}
