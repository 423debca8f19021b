// Findings that the writer has set aside. Each holds for its own place, and until its words change.

const SIDES = ["german", "italian"];

export class Dismissals {
  /** For each dismissed finding, its range in that text. The editors move these as the texts change. */
  german = new Map();
  italian = new Map();

  /** `editors` has the `german` and the `italian` editor. */
  add(finding, editors) {
    const side = SIDES.find((each) => editors[each].marks.has(finding));
    if (side) this[side].set(finding, editors[side].marks.get(finding));
  }

  remove(finding) {
    for (const side of SIDES) this[side].delete(finding);
  }

  /** Carry the dismissals over to the findings of a new check, as `located` gives them. */
  renew(places) {
    for (const side of SIDES) {
      const earlier = new Set([...this[side]].map(identity));
      this[side].clear();
      for (const entry of places[side].marks) if (earlier.has(identity(entry))) this[side].set(...entry);
    }
  }

  has(finding) {
    return SIDES.some((side) => this[side].has(finding));
  }
}

function identity([{ kind, concept, text, source_span: span }, { start, end }]) {
  return JSON.stringify([kind, concept, text, span?.text, start, end]);
}
