// Which finding comes next: after a key press, and after a new check.

import { isAdvice } from "./findings.js";

/** Of `findings`, the next one that `isStop`, on from the selected one or else from the caret. Those with no place in the German come last. */
export function nextStop(findings, selected, { input, marks }, direction, isStop) {
  const position = findings.indexOf(selected);
  const offset = (finding, index) => (position < 0 ? (marks.get(finding)?.end ?? Infinity) - input.selectionStart : index - position);
  const isAhead = (finding, index) => isStop(finding) && offset(finding, index) * direction > 0;
  const find = (test) => (direction > 0 ? findings.find(test) : findings.findLast(test));
  return find(isAhead) ?? find(isStop);
}

/** The new finding on the same thing in the same place. Advice stays in view while its words are being rewritten. */
export function successorOf(earlier, editors, { findings, german, italian }) {
  const related = findings.filter(({ concept, kind }) => concept === earlier.concept && (concept !== null || kind === earlier.kind));
  const at = ({ marks }, index) => related.find((finding) => marks.get(finding)?.start <= index && index <= marks.get(finding).end);
  return (
    at(german, editors.german.marks.get(earlier)?.start) ??
    at(italian, editors.italian.marks.get(earlier)?.start) ??
    (isAdvice(earlier) ? (at(german, editors.german.input.selectionStart) ?? earlier) : null)
  );
}
