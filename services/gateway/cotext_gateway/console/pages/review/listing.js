// What the overview's tables have in common.

import { el } from "../../frame/elements.js";

export const ACTION = { label: "Action", number: true };
export const count = (label) => ({ label, number: true });
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export function more(rows, total) {
  return total > rows.length && el("p.hint", `${rows.length} of ${total.toLocaleString()}. `, el("code", "cotext review"), " lists them all.");
}
