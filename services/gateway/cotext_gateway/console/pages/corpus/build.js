// Sentences filtered by length, their keywords, and contexts from the server's chat model.

import { call } from "../../frame/api.js";
import { badge, button, field, figures, form, inPortions } from "../../frame/components.js";
import { announce, el, fill } from "../../frame/elements.js";
import { openButton, save, saveTable } from "../../frame/files.js";
import { InputError } from "../../frame/task.js";
import { createStep, linesOf, numberInput, spanishArea } from "./step.js";
import { passage, problemList, sentenceWith, verdictBadge } from "./verdict.js";

const EXAMPLE = `Mi hermana compró un libro en la estación.
La tormenta derribó varios árboles en la avenida.
Hoy hace frío.
Tengo que entregar el informe antes del viernes.
El bebé lloró cuando apagaron la luz anoche.`;
const BATCH = 4;
const PORTION = 50;

export function buildStep() {
  const { curl, task, output, layout } = createStep("The sentences and their keywords will show here.");
  // Rows that were paid for stay in view beside an error.
  output.classList.remove("outcome");
  const text = spanishArea(9, EXAMPLE);
  const [fewest, most, seed] = [numberInput(8, 1, 1000), numberInput(9, 1, 1000), numberInput(0, 0, 1e9)];
  // Replies cost money, so they outlast an edit of the list. The key is the seed and the sentence.
  const written = new Map();
  let rows = [];
  let writing = null;

  function run(options) {
    const sentences = [...new Set(linesOf(text))];
    if (!sentences.length) return task.fail(new InputError("Type or paste some sentences first."));
    const json = {
      sentences,
      seed: seed.valueAsNumber,
      min_words: fewest.valueAsNumber,
      max_words: most.valueAsNumber,
    };
    const keep = ({ results }) => {
      rows = results.map((row, index) => ({ ...row, sentence: sentences[index], seed: json.seed }));
      draw();
    };
    task.run({ path: "/v1/corpus/keywords", json }, keep, options);
  }

  const keyOf = (row) => `${row.seed} ${row.sentence}`;
  const waiting = () => rows.filter((row) => row.eligible && !written.has(keyOf(row)));
  const passed = () =>
    rows
      .filter((row) => row.eligible)
      .map((row) => written.get(keyOf(row)))
      .filter((row) => row?.valid);

  async function writeAll(options) {
    const mine = (writing = { stopped: false });
    try {
      for (let batch; !mine.stopped && (batch = waiting().slice(0, BATCH)).length; ) {
        draw();
        const count = (gender) => passed().filter((row) => row.gender === gender).length;
        const genders = { female: count("female"), male: count("male") };
        const json = { sentences: batch.map((row) => row.sentence), seed: batch[0].seed, genders, on_error: "item" };
        const request = { path: "/v1/corpus/generate", json };
        curl.show(request);
        const { results } = await call(request, options);
        results.forEach((result, index) => result.status === "ok" && written.set(keyOf(batch[index]), result));
      }
      announce(`${passed().length} contexts are valid.`);
    } finally {
      if (writing === mine) writing = null;
      draw();
    }
  }

  function action() {
    if (writing) return button("Stop after these", () => (writing.stopped = true));
    return waiting().length > 0 && button("Write contexts", () => task.perform(writeAll), "primary");
  }

  function draw() {
    const eligible = rows.filter((row) => row.eligible).length;
    const counts = [
      ["Sentences", rows.length],
      ["Eligible", eligible],
      ["Written", eligible - waiting().length],
      ["Valid", passed().length],
    ];
    const list = el("div.rows", { role: "list" });
    inPortions(list, rows, (row) => entry(row, row.eligible && written.get(keyOf(row))), PORTION);
    const summary = el(
      "div.row.spread",
      figures(counts.map(([label, count]) => [label, count.toLocaleString("en")])),
      action(),
    );
    fill(output, el("section.card.stack", { "aria-label": "Rows" }, summary, list, saveButtons(passed())));
  }

  const inputs = form(
    run,
    field("Sentences", text, ["One a line. For thousands, use ", el("code", "cotext corpus build"), "."]),
    el("div.row.fields", field("Fewest words", fewest), field("Most words", most), field("Seed", seed)),
    el("div.row", el("button.primary", "Draw keywords"), openButton(text, task, run)),
  );
  return { element: layout(inputs), run };
}

function entry(row, result) {
  const item = (...content) => el("div.entry", { role: "listitem", class: row.eligible ? null : "muted" }, content);
  if (!result)
    return item(
      sentenceWith(row.sentence, row.keywords),
      !row.eligible && badge(`${row.words} ${row.words === 1 ? "word" : "words"}`),
    );
  const { context, problems, keywords } = result;
  return item(
    el("div.stack.tight", passage(context, problems, row.sentence, keywords), problemList(problems)),
    verdictBadge(result),
  );
}

function saveButtons(valid) {
  const lines = () =>
    valid.map(({ sentence, keywords, context }) => `${JSON.stringify({ sentence, keywords, context })}\n`);
  const cells = () => valid.map(({ sentence, keywords, context }) => [sentence, keywords.join(", "), context]);
  return (
    valid.length > 0 &&
    el(
      "div.row",
      button("Save as JSON Lines", () => save("corpus.jsonl", lines().join(""), "application/jsonl"), "small"),
      button("Save as CSV", () => saveTable("corpus.csv", [["sentence", "keywords", "context"], ...cells()]), "small"),
      el("span.hint", "Only the valid rows are saved."),
    )
  );
}
