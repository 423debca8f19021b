// What is known of a passage beside its text.

import { badge, externalLink } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

const FORMER_REVIEWS = 3;

export const TONES = { pending: "neutral", ignored: "neutral", accepted: "accent", confirmed: "ok", rejected: "error" };

export function factsOf({ id, topic, wikidata, document }) {
  const search = `https://www.wikidata.org/w/index.php?search=${encodeURIComponent(topic)}`;
  const entity = wikidata ? externalLink(wikidata, wikidata.split("/").at(-1)) : externalLink(search, "Look it up");
  const title = document.title || "Untitled";
  const entries = [
    ["Topic", el("strong", topic)],
    ["Wikidata", entity],
    ["Source", document.source ? externalLink(document.source, document.title || document.source) : title],
    ["Passage", el("code", id)],
  ];
  return el("dl.facts", entries.map(([label, value]) => [el("dt.label", label), el("dd", value)]));
}

/** Notes that were only typed over are left to the API: there is one for each correction. */
export function otherReviews({ reviews, history }, own) {
  const current = reviews.filter((review) => review.verdict || (review !== own && review.note));
  const former = history.filter(({ verdict, outcome, note }) => verdict || (outcome === "undone" && note));
  return [...current, ...former.slice(-FORMER_REVIEWS)].map((review) => reviewCard(review));
}

/** A review that no longer counts has an `outcome`. */
export function reviewCard({ reviewer, verdict, note, outcome }, label = verdict ?? "draft") {
  const title = el("p", badge(label, outcome ? "neutral" : TONES[verdict]), " by ", reviewer, outcome && el("span.muted", `, then ${outcome}`));
  return el("div.earlier", title, note && el("p.note", note));
}
