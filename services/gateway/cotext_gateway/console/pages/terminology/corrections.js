// A finding's edits as one replacement, since only that can be undone in one step, and the button that applies it.

import { button } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}\u00ad-]/u;
const MOST_UNCHANGED_WORDS = 3;
const findingsByButton = new WeakMap();

/** The `range` of whole words that the edits change, its new `text`, and a `preview` of that. Null without edits. */
export function correctionOf(finding, points) {
  if (!finding.edits.length) return null;
  const { text } = points;
  const edits = finding.edits.map((edit) => ({ ...edit, ...points.range(edit) })).sort((a, b) => a.start - b.start || a.end - b.end);
  const range = wholeWords(text, [...edits, points.range(finding) ?? edits[0]]);
  const edited = (between) => {
    const pieces = edits.map((edit, index) => (index ? between(text.slice(edits[index - 1].end, edit.start)) : "") + edit.text);
    return text.slice(range.start, edits[0].start) + pieces.join("") + text.slice(edits.at(-1).end, range.end);
  };
  return { range, text: edited((unchanged) => unchanged), preview: edited(abridged).replace(/\s+/g, " ").trim() };
}

/** `kind` is the button's classes. */
export function correctionButton(finding, { words, correct, canCorrect }, kind) {
  const { preview } = finding.correction;
  const control = button(el("span", { lang: "de" }, preview), () => correct(finding), `correction ${kind}`);
  control.title = control.ariaLabel = words.replaceWith(preview);
  control.disabled = !canCorrect(finding);
  findingsByButton.set(control, finding);
  return control;
}

/** Disable the buttons within `root` whose words have been edited since the check. */
export function disableOutdatedCorrections(root, { canCorrect }) {
  for (const control of root.querySelectorAll(".correction")) control.disabled = !canCorrect(findingsByButton.get(control));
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
