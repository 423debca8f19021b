// One sense's uses, lined up on the word.

import { badge, inPortions } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { counted } from "./shares.js";

const LINES_AT_ONCE = 25;
const CONTEXT = 160;

export const ORDERS = [
  ["line", "Line"],
  ["before", "Words before"],
  ["after", "Words after"],
  ["weight", "Least sure first"],
];

/** `pick(use)` brings one of the sense's uses into view. */
export function concordance({ title, name, tone, keywords, uses }, order, lang) {
  const sorted = inOrder(uses, order);
  const lines = el("div.lines", { lang });
  const drawn = new Map();
  const { reveal } = inPortions(lines, sorted, (use) => drawn.set(use, line(use)).get(use), LINES_AT_ONCE);
  const element = el(
    "section.card.stack.tight.sense",
    { ...tone, "aria-label": `Sense ${title}` },
    el(
      "div.row",
      el("h2", el("span.dot"), title, name && el("span.muted", { lang }, ` ${name}`)),
      el("span.hint", counted(uses.length, "use")),
      el("span.chips", { lang }, keywords.map((keyword) => badge(keyword, tone.class))),
    ),
    lines,
  );
  function pick(use) {
    reveal(sorted.indexOf(use));
    drawn.get(use).focus();
  }
  return { element, pick };
}

function inOrder(uses, order) {
  if (order === "line") return uses;
  if (order === "weight") return uses.toSorted((a, b) => a.weight - b.weight);
  // As in any concordancer, the context before the word is read from the word outwards.
  const words = (text) => text.match(/\p{sc=Han}|[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const key = (use) => (order === "after" ? words(use.after) : words(use.before).reverse()).slice(0, 5).join(" ");
  const keys = new Map(uses.map((use) => [use, key(use)]));
  const { compare } = new Intl.Collator();
  return uses.toSorted((a, b) => compare(keys.get(a), keys.get(b)));
}

function line({ file, line, place, before, target, after, weight }) {
  const [left, right] = [[...before], [...after]];
  return el(
    "div.line",
    { tabindex: -1, class: file && "in-file" },
    el("span.hint.number", { title: place }, file && el("span.file", file), file && ":", line),
    el(
      "span.use.text",
      el("span.before", el("span", left.length > CONTEXT && "…", left.slice(-CONTEXT).join(""))),
      el("span.after", el("mark", target), right.slice(0, CONTEXT).join(""), right.length > CONTEXT && "…"),
    ),
    el("span.hint.number", { title: "Weight of this sense" }, weight.toFixed(2)),
  );
}
