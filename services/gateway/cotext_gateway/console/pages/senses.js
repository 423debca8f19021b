// The uses of a word, grouped by sense.

import { call } from "../frame/api.js";
import { button, choice, field, form, heading } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { ask } from "../frame/dialogs.js";
import { el, fill, uniqueId } from "../frame/elements.js";
import { openButton } from "../frame/files.js";
import { InputError, Task } from "../frame/task.js";
import { corpusInputs } from "./senses/corpora.js";
import { EXAMPLES } from "./senses/examples.js";
import { inventoryInput } from "./senses/inventory.js";
import { report } from "./senses/report.js";

const LANGUAGES = { en: "English", zh: "Chinese", de: "German", it: "Italian", es: "Spanish", fr: "French", ru: "Russian" };
const SOURCES = [
  ["lines", "Prepared lines"],
  ["files", "Corpus files"],
];

export function create(page) {
  const curl = curlPanel();
  const task = new Task(curl);
  const output = el("div.stack.outcome", el("p.card.empty", "The senses will show here."));
  const word = el("input", { required: true, autocapitalize: "off" });
  const codes = el("datalist", { id: uniqueId() }, Object.entries(LANGUAGES).map(([value, name]) => el("option", { value }, name)));
  const language = el("input", { list: codes.id, autocapitalize: "off", placeholder: "Auto" });
  const count = el("input", { type: "number", min: 1, max: 100, placeholder: "Auto" });
  const uses = el("textarea.text", { rows: 15, wrap: "off", spellcheck: "false" });
  const submit = el("button.primary", "Find senses");
  const corpora = corpusInputs();
  const inventory = inventoryInput(task, () => word.value.trim(), useInventory);
  const lines = el(
    "div.stack.tight",
    field("Uses, one a line", uses, "Where a line has the word twice, put the one that you mean in quotation marks."),
    el("div", openButton(uses, task, () => word.focus())),
  );
  const sources = choice("Take the uses from", SOURCES, "lines", showSource);

  function showSource(source) {
    sources.querySelectorAll("input")[SOURCES.findIndex(([value]) => value === source)].checked = true;
    lines.hidden = source !== "lines";
    corpora.element.hidden = corpora.element.disabled = source !== "files";
  }

  /** An inventory settles the word, the language and the senses. */
  function useInventory(saved) {
    word.readOnly = language.disabled = count.disabled = Boolean(saved);
    submit.textContent = saved ? "Label the uses" : "Find senses";
    if (saved) [word.value, count.value] = [saved.inventory.word, ""];
    language.value = saved?.inventory.language ?? "";
  }

  function typed() {
    const instances = uses.value.split("\n").map((text, index) => ({ id: index + 1, text })).filter(({ text }) => text.trim());
    if (!instances.length) throw new InputError("Type or paste some uses of the word first, one a line.");
    return { instances };
  }

  function run(options) {
    const asked = { word: word.value.trim(), language: language.value.trim() || undefined };
    const [saved, senses, isTyped] = [inventory.saved(), count.valueAsNumber || undefined, !lines.hidden];
    const send = (request, calling) => {
      curl.show(request);
      return call(request, calling);
    };
    async function work(calling) {
      const found = { ...asked, ...(isTyped ? typed() : await corpora.search(asked, (request) => send(request, calling))) };
      const common = { on_error: "item", instances: found.instances };
      const request = saved
        ? { path: "/v1/wsi/assign", json: { inventory: saved.inventory, ...common } }
        : { path: "/v1/wsi/induce", json: { word: found.word, language: found.language, senses, positions: true, ...common } };
      return { found, saved, isDetected: !asked.language, answer: await (isTyped ? send : call)(request, calling) };
    }
    task.perform(work, (result) => fill(output, report(result)), options);
  }

  async function load(example, options) {
    const isOwn = uses.value.trim() && !EXAMPLES.some((each) => each.uses.join("\n") === uses.value);
    const content = el("p", "It takes the place of the lines that you entered.");
    if (isOwn && !(await ask({ title: "Load the example?", content, action: "Load the example" }))) return;
    inventory.close();
    showSource("lines");
    [word.value, count.value, uses.value] = [example.word, "", example.uses.join("\n")];
    run(options);
  }

  const inputs = form(
    run,
    el("div.settings", field("Word", word), field("Language", language), field("Senses", count), codes),
    el("div", sources),
    lines,
    corpora.element,
    el("div.row", submit, inventory.element),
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
