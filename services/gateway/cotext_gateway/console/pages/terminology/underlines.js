// An unseen copy of a text, with its underlines. It has a block for each line, and only the lines that change are
// drawn again: laying out a long decree whole would make typing lag.

import { el } from "../../frame/elements.js";
import { markedPieces } from "../../frame/offsets.js";

export class Underlines {
  element = el("div.copy.text", { "aria-hidden": true });
  #lines = [];

  /** `marks` are { start, end, finding }, in UTF-16 units. */
  draw(text, marks) {
    const [old, lines] = [this.#lines, linesOf(text, marks)];
    const shortest = Math.min(old.length, lines.length);
    let head = 0;
    let tail = 0;
    while (head < shortest && looksAlike(old[head], lines[head])) head++;
    while (tail < shortest - head && looksAlike(old.at(-1 - tail), lines.at(-1 - tail))) tail++;
    const blocks = [...this.element.children];
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) fresh.append(block(line));
    for (const stale of blocks.slice(head, old.length - tail)) stale.remove();
    this.element.insertBefore(fresh, blocks[old.length - tail] ?? null);
    this.#lines = lines;
  }

  /** A finding's underlines: one for each line that it stands on. */
  of(finding) {
    return this.#lines.flatMap((line, number) => {
      const position = line.findIndex((piece) => piece.finding === finding);
      return position < 0 ? [] : [this.element.children[number].childNodes[position]];
    });
  }
}

/** Each line as its pieces { text, finding? }. */
function linesOf(text, marks) {
  const plain = (from, to) => text.slice(from, to);
  const pieces = markedPieces(plain, marks, (piece, { finding }) => ({ text: piece, finding }), 0, text.length);
  const lines = [[]];
  for (const piece of pieces) {
    (piece.text ?? piece).split("\n").forEach((part, index) => {
      if (index) lines.push([]);
      if (part) lines.at(-1).push({ text: part, finding: piece.finding });
    });
  }
  return lines;
}

function looksAlike(one, other) {
  const isSame = ({ text, finding }, index) => text === other[index].text && finding?.severity === other[index].finding?.severity;
  return one.length === other.length && one.every(isSame);
}

function block(line) {
  const pieces = line.map(({ text, finding }) => (finding ? el("mark", { class: finding.severity }, text) : text));
  return el("div", pieces.length ? pieces : el("br"));
}
