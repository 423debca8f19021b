// A context with its problems marked and named.

import { badge } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { CodePoints } from "../../frame/offsets.js";

const NAMES = {
  forbidden_keyword: "Keyword",
  too_long: "Too long",
  repeats_sentence: "Repetition",
  paraphrases_sentence: "Paraphrase",
  placeholder: "Placeholder",
  wrong_language: "Language",
  too_short: "Too short",
  unrelated: "Unrelated",
  refusal: "Refusal",
  cut_off: "Cut off",
  repeats_prompt: "Instructions",
};

export function verdictBadge({ valid }) {
  return valid ? badge("Valid", "ok") : badge("Not valid", "error");
}

/** The context, and then the sentence that it leads into. */
export function passage(context, problems, sentence, keywords) {
  const spans = problems.filter(({ start }) => start !== null);
  const marked = new CodePoints(context).marked(spans, (piece, { message }) =>
    el("mark.error", { title: message }, piece),
  );
  return el(
    "div.passage",
    context && el("p.text", { lang: "es" }, marked),
    el("div.then", el("span.hint", "Then the sentence"), sentenceWith(sentence, keywords)),
  );
}

export function sentenceWith(sentence, keywords) {
  const wanted = new Set(keywords.map((keyword) => keyword.toLowerCase()));
  const pieces = sentence.split(/(\d+(?:[.,:]\d+)+|[\p{L}\p{M}\p{N}]+)/u);
  return el(
    "p.text",
    { lang: "es" },
    pieces.map((piece) => (wanted.has(piece.toLowerCase()) ? el("mark.accent", piece) : piece)),
  );
}

export function problemList(problems) {
  const entry = ({ code, message }) => el("li", badge(NAMES[code] ?? code, "error"), el("span", message));
  return problems.length > 0 && el("ul.problems", problems.map(entry));
}
