// A textarea with underlines. They are drawn on an unseen copy of the text behind it, so that typing, undo,
// spelling aids and screen readers stay the browser's own.

import { el, uniqueId } from "../../frame/elements.js";
import { Underlines } from "./underlines.js";

export class Editor {
  /** For each finding, the { start, end } to underline, in UTF-16 units of the present text. The first lies on top. */
  marks = new Map();
  /** For each finding, the { start, end } that its correction replaces. */
  corrections = new Map();
  /** For each finding that is underlined only in the other text, the empty range that matches it in this one. */
  counterparts = new Map();
  #underlines = new Underlines();
  #active = null;
  #text;

  /** `oncaret` gets the finding that the caret was put into. */
  constructor({ lang, value, placeholder, oninput, oncaret }) {
    // A spell checker's red lines would pass for ours, and some send the text to their makers.
    this.input = el("textarea.text", { id: uniqueId(), lang, value, placeholder, spellcheck: "false", rows: 1 });
    this.element = el("div.editor", { lang, translate: "no" }, el("div", this.#underlines.element, this.input));
    this.#text = this.value;
    this.input.addEventListener("input", () => {
      this.#follow();
      oninput();
    });
    const report = () => {
      const { selectionStart: from, selectionEnd: to } = this.input;
      const [finding] = [...this.marks].find(([, { start, end }]) => start <= from && to <= end) ?? [];
      if (finding) oncaret(finding);
    };
    this.input.addEventListener("click", report);
    this.input.addEventListener("keyup", ({ key }) => /^(Arrow|Home$|End$)/.test(key) && report());
    this.setPlaces();
  }

  get value() {
    return this.input.value;
  }

  setPlaces({ marks = new Map(), corrections = new Map(), counterparts = new Map() } = {}) {
    Object.assign(this, { marks, corrections, counterparts });
    this.#underlines.draw(this.#text, marks);
    this.setActive(this.#active);
  }

  setActive(finding) {
    this.#active = finding;
    for (const mark of this.element.querySelectorAll(".active")) mark.classList.remove("active");
    for (const mark of this.#underlines.of(finding)) mark.classList.add("active");
  }

  /** The index at which a finding or its counterpart starts, if it has one. */
  startOf(finding) {
    return (this.marks.get(finding) ?? this.counterparts.get(finding))?.start;
  }

  /** Scroll the editor, and not the page, to a finding. */
  reveal(finding) {
    const start = this.startOf(finding);
    if (start === undefined) return;
    const [box, frame] = [this.#underlines.boxAt(start), this.element.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) this.element.scrollTop += box.top - frame.top - frame.height / 3;
  }

  /** Put `text` in place of a range, as one step that can be undone. */
  replace(text, { start, end }) {
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, end);
    // Deprecated, but nothing else adds to a textarea's undo history.
    if (document.execCommand("insertText", false, text)) return;
    this.input.setRangeText(text, start, end, "end");
    this.input.dispatchEvent(new Event("input"));
  }

  /** Until the next answer comes, the places move with the text, and those that the edit touched are gone. */
  #follow() {
    const [before, after] = [this.#text, this.value];
    const shortest = Math.min(before.length, after.length);
    let head = 0;
    let tail = 0;
    // An edit ends at the caret. Without that, deleting one of two equal sentences could be taken for the other.
    const longestTail = Math.min(shortest, after.length - this.input.selectionEnd);
    while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    while (head < shortest - tail && before[head] === after[head]) head++;
    const [end, shift] = [before.length - tail, after.length - before.length];
    move(this.marks, head, end, shift);
    // Letters added to either end of a word outdate its correction too.
    move(this.corrections, head - 1, end + 1, shift);
    move(this.counterparts, head, end, shift);
    this.#text = after;
    this.setPlaces(this);
  }
}

/** Shift the ranges that follow an edit from `start` to `end`, and drop those that overlap it. */
function move(ranges, start, end, shift) {
  for (const [finding, range] of ranges) {
    if (range.end <= start) continue;
    if (range.start < end) ranges.delete(finding);
    else ranges.set(finding, { start: range.start + shift, end: range.end + shift });
  }
}
