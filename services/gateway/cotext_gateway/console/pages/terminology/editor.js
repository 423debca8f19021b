// A textarea with underlines. They are drawn on an unseen copy of the text behind it, so that typing, undo,
// spelling aids and screen readers stay the browser's own.

import { el, uniqueId } from "../../frame/elements.js";
import { edited, inOrder } from "./corrections.js";
import { Underlines } from "./underlines.js";

// Chromium lays the text out again for each line that it inserts: 2,000 lines take many seconds.
const MOST_INSERTED_LINES = 100;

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
  #isEditing = false;
  #oninput;
  /** The texts { before, after } of each edit that is not in the browser's own undo history. */
  #history = [];

  /**
   * `oninput` gets whether the user has put all of the text away, and `oncaret` the finding that the caret was put into.
   * The findings of `dismissals` are not underlined, and `dismissed` has their ranges in this text.
   */
  constructor({ lang, value, placeholder, dismissals, dismissed, oninput, oncaret }) {
    Object.assign(this, { dismissals, dismissed });
    // A spell checker's red lines would pass for ours, and some send the text to their makers.
    this.input = el("textarea.text", { id: uniqueId(), lang, value, placeholder, spellcheck: "false", rows: 1 });
    this.element = el("div.editor", { lang, translate: "no" }, el("div", this.#underlines.element, this.input));
    this.#text = this.value;
    this.#oninput = oninput;
    let isAllSelected = false;
    this.input.addEventListener("beforeinput", ({ inputType }) => {
      const { value: text, selectionStart, selectionEnd } = this.input;
      isAllSelected = !inputType.startsWith("history") && !(text.slice(0, selectionStart) + text.slice(selectionEnd)).trim();
    });
    this.input.addEventListener("input", () => {
      // Chromium sends an event for each line that `edit` puts in.
      if (this.#isEditing) return;
      this.#follow([difference(this.#text, this.value, this.input.selectionEnd)]);
      oninput(isAllSelected || !this.value.trim());
      isAllSelected = false;
    });
    const report = () => {
      const { selectionStart: from, selectionEnd: to } = this.input;
      const [finding] = [...this.#underlined].find(([, { start, end }]) => start <= from && to <= end) ?? [];
      if (finding) oncaret(finding);
    };
    this.input.addEventListener("click", report);
    this.input.addEventListener("keyup", ({ key }) => /^(Arrow|Home$|End$)/.test(key) && report());
    this.input.addEventListener("keydown", (event) => this.#undo(event));
    this.setPlaces();
  }

  get value() {
    return this.input.value;
  }

  get #underlined() {
    return new Map([...this.marks].filter(([finding]) => !this.dismissals.has(finding)));
  }

  setPlaces({ marks = new Map(), corrections = new Map(), counterparts = new Map() } = {}) {
    Object.assign(this, { marks, corrections, counterparts });
    this.#underlines.draw(this.#text, this.#underlined);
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

  moveCaretTo(finding) {
    const start = this.startOf(finding);
    if (start !== undefined) this.input.setSelectionRange(start, start);
  }

  /** Scroll the editor, and not the page, to a finding. */
  reveal(finding) {
    const start = this.startOf(finding);
    if (start === undefined) return;
    const [box, frame] = [this.#underlines.boxAt(start), this.element.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) this.element.scrollTop += box.top - frame.top - frame.height / 3;
  }

  /** Make the corrections of those findings whose words have not been edited since the check. */
  correct(findings) {
    const editsOf = (finding) => {
      const shift = this.corrections.get(finding).start - finding.correction.range.start;
      return finding.correction.edits.map(({ start, end, text }) => ({ start: start + shift, end: end + shift, text }));
    };
    const ready = findings.filter((finding) => this.corrections.has(finding));
    const edits = inOrder(ready.flatMap(editsOf));
    for (const ranges of [this.marks, this.corrections]) for (const finding of ready) ranges.delete(finding);
    if (edits.length) this.edit(edits);
    return ready.length;
  }

  /** Make sorted edits { start, end, text } as one replacement, since only that can be undone in one step. */
  edit(edits) {
    const [text, start, end] = [edited(this.value, edits), edits[0].start, edits.at(-1).end];
    this.#isEditing = true;
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, end);
    // Deprecated, but nothing else adds to a textarea's undo history.
    if (text.split("\n").length > MOST_INSERTED_LINES || !document.execCommand("insertText", false, text)) {
      this.input.setRangeText(text, start, end, "end");
      this.#history.push({ before: this.#text, after: this.value });
    }
    this.#isEditing = false;
    this.#follow(edits);
    this.#oninput(false);
  }

  #undo(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey;
    if (!isUndo || this.#history.at(-1)?.after !== this.value) return;
    event.preventDefault();
    this.input.value = this.#history.pop().before;
    this.#follow([difference(this.#text, this.value, 0)]);
    this.#oninput(false);
  }

  /** Empty the text, and leave the focus where it is. */
  clear() {
    this.input.value = "";
    this.#follow([{ start: 0, end: this.#text.length, text: "" }]);
  }

  /** Until the next answer comes, the places move with the text, and those that an edit touched are gone. */
  #follow(edits) {
    for (const edit of edits.toReversed()) {
      for (const ranges of [this.marks, this.counterparts, this.dismissed]) move(ranges, edit.start, edit.end, shiftBy(edit));
      // Letters added to either end of a word outdate its correction too.
      move(this.corrections, edit.start - 1, edit.end + 1, shiftBy(edit));
    }
    this.#text = this.value;
    this.setPlaces(this);
  }
}

function shiftBy({ start, end, text }) {
  return text.length - (end - start);
}

/** The one edit that turns `before` into `after`. */
function difference(before, after, caret) {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  // An edit ends at the caret. Without that, deleting one of two equal sentences could be taken for the other.
  const longestTail = Math.min(shortest, after.length - caret);
  while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (head < shortest - tail && before[head] === after[head]) head++;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

/** Shift the ranges that follow an edit from `start` to `end`, and drop those that overlap it. */
function move(ranges, start, end, shift) {
  for (const [finding, range] of ranges) {
    if (range.end <= start) continue;
    if (range.start < end) ranges.delete(finding);
    else ranges.set(finding, { start: range.start + shift, end: range.end + shift });
  }
}
