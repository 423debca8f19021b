// A finding's edits, and the buttons that apply them.

import { button } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}\u00ad-]/u;
const MOST_UNCHANGED_WORDS = 3;
const findingsByButton = new WeakMap();

/** The `range` of whole words that the edits change, those `edits`, and a `preview` of the result. Null without edits. */
export function correctionOf(finding, points) {
  if (!finding.edits.length) return null;
  const { text } = points;
  const edits = inOrder(finding.edits.map((edit) => ({ ...edit, ...points.range(edit) })));
  const range = wholeWords(text, [...edits, points.range(finding) ?? edits[0]]);
  const preview = text.slice(range.start, edits[0].start) + edited(text, edits, abridged) + text.slice(edits.at(-1).end, range.end);
  return { range, edits, preview: preview.replace(/\s+/g, " ").trim() };
}

/** The stretch of `text` from the first of the sorted `edits` to the last, with the edits made. */
export function edited(text, edits, between = (unchanged) => unchanged) {
  return edits.map((edit, index) => (index ? between(text.slice(edits[index - 1].end, edit.start)) : "") + edit.text).join("");
}

export function inOrder(edits) {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/** `kind` is the button's classes. Where the text cannot be changed on this page, the correction is only shown. */
export function correctionButton(finding, actions, kind) {
  const { preview } = finding.correction;
  if (!actions.correct) return el("span.text.preview", { lang: "de" }, preview);
  const control = applyButton(el("span", { lang: "de" }, preview), [finding], actions, `correction ${kind}`);
  control.title = control.ariaLabel = actions.words.replaceWith(preview);
  return control;
}

export function applyButton(label, findings, { correct, canCorrect }, kind) {
  const control = button(label, () => correct(findings), kind);
  control.disabled = !findings.some(canCorrect);
  findingsByButton.set(control, findings);
  return control;
}

/** Disable the buttons within `root` whose words have been edited since the check. */
export function disableOutdatedCorrections(root, { canCorrect }) {
  for (const control of root.querySelectorAll(".correction, .replace-all")) control.disabled = !findingsByButton.get(control).some(canCorrect);
}

function wholeWords(text, ranges) {
  let start = Math.min(...ranges.map((range) => range.start));
  let end = Math.max(...ranges.map((range) => range.end));
  while (WORD_CHARACTER.test(text[start - 1] ?? "")) start--;
  while (WORD_CHARACTER.test(text[end] ?? "")) end++;
  return { start, end };
}

/** The first and the last piece belong to the edited words on either side. */
function abridged(unchanged) {
  const pieces = unchanged.split(/\s+/);
  return pieces.length - 2 > MOST_UNCHANGED_WORDS ? `${pieces[0]} … ${pieces.at(-1)}` : unchanged;
}
