// A textarea with underlines. They are drawn on an unseen copy of the text behind it, so that typing, undo,
// spelling aids and screen readers stay the browser's own.

import { el, uniqueId } from "../../frame/elements.js";
import { Underlines } from "./underlines.js";

export class Editor {
  /** { start, end, finding }, in UTF-16 units of the present text. */
  marks = [];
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
      const mark = this.marks.find(({ start, end }) => start <= from && to <= end);
      if (mark) oncaret(mark.finding);
    };
    this.input.addEventListener("click", report);
    this.input.addEventListener("keyup", ({ key }) => /^(Arrow|Home$|End$)/.test(key) && report());
    this.setMarks([]);
  }

  get value() {
    return this.input.value;
  }

  setMarks(marks) {
    this.marks = marks;
    this.#underlines.draw(this.#text, marks);
    this.setActive(this.#active);
  }

  markOf(finding) {
    return this.marks.find((mark) => mark.finding === finding);
  }

  setActive(finding) {
    this.#active = finding;
    for (const mark of this.element.querySelectorAll(".active")) mark.classList.remove("active");
    for (const mark of this.#underlines.of(finding)) mark.classList.add("active");
  }

  /** Scroll the editor, and not the page, to a finding. */
  reveal(finding) {
    const [mark] = this.#underlines.of(finding);
    if (!mark) return;
    const { scrollTop, clientHeight } = this.element;
    const isInView = mark.offsetTop >= scrollTop && mark.offsetTop + mark.offsetHeight <= scrollTop + clientHeight;
    if (!isInView) this.element.scrollTop = mark.offsetTop - clientHeight / 3;
  }

  /** Put `text` in place of a range, or else of the selection, as one step that can be undone. */
  replace(text, range) {
    this.input.focus({ preventScroll: true });
    if (range) this.input.setSelectionRange(range.start, range.end);
    // Deprecated, but nothing else adds to a textarea's undo history.
    if (document.execCommand("insertText", false, text)) return;
    this.input.setRangeText(text, this.input.selectionStart, this.input.selectionEnd, "end");
    this.input.dispatchEvent(new Event("input"));
  }

  /** Until the next answer comes, marks move with the text, and those that the edit touched are gone. */
  #follow() {
    const [before, after] = [this.#text, this.value];
    const shortest = Math.min(before.length, after.length);
    let head = 0;
    let tail = 0;
    // An edit ends at the caret. Without that, deleting one of two equal sentences could be taken for the other.
    const longestTail = Math.min(shortest, after.length - this.input.selectionEnd);
    while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    while (head < shortest - tail && before[head] === after[head]) head++;
    const shift = after.length - before.length;
    const moved = (mark) => {
      if (mark.end <= head) return [mark];
      return mark.start >= before.length - tail ? [{ ...mark, start: mark.start + shift, end: mark.end + shift }] : [];
    };
    this.#text = after;
    this.setMarks(this.marks.flatMap(moved));
  }
}
