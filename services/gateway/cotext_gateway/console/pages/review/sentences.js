// A passage in its surroundings, with the rules that link its sentences.

import { el } from "../../frame/elements.js";
import { CodePoints } from "../../frame/offsets.js";
import { RULES, WORD_RULES, percent } from "../boundaries/rules.js";

const CONTEXT = 2;
const LONGEST_QUOTE = 32;

/** `links` has the models' `answer` once it has come, or else perhaps `hasFailed`. */
export function sentencesOf({ sentences, root, match }, { first, last }, links) {
  function roleOf(number) {
    if (number >= first && number <= last) return number === root ? "root" : "inside";
    return number === first - 1 || number === last + 1 ? "outside" : "context";
  }
  const shown = sentences.filter(({ number }) => number >= first - 1 - CONTEXT && number <= last + 1 + CONTEXT);
  const items = shown.map(({ number, text, before }) => {
    const role = roleOf(number);
    const words = role === "root" ? new CodePoints(text).marked([match], (piece) => el("mark.match", piece)) : text;
    const sentence = el(
      "div.sentence",
      { class: role },
      el("span.role", role !== "context" && role),
      el("p.text", before && el("span.speaker", before), el("span.words", words)),
    );
    const judgement = links.answer?.links[number - links.answer.first];
    const gap = el("div.gap", { class: number >= first && number < last ? "within" : null }, gapOf(judgement, links));
    return el("li", sentence, number >= first - 1 && number <= last && gap);
  });
  return el("ol.sentences", items);
}

export function legend() {
  return el("p.hint.legend", "Accept it if the inside sentences are about one thing, and both outside ones are about something else.");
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
  return distinct.map((text) => ([...text].length > LONGEST_QUOTE ? `${[...text].slice(0, LONGEST_QUOTE).join("")}…` : text)).join(" → ");
}
