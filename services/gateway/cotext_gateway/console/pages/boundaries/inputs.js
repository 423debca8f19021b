// The text and the options, and the request that they make.

import { choice, field, select } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { topicsOf } from "./topics.js";

const EXAMPLE = [
  "Our teachers have carried the schools through three hard years.",
  "They worked in crowded classrooms for too little pay.",
  "Therefore we will hire more teachers for every school.",
  "We will hire more assistants for every classroom, too.",
  "Last winter the price of electricity doubled.",
  "It rose because our power stations burn imported gas.",
  "However, the new wind farms already supply cheaper electricity.",
  "They will power a million homes by spring.",
].join(" ");

const MODES = [
  ["topic", "Topics"],
  ["paragraph", "Paragraphs"],
  ["passages", "Mentions"],
];
const PURPOSES = {
  topic: "Cuts the text where its subject changes.",
  paragraph: "Cuts the text where a writer would start a paragraph.",
  passages: "Finds the passages that mention given topics, in English text.",
};

export const LANGUAGES = { en: "English", de: "German", it: "Italian" };
export const FORMATS = { text: "Plain text", markdown: "Markdown", transcript: "Transcript", vtt: "WebVTT", srt: "SRT" };
const LIMITS = { max_chars: "Characters at most", max_tokens: "Tokens at most", min_chars: "Characters at least" };

/** `onchange` is called when an option has changed, since the result in view is then no longer its result. */
export function createInputs(onchange) {
  let mode;
  const size = () => el("input", { type: "number", min: 1, max: 10_000_000 });
  const detected = (names) => select([["", "Detect"], ...Object.entries(names)]);
  const text = el("textarea.text", { rows: 12, value: EXAMPLE, spellcheck: "false" });
  const topics = el("textarea", { rows: 3, placeholder: "education: school, teacher" });
  const [language, format, longest] = [detected(LANGUAGES), detected(FORMATS), size()];
  const limits = Object.entries(LIMITS).map(([name, label]) => ({ name, label, input: size() }));
  const explain = el("input", { type: "checkbox", checked: true });
  const purpose = el("span.hint");
  const topicsField = field("Topics", topics, "One a line, with other names after a colon. Empty: political issues.");
  const forSegments = [field("Language", language), field("Format", format), ...limits.map(({ label, input }) => field(label, input))];

  function setMode(chosen) {
    mode = chosen;
    purpose.textContent = PURPOSES[mode];
    topicsField.hidden = mode !== "passages";
    for (const each of forSegments) each.hidden = mode === "passages";
    longest.placeholder = mode === "passages" ? "12" : "";
  }

  function request() {
    const json = { text: text.value, max_sentences: longest.valueAsNumber || undefined, explain: explain.checked };
    if (mode === "passages") {
      const listed = topicsOf(topics.value).map(({ name, aliases }) => ({ name, aliases }));
      return { path: "/v1/boundary/passages", json: { ...json, topics: listed.length ? listed : undefined } };
    }
    const sizes = Object.fromEntries(limits.map(({ name, input }) => [name, input.valueAsNumber || undefined]));
    const reading = { language: language.value || undefined, format: format.value || undefined };
    return { path: "/v1/boundary/segments", json: { ...json, granularity: mode, ...reading, ...sizes } };
  }

  setMode("topic");
  const options = el(
    "div.stack",
    { onchange },
    el("div.field", el("span.label", "Split by"), el("div", choice("Split by", MODES, mode, setMode)), purpose),
    topicsField,
    el("div.options", forSegments.slice(0, 2), field("Sentences at most", longest), forSegments.slice(2)),
    el("label.check", explain, "Rules at each gap", el("span.hint", "(slower)")),
  );
  return { text, fields: [field("Text", text), options], request };
}
