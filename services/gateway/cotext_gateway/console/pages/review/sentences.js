// A passage in its surroundings, with the rules that link its sentences.

import { badge } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { CodePoints } from "../../frame/offsets.js";
import { RULES, WORD_RULES, percent } from "../boundaries/rules.js";

const CONTEXT = 2;
const LONGEST_QUOTE = 32;

/** `links` has the models' `answer` once it has come, or else perhaps `hasFailed`. */
export function sentencesOf({ sentences, root, match, accepted_nearby: nearby }, { first, last }, links) {
  function roleOf(number) {
    if (isInside({ first, last }, number)) return number === root ? "root" : "inside";
    return number === first - 1 || number === last + 1 ? "outside" : "context";
  }
  const shown = sentences.filter(({ number }) => number >= first - 1 - CONTEXT && number <= last + 1 + CONTEXT);
  const items = shown.map(({ number, text, before }) => {
    const role = roleOf(number);
    const words = role === "root" ? new CodePoints(text).marked([match], (piece) => el("mark.match", piece)) : text;
    const marks = nearby.filter((other) => isInside(other, number)).map(({ topic }) => badge(`accepted under ${topic}`, "ok"));
    const sentence = el(
      "div.sentence",
      { class: role },
      el("span.role", role !== "context" && role),
      el("p.text", before && el("span.speaker", before), el("span.words", words), marks),
    );
    const judgement = links.answer?.links[number - links.answer.first];
    const label = labelAfter({ first, last }, number);
    const isDisputed = nearby.some((other) => ![null, label].includes(labelAfter(other, number)));
    const dispute = isDisputed && el("span.dispute", `An accepted passage ${label === "continue" ? "has its edge" : "runs on"} here, so this pair would not be exported.`);
    const gap = el("div.gap", { class: label === "continue" ? "within" : null }, gapOf(judgement, links), dispute);
    return el("li", sentence, label && gap);
  });
  return el("ol.sentences", items);
}

export function legend() {
  return el("p.hint.legend", "Accept it if the inside sentences are about one thing, and both outside ones are about something else.");
}

export function excerpt(text, longest) {
  return [...text].length > longest ? `${[...text].slice(0, longest).join("").replace(/\s\S*$/, "")}…` : text;
}

function isInside({ first, last }, number) {
  return number >= first && number <= last;
}

/** How a passage's export labels the pair that starts with this sentence, or null if it has no such pair. */
function labelAfter({ first, last }, number) {
  if (number === first - 1 || number === last) return "not_continue";
  return isInside({ first, last }, number) ? "continue" : null;
}

function gapOf(judgement, { hasFailed }) {
  if (!judgement) return el("span.hint", hasFailed ? "The rules could not be run." : "…");
  const { probability, rules } = judgement;
  const chip = (rule) => {
    const words = WORD_RULES.includes(rule) && rule.key !== "tense_aspect" ? quoted(rules[rule.key].evidence) : "";
    return el("span.badge", { class: rule.tone, title: rule.meaning }, rule.name, words && el("span.evidence", `: ${words}`));
  };
  return [el("span.hint", `${percent(probability)} continues`), RULES.filter(({ key }) => rules[key].linked).map(chip)];
}

/** The first linking words of each sentence. */
function quoted(evidence) {
  const sides = ["first", "second"].map((side) => evidence.find(({ sentence }) => sentence === side)?.text).filter(Boolean);
  const distinct = sides.filter((text, index) => !index || text.toLowerCase() !== sides[0].toLowerCase());
  return distinct.map((text) => excerpt(text, LONGEST_QUOTE)).join(" → ");
}
