// Sentences filtered by length, their keywords, and contexts from the server's chat model.

import { call } from "../../frame/api.js";
import { button, field, figures, form, inPortions, notice } from "../../frame/components.js";
import { ask } from "../../frame/dialogs.js";
import { announce, el, fill } from "../../frame/elements.js";
import { pastedFile, save, saveTableButtons } from "../../frame/files.js";
import { InputError, Task } from "../../frame/task.js";
import { Contexts } from "./contexts.js";
import { createEntry } from "./entry.js";
import { createStep, numberInput, openTextsButton, readTexts, spanishArea } from "./step.js";
import { Writer } from "./writer.js";

const EXAMPLE = `Mi hermana compró un libro en la estación.
La tormenta derribó varios árboles en la avenida.
Hoy hace frío.
Tengo que entregar el informe antes del viernes.
El bebé lloró cuando apagaron la luz anoche.`;
const PORTION = 50;

export function buildStep() {
  const { curl, task, output, layout } = createStep("The sentences and their keywords will show here.");
  // Rows that were paid for stay in view beside an error.
  output.classList.remove("outcome");
  const text = spanishArea(9, EXAMPLE);
  const [fewest, most, seed] = [numberInput(8, 1, 1000), numberInput(9, 1, 1000), numberInput(0, 0, 1e9)];
  const controls = [text, fewest, most, seed];
  const contexts = new Contexts(() => controls.map(({ value }) => value));
  contexts.inputs?.forEach((value, index) => (controls[index].value = value));
  const writer = new Writer(contexts, curl, refresh);
  // Drawing keywords ends what `task` does, and must not end the writing.
  const writing = new Task();
  const [summary, list, entries] = [el("div.stack.tight"), el("div.rows", { role: "list" }), new Map()];
  const saving = saveButtons();
  const card = el("section.card.stack", { "aria-label": "Rows" }, summary, writing.element, list, saving);
  let listed = [];
  let rows = [];

  function run(options) {
    if (!text.value.trim()) return task.fail(new InputError("Type or paste some sentences first."));
    async function drawKeywords(calling) {
      const sentences = [...new Set((await readTexts(pastedFile(text.value), "sentence", calling)).texts)];
      const json = { sentences, seed: seed.valueAsNumber, min_words: fewest.valueAsNumber, max_words: most.valueAsNumber };
      const request = { path: "/v1/corpus/keywords", json };
      curl.show(request);
      return (await call(request, calling)).results.map((row, index) => ({ ...row, sentence: sentences[index], seed: json.seed }));
    }
    task.perform(drawKeywords, draw, options);
  }

  /** A sentence that has a context stays, though the list no longer has it. */
  function draw(drawn) {
    listed = drawn;
    const known = new Set(listed.map(({ sentence }) => sentence));
    const earlier = [...new Set([...contexts.sentences, ...writer.busy])].filter((sentence) => !known.has(sentence));
    rows = [...listed, ...earlier.map((sentence) => ({ sentence, seed: seed.valueAsNumber || 0, keywords: [], words: 0 }))];
    entries.clear();
    const entry = (row) => entries.set(row.sentence, createEntry(row, { contexts, writer, curl, onchange: refresh })).get(row.sentence).element;
    inPortions(list, rows, entry, PORTION);
    fill(output, card);
    contexts.store();
    refresh();
  }

  const isUnwritten = ({ eligible, sentence }) => eligible && !contexts.chosen(sentence) && !writer.busy.has(sentence);
  const isWaiting = (row) => isUnwritten(row) && !writer.failures.has(row.sentence);
  const hasFailed = (row) => isUnwritten(row) && writer.failures.has(row.sentence);
  const written = () => rows.map(({ sentence }) => contexts.chosen(sentence)).filter(Boolean);
  const passed = () => written().filter(({ valid }) => valid);

  function writeAll() {
    const work = () => writer.writeAll(() => rows.find(isWaiting));
    writing.write(work, () => announce(`${passed().length} contexts are valid.`));
  }

  function retryFailed() {
    for (const { sentence } of rows.filter(hasFailed)) writer.failures.delete(sentence);
    writeAll();
  }

  const [write, retry, stop] = [button("Write contexts", writeAll, "primary"), button("Retry the failed", retryFailed), button("Stop after these", () => writer.stop())];
  const [numbers, warning] = [el("div"), notice("warning", "The browser cannot store these contexts. Save them before you reload.")];
  fill(summary, el("div.row.spread", numbers, el("div.row", retry, write, stop)), warning);

  function refresh(sentence) {
    entries.get(sentence)?.draw();
    const counts = [
      ["Sentences", rows.length],
      ["Eligible", rows.filter((row) => row.eligible).length],
      ["Written", written().length],
      ["Valid", passed().length],
    ];
    fill(numbers, figures(counts.map(([label, count]) => [label, count.toLocaleString("en")])));
    stop.hidden = !writer.isRunning;
    write.hidden = writer.isRunning || !rows.some(isWaiting);
    retry.hidden = writer.isRunning || !rows.some(hasFailed);
    saving.hidden = !contexts.sentences.length;
    warning.hidden = saving.hidden || contexts.isStored;
  }

  async function discard() {
    const content = el("p", contexts.hasUnsaved ? "Some have not been saved. They cannot be brought back." : "Saved files stay as they are.");
    if (!(await ask({ title: "Discard all contexts?", content, action: "Discard" }))) return;
    contexts.discard();
    draw(listed);
  }

  function saveButtons() {
    function saveLines() {
      const markSaved = contexts.startSaving();
      const lines = passed().map(({ sentence, keywords, context }) => `${JSON.stringify({ sentence, keywords, context })}\n`);
      save("corpus.jsonl", lines.join(""), "application/jsonl");
      markSaved();
    }
    let markTableSaved;
    const tables = saveTableButtons("corpus", () => {
      markTableSaved = contexts.startSaving();
      const cells = passed().map(({ sentence, keywords, context }) => [sentence, keywords.join(", "), context]);
      return [["sentence", "keywords", "context"], ...cells];
    });
    tables.addEventListener("saved", () => markTableSaved());
    return el(
      "div.stack.tight",
      el("div.row.spread", el("span", button("Save as JSON Lines", saveLines, "quiet small"), tables), button("Discard all", discard, "danger small")),
      el("span.hint", "Only the valid rows are saved. This tab keeps all of them until you close it."),
    );
  }

  // The browser does not say whether this is a reload, or the end of the tab and of its storage.
  addEventListener("beforeunload", (event) => (contexts.hasUnsaved || writer.busy.size > 0) && event.preventDefault());
  if (contexts.sentences.length) draw([]);

  const inputs = form(
    run,
    field("Sentences", text, ["One a line. For thousands, use ", el("code", "cotext corpus build"), "."]),
    el("div.row.fields", field("Fewest words", fewest), field("Most words", most), field("Seed", seed)),
    el("div.row", el("button.primary", "Draw keywords"), openTextsButton(text, task, "sentence", run)),
  );
  return { element: layout(inputs), run };
}
