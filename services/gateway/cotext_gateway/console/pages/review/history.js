// A reviewer's latest decisions with what became of them, and everyone's undone reviews.

import { badge, button, table } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { TONES, reviewCard } from "./facts.js";
import { ACTION, more } from "./listing.js";
import { latestDecision, sameName } from "./reviewers.js";

/** `decisions` and `undone` are pages of passages. `onundo` gets a passage's `id` and the `review` to take back. */
export function historyOf(reviewer, decisions, undone, onundo) {
  const own = decisions?.total ? decisionsOf(reviewer, decisions, onundo) : el("p.empty", "Your latest decisions will show here.");
  return el("div.stack", own, undone.total > 0 && undoneOf(undone));
}

function decisionsOf(reviewer, { passages, total }, onundo) {
  const rows = passages.map(({ id, text, reviews }) => {
    const review = latestDecision(reviews, reviewer);
    const isDecisive = (other) => ["accepted", "rejected"].includes(other.verdict) && !sameName(other.reviewer, reviewer);
    const later = reviews.slice(reviews.indexOf(review) + 1).filter(isDecisive);
    return [
      badge(review.verdict, TONES[review.verdict]),
      el("div.stack.tight", el("p.quote", text), review.note && el("p.hint.note", review.note), later.map((other) => reviewCard(other, outcomeOf(review, other)))),
      !later.length && button("Undo", () => onundo({ id, review }), "quiet small"),
    ];
  });
  return el("div.stack.tight", el("h3", `Decisions of ${reviewer}`), table(["Verdict", "Root sentence", ACTION], rows), more(rows, total));
}

function outcomeOf(own, other) {
  if (own.verdict !== "accepted") return other.verdict;
  if (other.verdict === "rejected") return "overruled";
  return own.first === other.first && own.last === other.last ? "confirmed" : "confirmed with other ends";
}

function undoneOf({ passages, total }) {
  const rows = passages.map(({ text, history }) => [
    el("div.stack.tight", el("p.quote", text), history.filter(({ outcome }) => outcome === "undone").map((review) => reviewCard(review))),
  ]);
  return el("div.stack.tight.undone", el("h3", "Undone reviews"), table(["Root sentence"], rows), more(rows, total));
}
