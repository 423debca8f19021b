// The uses of a word, grouped by sense.

import { button, field, form, heading, inPortions, notice, select } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { ask } from "../frame/dialogs.js";
import { announce, el, fill, uniqueId } from "../frame/elements.js";
import { openButton, save, saveTableButtons } from "../frame/files.js";
import { CodePoints } from "../frame/offsets.js";
import { InputError, Task } from "../frame/task.js";
import { ORDERS, concordance } from "./senses/concordance.js";
import { EXAMPLES } from "./senses/examples.js";
import { plot } from "./senses/plot.js";

const LANGUAGES = { en: "English", zh: "Chinese", de: "German", it: "Italian", es: "Spanish", fr: "French", ru: "Russian" };
const TONES = 6;

export function create(page) {
  const curl = curlPanel();
  const task = new Task(curl);
  const output = el("div.stack.outcome", el("p.card.empty", "The senses will show here."));
  const word = el("input", { required: true, autocapitalize: "off" });
  const codes = el("datalist", { id: uniqueId() }, Object.entries(LANGUAGES).map(([value, name]) => el("option", { value }, name)));
  const language = el("input", { required: true, list: codes.id, autocapitalize: "off" });
  const count = el("input", { type: "number", min: 1, max: 100, placeholder: "Auto" });
  const uses = el("textarea.text", { rows: 15, wrap: "off", spellcheck: "false" });

  function run(options) {
    const lines = uses.value.split("\n").map((text, index) => ({ id: index + 1, text }));
    const instances = lines.filter(({ text }) => text.trim());
    if (!instances.length) return task.fail(new InputError("Type or paste some uses of the word first, one a line."));
    const json = {
      word: word.value.trim(),
      language: language.value.trim(),
      senses: count.valueAsNumber || undefined,
      positions: true,
      on_error: "item",
      instances,
    };
    task.run({ path: "/v1/wsi/induce", json }, (answer) => fill(output, report(json, answer)), options);
  }

  async function load(example, options) {
    const isOwn = uses.value.trim() && !EXAMPLES.some((each) => each.uses.join("\n") === uses.value);
    const content = el("p", "It takes the place of the lines that you entered.");
    if (isOwn && !(await ask({ title: "Load the example?", content, action: "Load the example" }))) return;
    [word.value, language.value, count.value, uses.value] = [example.word, example.language, "", example.uses.join("\n")];
    run(options);
  }

  const inputs = form(
    run,
    el("div.settings", field("Word", word), field("Language", language), field("Senses", count), codes),
    field("Uses, one a line", uses, "Where a line has the word twice, put the one that you mean in quotation marks."),
    el("div.row", el("button.primary", "Find senses"), openButton(uses, task, () => word.focus())),
  );
  const examples = EXAMPLES.map((example) => button(example.word, () => load(example), "small"));
  fill(
    page.root,
    heading(
      "Senses",
      "How many meanings does a word have? Its uses are grouped with no dictionary and no labels.",
      el("div.row", el("span.label", "Examples"), examples),
    ),
    el("div.columns.wide-right", el("div.stack", el("div.card", inputs), curl.element), el("div.stack", task.element, output)),
  );
  load(EXAMPLES[0], { unasked: true });
}

function report({ word, instances }, answer) {
  const read = answer.instances.map((result, index) => ({ ...instances[index], ...result, position: answer.positions[index] }));
  const uses = read.filter(({ error }) => !error).map(inContext);
  const grouped = Map.groupBy(uses, (use) => use.sense);
  const senses = answer.senses.map((sense, index) => ({
    ...sense,
    tone: `series-${(index % TONES) + 1}`,
    uses: grouped.get(sense.label) ?? [],
  }));
  const title = `${senses.length} sense${senses.length === 1 ? "" : "s"} of “${word}”`;
  announce(title);

  let concordances;
  const list = el("div.stack");
  const order = select(ORDERS, { onchange: drawList });
  function drawList() {
    concordances = new Map(senses.map((sense) => [sense.label, concordance(sense, order.value, answer.inventory.language)]));
    fill(list, [...concordances.values()].map(({ element }) => element));
  }
  drawList();

  const rows = [["line", "sense", "weight", "text"], ...uses.map((use) => [use.id, use.sense, use.weight, use.text])];
  const downloads = el(
    "div",
    saveTableButtons("senses", () => rows),
    button("Save the inventory", () => save("inventory.json", JSON.stringify(answer.inventory), "application/json"), "quiet small"),
  );
  return [
    leftOut(read.filter(({ error }) => error)),
    el(
      "section.card",
      el("div.row.spread", el("h2", title), downloads),
      plot(senses, (use) => concordances.get(use.sense).pick(use)),
    ),
    el("div.row.spread", el("h2", "Concordance"), el("label.row", el("span.label", "Sort by"), order)),
    list,
  ];
}

function inContext(use) {
  const points = new CodePoints(use.text);
  const [before, after] = [points.slice(0, use.start), points.slice(use.end)].map((side) => side.replace(/<\/?head>/gi, ""));
  return { ...use, before, after, target: points.slice(use.start, use.end), weight: use.weights[use.sense] };
}

function leftOut(failures) {
  if (!failures.length) return null;
  const reasons = el("div.stack.tight");
  const reason = ({ code, detail }) => (code === "target_not_found" ? "the word is not in it." : detail.replace(/^instances\[\d+\]: /, ""));
  inPortions(reasons, failures, ({ id, error }) => el("p", `Line ${id}: ${reason(error)}`), 5);
  return notice("warning", failures.length === 1 ? "1 line was left out." : `${failures.length} lines were left out.`, reasons);
}
