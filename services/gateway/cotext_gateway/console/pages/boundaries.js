// A text split into passages, with the rules at each gap.

import { button, choice, field, form, heading } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { announce, el, fill } from "../frame/elements.js";
import { openButton, save } from "../frame/files.js";
import { CodePoints } from "../frame/offsets.js";
import { InputError, Task } from "../frame/task.js";
import { counted, passageRows, reading, segmentRows } from "./boundaries/reading.js";
import { WORD_RULES } from "./boundaries/rules.js";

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
  passages: "Finds the passages that mention given topics.",
};

export function create(page) {
  const curl = curlPanel();
  const task = new Task(curl);
  const output = el("section.card.stack.outcome", { "aria-label": "Passages" }, el("p.empty", "The passages will show here."));
  const highlighted = new Set(WORD_RULES.map(({ key }) => key).filter((key) => key !== "tense_aspect"));
  const inputs = createInputs();

  function run(options) {
    const text = inputs.text.value;
    if (!text.trim()) return task.fail(new InputError("Type or paste a text first."));
    task.run(inputs.request(), (answer) => show(output, new CodePoints(text), answer, highlighted), options);
  }

  const actions = el("div.row", el("button.primary", "Find passages"), openButton(inputs.text, task, run));
  fill(
    page.root,
    heading("Boundaries", "Where does one passage end and the next begin? Six rules show what ties sentences together."),
    el(
      "div.columns.wide-right",
      el("div.stack", el("div.card", form(run, inputs.fields, actions)), curl.element),
      el("div.stack", task.element, output),
    ),
  );
  run({ unasked: true });
}

function createInputs() {
  let mode;
  const text = el("textarea.text", { rows: 12, value: EXAMPLE, spellcheck: "false" });
  const topics = el("textarea", { rows: 3, placeholder: "education: school, teacher" });
  const longest = el("input", { type: "number", min: 1, max: 100000 });
  const explain = el("input", { type: "checkbox", checked: true });
  const purpose = el("span.hint");
  const topicsField = field("Topics", topics, "One a line, with other names after a colon. Empty: political issues.");
  const explainField = el("label.check", explain, "Rules at each gap", el("span.hint", "(slower)"));

  function setMode(chosen) {
    mode = chosen;
    purpose.textContent = PURPOSES[mode];
    topicsField.hidden = mode !== "passages";
    explainField.hidden = mode === "passages";
    longest.placeholder = mode === "passages" ? "6" : "Any";
  }

  function request() {
    const json = { text: text.value, max_sentences: longest.valueAsNumber || undefined };
    if (mode === "passages") return { path: "/v1/boundary/passages", json: { ...json, topics: topicsIn(topics.value) } };
    return { path: "/v1/boundary/segments", json: { ...json, granularity: mode, explain: explain.checked } };
  }

  setMode("topic");
  const fields = [
    field("English text", text),
    el("div.field", el("span.label", "Split by"), el("div", choice("Split by", MODES, mode, setMode)), purpose),
    topicsField,
    el("div.row.fields", field("Sentences at most", longest), explainField),
  ];
  return { text, fields, request };
}

function topicsIn(text) {
  const lines = text.split("\n").map((line) => line.split(/[:,;\t]/).map((name) => name.trim()).filter(Boolean));
  const topics = lines.filter((names) => names.length).map(([name, ...aliases]) => ({ name, aliases }));
  return topics.length ? topics : undefined;
}

function show(output, points, answer, highlighted) {
  const rows = answer.passages ? passageRows(answer) : segmentRows(answer);
  const title = counted((answer.passages ?? answer.segments).length, "passage");
  announce(title);
  if (!rows.length) return fill(output, el("p.empty", "No passage was found in this text."));
  const body = el("div");
  const draw = () => fill(body, reading(points, rows, highlighted));
  const saveAnswer = () => save("passages.json", JSON.stringify(answer, null, 2), "application/json");
  fill(
    output,
    el("div.row.spread", el("h2", title), button("Save as JSON", saveAnswer, "quiet small")),
    rows.some((row) => row.after) && legend(highlighted, draw),
    body,
  );
  draw();
}

function legend(highlighted, onchange) {
  const entry = ({ key, name, meaning, tone }) => {
    const toggle = () => {
      if (!highlighted.delete(key)) highlighted.add(key);
      onchange();
    };
    const box = el("input", { type: "checkbox", checked: highlighted.has(key), onchange: toggle });
    return el("label.check", { class: tone, title: meaning }, box, name);
  };
  return el("div.legend.row", { role: "group", "aria-label": "Highlight" }, el("span.label", "Highlight"), WORD_RULES.map(entry));
}
