// A check of two texts: its request, and the places of its findings.

import { CodePoints } from "../../frame/offsets.js";
import { pair } from "./pairing.js";

export function prepareCheck({ text, source, domain }, termbase) {
  const { pairs, isUneven } = pair(text, source);
  const cut = (whole, range) => range && whole.slice(range.start, range.end);
  const segments = pairs.map((each) => ({ text: cut(text, each.text), source: cut(source, each.source) }));
  const request = { path: "/v1/terminology/check", json: { termbase, domain: domain.trim() || undefined, segments } };

  /** Marks for one side. `spanOf` gives a finding's code points in that side of its segment. */
  function marks(results, side, spanOf) {
    return results.flatMap(({ findings }, index) => {
      if (!pairs[index][side]) return [];
      const points = new CodePoints(segments[index][side]);
      const place = (offset) => pairs[index][side].start + points.index(offset);
      const placed = findings.filter((finding) => spanOf(finding)?.start != null);
      return placed.map((finding) => ({ start: place(spanOf(finding).start), end: place(spanOf(finding).end), finding }));
    });
  }

  return {
    request,
    isUneven,
    germanMarks: ({ results }) => marks(results, "text", (finding) => finding),
    // Of two findings on one Italian term, the fault is the one to show.
    italianMarks: ({ results }) =>
      marks(results, "source", (finding) => finding.source_span).sort((a, b) => isProblem(b.finding) - isProblem(a.finding)),
  };
}

export function isProblem(finding) {
  return finding.severity !== "ok";
}
