// What is known of a passage beside its text.

import { badge, externalLink } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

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

export function otherReviews({ reviews }, own) {
  return reviews
    .filter((review) => review !== own && (review.verdict || review.note))
    .map(({ reviewer, verdict, note }) =>
      el("div.earlier", el("p", badge(verdict ?? "draft", TONES[verdict]), " by ", reviewer), note && el("p.note", note)),
    );
}
