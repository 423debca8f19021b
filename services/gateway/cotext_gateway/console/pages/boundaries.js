// A text split into passages, with the rules at each gap.

import { call } from "../frame/api.js";
import { badge, button, form, heading } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { announce, el, fill } from "../frame/elements.js";
import { openButton, save } from "../frame/files.js";
import { CodePoints } from "../frame/offsets.js";
import { InputError, Task } from "../frame/task.js";
import { FORMATS, LANGUAGES, createInputs } from "./boundaries/inputs.js";
import { counted, passageRows, reading, segmentRows } from "./boundaries/reading.js";
import { WORD_RULES } from "./boundaries/rules.js";

export function create(page) {
  const curl = curlPanel();
  const task = new Task(curl);
  const output = el("section.card.stack.outcome", { "aria-label": "Passages" }, el("p.empty", "The passages will show here."));
  const highlighted = new Set(WORD_RULES.map(({ key }) => key).filter((key) => key !== "tense_aspect"));
  const inputs = createInputs(() => (editor.reportValidity() ? run() : task.fail(new InputError("Correct the marked option."))));

  /** Only the server can tell a text's language, and it refuses to run the English rules on another. */
  async function split(request, options) {
    curl.show(request);
    try {
      return { answer: await call(request, options) };
    } catch (error) {
      if (error.code !== "unsupported_language" || !request.json.explain) throw error;
      return { ...(await split({ ...request, json: { ...request.json, explain: false } }, options)), lacksRules: true };
    }
  }

  function run(options) {
    const request = inputs.request();
    const { text } = request.json;
    if (!text.trim()) return task.fail(new InputError("Type or paste a text first."));
    task.perform((calling) => split(request, calling), (result) => show(output, new CodePoints(text), result, highlighted), options);
  }

  const actions = el("div.row", el("button.primary", "Find passages"), openButton(inputs.text, task, run, ".txt,.md,.markdown,.docx,.vtt,.srt,text/plain"));
  const editor = form(run, inputs.fields, actions);
  fill(
    page.root,
    heading("Boundaries", "Where does one passage end and the next begin? Six rules show what ties sentences together."),
    el("div.columns.wide-right", el("div.stack", el("div.card", editor), curl.element), el("div.stack", task.element, output)),
  );
  run({ unasked: true });
}

function show(output, points, { answer, lacksRules }, highlighted) {
  const rows = answer.passages ? passageRows(answer) : segmentRows(answer);
  const title = counted((answer.passages ?? answer.segments).length, "passage");
  announce(title);
  if (!rows.length) return fill(output, el("p.empty", "No passage was found in this text."));
  const body = el("div", { class: answer.format === "markdown" ? "keeps-lines" : null });
  const draw = () => fill(body, reading(points, rows, highlighted, answer.language));
  const saveAnswer = () => save("passages.json", JSON.stringify(answer, null, 2), "application/json");
  const readAs = [LANGUAGES[answer.language] ?? answer.language, FORMATS[answer.format]].filter(Boolean).map((name) => badge(name));
  fill(
    output,
    el("div.row.spread", el("div.row", el("h2", title), readAs), button("Save as JSON", saveAnswer, "quiet small")),
    lacksRules && el("p.hint", "The six rules read only English, so none are shown."),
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
