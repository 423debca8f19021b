// The six rules that can link two sentences.

import { table } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

export const RULES = [
  ["coreference", "Coreference", "A pronoun or a name points at something in the other sentence."],
  ["semantic_chain", "Semantic chain", "Both sentences name the same thing, or things that are close."],
  ["parallelism", "Parallelism", "The sentences open or end alike, or are built alike."],
  ["transition_marker", "Transition", "A word such as “however” ties the second sentence to the first."],
  ["logical_continuity", "Continuity", "BERT finds that the second sentence follows the first."],
  ["tense_aspect", "Tense", "The main verbs agree in tense and aspect."],
].map(([key, name, meaning], index) => ({ key, name, meaning, tone: `series-${index + 1}` }));

// Its evidence is both sentences as wholes, and so points at no word.
const WHOLE = "logical_continuity";
const LONGEST_PHRASE = 5;
export const WORD_RULES = RULES.filter(({ key }) => key !== WHOLE);

export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** One chip for each rule, coloured where it links. `rules` is that field of a `pairs` result. */
export function ruleChips(rules) {
  const chip = ({ key, name, meaning, tone }) =>
    el(
      "span.chip",
      { class: rules[key].linked ? `linked ${tone}` : null, title: meaning },
      name,
      el("span.unseen", rules[key].linked ? " links." : " does not link."),
    );
  return el("span.chips", RULES.map(chip));
}

/** The words that link two sentences, as spans that name their `rule`. */
export function linkingWords(rules) {
  const linking = WORD_RULES.filter(({ key }) => rules[key].linked);
  const spans = linking.flatMap((rule) => rules[rule.key].evidence.map((evidence) => ({ ...evidence, rule })));
  // A whole clause as evidence would hide the words in it that other rules point at.
  return spans.filter(({ text }) => text.split(/\s+/).length <= LONGEST_PHRASE);
}

export function ruleTable(rules) {
  const row = ({ key, name, meaning, tone }) => {
    const { linked, score, evidence } = rules[key];
    const quote = ({ text, role }) =>
      el("span", el("mark", { class: linked ? tone : "neutral" }, text), " ", el("span.hint", role));
    const words = key !== WHOLE && evidence.length ? el("div.row", evidence.map(quote)) : null;
    return [name, linked ? "Yes" : "No", score.toFixed(2), words ?? el("span.hint", linked ? meaning : "")];
  };
  return table(["Rule", "Links", { label: "Score", number: true }, "Evidence"], RULES.map(row));
}
