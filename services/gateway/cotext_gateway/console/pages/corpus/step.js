// What each step has: a form on the left, and its answer on the right.

import { curlPanel } from "../../frame/curl.js";
import { el } from "../../frame/elements.js";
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

/** The lines that hold anything. */
export function linesOf(textarea) {
  return textarea.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function fixed(value) {
  return value === null
    ? "–"
    : value
        .toFixed(2)
        .replace(/^-(?=0\.00)/, "")
        .replace("-", "−");
}
