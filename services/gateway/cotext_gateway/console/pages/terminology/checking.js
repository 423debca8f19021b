// A check of a text and its source: the request, and the places of its findings.

import { CodePoints } from "../../frame/offsets.js";
import { correctionOf } from "./corrections.js";

export function checkRequest({ text, source, domain }, termbase) {
  const segment = { text, source: source.trim() ? source : undefined };
  return { path: "/v1/terminology/check", json: { termbase, domain: domain.trim() || undefined, segments: [segment] } };
}

/**
 * The findings of a result, each with its `kind` and any `correction`, their places in the `german` and the `italian`,
 * as `Editor.setPlaces` takes them, and the `pairs` of sentences that were compared.
 */
export function located(result, { text, source }) {
  const [german, italian] = [new CodePoints(text), new CodePoints(source)];
  const quote = (points, span) => span && points.slice(span.start, span.end);
  const sentenceFor = ({ source_span: span }) => quote(german, result.alignment.find((pair) => pair.source?.end > span?.start)?.text);
  const findings = result.findings.map((finding) => ({
    ...finding,
    kind: kindOf(finding, result),
    correction: correctionOf(finding, german),
    sentence: finding.verdict === "missing" ? sentenceFor(finding) : null,
  }));
  // A line under all of both texts would tell nothing.
  const underlined = findings.filter(({ kind }) => kind !== "mismatch");
  const problems = result.is_translation === false ? [] : findings.filter(isProblem);
  const placesIn = (points, side, otherSide) => ({
    marks: ranges(underlined, (finding) => points.range(spanOn(side, finding))),
    counterparts: ranges(problems, (finding) =>
      spanOn(side, finding) ? null : points.range(counterpart(result.alignment, spanOn(otherSide, finding), otherSide, side)),
    ),
  });
  return {
    findings,
    pairs: result.is_translation === false ? [] : result.alignment.map((pair) => ({ italian: quote(italian, pair.source), german: quote(german, pair.text) })),
    german: { ...placesIn(german, "text", "source"), corrections: ranges(findings, ({ correction }) => correction?.range) },
    italian: placesIn(italian, "source", "text"),
  };
}

export function isProblem(finding) {
  return finding.severity !== "ok";
}

/** Whether a finding is about whole sentences. */
export function isPassage({ kind, concept }) {
  return concept === null && ["added", "omitted", "copied", "untranslated"].includes(kind);
}

/**
 * The verdict, unless the finding is one of those on whole sentences that share the verdict "untranslated".
 * A document has no `result`, without which only the server's message tells a copy from a mismatch.
 */
export function kindOf({ verdict, concept, text }, result) {
  if (concept !== null) return verdict;
  if (result?.is_translation === false) return "mismatch";
  if (verdict !== "untranslated") return verdict;
  if (!text?.trim()) return "omitted";
  return result ? "copied" : verdict;
}

/** A side is "text" or "source", as in the alignment. */
export function spanOn(side, finding) {
  if (side === "source") return finding.source_span;
  return finding.start === null ? null : finding;
}

/** The place on the side `to` that matches a span: the start of its sentence's translation, or where one would stand. */
function counterpart(alignment, span, from, to) {
  if (!span) return null;
  const position = alignment.findIndex((pair) => pair[from]?.end > span.start);
  if (position < 0) return null;
  const offset = alignment[position][to]?.start ?? alignment.findLast((pair, index) => index < position && pair[to])?.[to].end ?? 0;
  return { start: offset, end: offset };
}

/** Where ranges overlap, the first is shown: a problem before a right term, and a word before its sentence. */
function ranges(findings, rangeOf) {
  const entries = findings.map((finding) => [finding, rangeOf(finding)]).filter(([, range]) => range);
  const length = ({ start, end }) => end - start;
  return new Map(entries.sort(([a, aRange], [b, bRange]) => isProblem(b) - isProblem(a) || length(aRange) - length(bRange)));
}
