// The API counts code points. JavaScript counts UTF-16 units, of which an emoji has two.

export class CodePoints {
  #units = null;

  constructor(text) {
    this.text = text;
    if (!/[\ud800-\udbff]/.test(text)) return;
    this.#units = [0];
    for (const character of text) this.#units.push(this.#units.at(-1) + character.length);
  }

  get length() {
    return this.#units ? this.#units.length - 1 : this.text.length;
  }

  /** The index in the string of an offset from the API. */
  index(offset) {
    const within = Math.max(0, Math.min(offset, this.length));
    return this.#units ? this.#units[within] : within;
  }

  /** The indexes of a span from the API, or null if there is no span. */
  range(span) {
    return span?.start == null ? null : { start: this.index(span.start), end: this.index(span.end) };
  }

  slice(start, end = this.length) {
    return this.text.slice(this.index(start), this.index(end));
  }

  /**
   * The text from `start` to `end`, with `wrap(piece, span)` in place of each span { start, end }.
   * Of two spans that overlap, the later one keeps only what the earlier one leaves.
   */
  marked(spans, wrap, { start = 0, end = this.length } = {}) {
    const pieces = [];
    let position = start;
    for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      const [from, to] = [Math.max(span.start, position), Math.min(span.end, end)];
      if (from >= to) continue;
      pieces.push(this.slice(position, from), wrap(this.slice(from, to), span));
      position = to;
    }
    pieces.push(this.slice(position, end));
    return pieces.filter((piece) => piece !== "");
  }
}
