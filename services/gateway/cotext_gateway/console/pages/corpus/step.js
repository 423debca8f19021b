// What each step has: a form on the left, and its answer on the right.

import { call } from "../../frame/api.js";
import { curlPanel } from "../../frame/curl.js";
import { el } from "../../frame/elements.js";
import { fileButton } from "../../frame/files.js";
import { Task } from "../../frame/task.js";

export function createStep(placeholder) {
  const curl = curlPanel();
  const task = new Task(curl);
  const output = el("div.stack.outcome", el("p.card.empty", placeholder));
  const layout = (inputs, ...below) =>
    el(
      "div.columns.wide-right",
      el("div.stack", el("div.card", inputs), curl.element),
      el("div.stack", task.element, output, below),
    );
  return { curl, task, output, layout };
}

export function spanishArea(rows, value) {
  return el("textarea.text", { rows, value, lang: "es", spellcheck: "false" });
}

export function numberInput(value, min, max) {
  return el("input", { type: "number", value, min, max, required: true });
}

export const RECORD_FILES = ".csv,.tsv,.txt,.xlsx,.json,.jsonl";

/** `part` is "sentence", or "all" for a corpus's contexts too. */
export function readTexts(file, part, options) {
  return call({ path: "/v1/corpus/texts", query: { part }, files: { file } }, options);
}

/** A button that puts a file's texts into a textarea, one a line. */
export function openTextsButton(textarea, task, part, onopened) {
  const opened = ({ texts }) => {
    textarea.value = texts.join("\n");
    onopened();
  };
  const onfiles = ([file]) => task.perform((options) => readTexts(file, part, options), opened);
  return fileButton({ label: "Open a file", accept: `${RECORD_FILES},.docx`, kind: "quiet", onfiles });
}

export function fixed(value) {
  return value === null
    ? "–"
    : value
        .toFixed(2)
        .replace(/^-(?=0\.00)/, "")
        .replace("-", "−");
}
