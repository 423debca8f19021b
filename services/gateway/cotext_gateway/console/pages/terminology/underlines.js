// An unseen copy of a text, with its underlines. It has a block for each line, and only the lines that change are
// drawn again: laying out a long decree whole would make typing lag.

import { el } from "../../frame/elements.js";
import { isPassage } from "./checking.js";

export class Underlines {
  element = el("div.copy.text", { "aria-hidden": true });
  #lines = [];

  /** `marks` maps findings to { start, end }, in UTF-16 units. Where they overlap, the first is seen. */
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

  /** A finding's underlines: it has a new one on each line, and wherever another finding begins or ends. */
  of(finding) {
    const blocks = [...this.element.children];
    return this.#lines.flatMap((line, number) =>
      line.flatMap((piece, position) => (piece.findings.includes(finding) ? [blocks[number].childNodes[position]] : [])),
    );
  }

  /** Where the character at `index` is in the viewport. */
  boxAt(index) {
    let offset = index;
    for (const block of this.element.children) {
      for (const node of block.childNodes) {
        if (offset < node.textContent.length) return characterBox(node.firstChild ?? node, offset);
        offset -= node.textContent.length;
      }
      if (offset-- === 0) return lastLineBox(block);
    }
  }
}

function characterBox(node, offset) {
  const range = new Range();
  range.setStart(node, offset);
  range.setEnd(node, offset + 1);
  return range.getBoundingClientRect();
}

function lastLineBox(block) {
  const range = new Range();
  range.selectNodeContents(block);
  return [...range.getClientRects()].at(-1) ?? block.getBoundingClientRect();
}

/** The text, cut at both ends of every mark, as pieces { text, findings }. */
function piecesOf(text, marks) {
  const ends = [...marks.values()].flatMap(({ start, end }) => [start, end]);
  const cuts = Uint32Array.from(new Set([0, text.length, ...ends])).sort();
  const pieces = new Map();
  for (let index = 1; index < cuts.length; index++) {
    pieces.set(cuts[index - 1], { text: text.slice(cuts[index - 1], cuts[index]), findings: [] });
  }
  for (const [finding, { start, end }] of marks) {
    for (let cut = start; cut < end; cut += pieces.get(cut).text.length) pieces.get(cut).findings.push(finding);
  }
  return pieces.values();
}

/** Each line as its pieces. */
function linesOf(text, marks) {
  const lines = [[]];
  for (const piece of piecesOf(text, marks)) {
    piece.text.split("\n").forEach((part, index) => {
      if (index) lines.push([]);
      if (part) lines.at(-1).push({ text: part, findings: piece.findings });
    });
  }
  return lines;
}

/** A passage has a look of its own, so that a wrong term inside it stands out. */
function classOf({ findings: [shown] }) {
  return shown && (isPassage(shown) ? `${shown.severity} passage` : shown.severity);
}

function looksAlike(one, other) {
  const isSame = (piece, index) => piece.text === other[index].text && classOf(piece) === classOf(other[index]);
  return one.length === other.length && one.every(isSame);
}

function block(line) {
  const pieces = line.map((piece) => (classOf(piece) ? el("mark", { class: classOf(piece) }, piece.text) : piece.text));
  return el("div", pieces.length ? pieces : el("br"));
}
