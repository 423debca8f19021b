// How many rows to rate, and raters' magnitude estimates on one scale.

import { call } from "../../frame/api.js";
import { badge, field, figures, form, select, table } from "../../frame/components.js";
import { announce, el, fill, svg } from "../../frame/elements.js";
import { fileButton, pastedFile, saveTableButtons } from "../../frame/files.js";
import { InputError, Task } from "../../frame/task.js";
import { readingOf, sheetOptions } from "./sheet-reading.js";
import { RECORD_FILES, createStep, fixed, numberInput } from "./step.js";

const EXAMPLE = `item, rater 1, rater 2, rater 3
1, 10, 60, 4
2, 20, 85, 7
3, 5, 20, 3
4, 15, 90,
5, 2, 10, 1
6, 12, 40, 6
7, 25, 95, 8
8, 8, 55, 2`;
const SERIES = 6;

export function ratingsStep() {
  const { curl, task, output, layout } = createStep("The z-scores will show here.");
  const text = el("textarea", { rows: 10, value: EXAMPLE, spellcheck: "false", wrap: "off", oninput: () => use(null) });
  const sampling = sampleSize(curl);
  const answers = sheetOptions(() => run());
  let opened = null;

  /** An opened file stands in the place of the pasted sheet. What was said of one sheet does not hold for the next. */
  function use(file) {
    if (file || opened) answers.reset();
    opened = file;
    text.placeholder = file ? `${file.name} is open. Paste a sheet here to use that instead.` : "";
    if (file) text.value = "";
  }

  function run(options) {
    if (!opened && !text.value.trim()) return task.fail(new InputError("Paste a sheet, or open a file."));
    const request = { path: "/v1/corpus/rating-sheet", query: answers.query(), files: { file: opened ?? pastedFile(text.value) } };
    curl.show(request);
    const read = (calling) =>
      call(request, calling).catch((error) => {
        if (error.code === "ambiguous_sheet") answers.element.open = true;
        throw error;
      });
    task.perform(read, (answer) => fill(output, report(answer), readingOf(answer.reading, answers)), options);
  }

  function onfiles([file]) {
    use(file);
    run();
  }

  text.addEventListener("paste", () => text.selectionEnd - text.selectionStart === text.value.length && answers.reset());
  const hint = "Paste it from a spreadsheet. Means, totals and comments are left out.";
  const open = fileButton({ label: "Open a file", accept: RECORD_FILES, kind: "quiet", onfiles });
  const inputs = form(run, field("Scores", text, hint), answers.element, el("div.row", el("button.primary", "Compare the raters"), open));
  return { element: layout(inputs, sampling.element), run: (options) => [sampling.run(options), run(options)] };
}

function sampleSize(curl) {
  const task = new Task(curl);
  const population = numberInput(4845, 1, 1e12);
  const confidence = select(
    [
      ["0.9", "90%"],
      ["0.95", "95%"],
      ["0.99", "99%"],
    ],
    { value: "0.95" },
  );
  const error = select(
    [
      ["0.1", "±10%"],
      ["0.05", "±5%"],
      ["0.03", "±3%"],
    ],
    { value: "0.05" },
  );
  const answer = el("output");
  function run(options) {
    const json = {
      population: population.valueAsNumber,
      confidence: Number(confidence.value),
      error: Number(error.value),
    };
    task.run(
      { path: "/v1/corpus/sample-size", json },
      ({ size }) => fill(answer, figures([["Rows to rate", size.toLocaleString("en")]])),
      options,
    );
  }
  const inputs = form(
    run,
    el("div.row.fields", field("Rows in all", population), field("Confidence", confidence), field("Error", error)),
  );
  inputs.addEventListener("change", () => inputs.requestSubmit());
  return {
    element: el(
      "section.card.stack.tight",
      el("h2", "Sample size"),
      el("div.row.spread", inputs, answer),
      task.element,
    ),
    run,
  };
}

function report({ z_scores: zScores, item_means: itemMeans, agreement, raters }) {
  const means = Object.entries(itemMeans).sort((a, b) => a[1] - b[1]);
  const series = Object.entries(raters).map(([name, rater], index) => ({
    ...rater,
    name,
    tone: `series-${(index % SERIES) + 1}`,
    scores: new Map(Object.entries(zScores[name])),
  }));
  announce(agreement === null ? "No item has two ratings." : `The agreement is ${fixed(agreement)}.`);
  const numbers = [
    ["Agreement (α)", fixed(agreement)],
    ["Items", means.length],
    ["Above the mean", means.filter(([, mean]) => mean > 0).length],
  ];
  const columns = [
    "Rater",
    ...["Items", "Mean", "Deviation", "With the others"].map((label) => ({ label, number: true })),
  ];
  const row = (rater) => [
    badge(rater.name, rater.tone),
    rater.items,
    fixed(rater.mean),
    fixed(rater.deviation),
    rater.constant ? "constant, left out" : fixed(rater.correlation),
  ];
  const sheet = [
    ["item", "mean", ...series.map(({ name }) => name)],
    ...means.map(([item, mean]) => [item, mean, ...series.map(({ scores }) => scores.get(item) ?? "")]),
  ];
  return el(
    "section.card.stack",
    { "aria-label": "Normalised ratings" },
    el(
      "div.row.spread",
      figures(numbers),
      saveTableButtons("z-scores", () => sheet),
    ),
    plot(
      means,
      series.filter(({ constant }) => !constant),
    ),
    table(columns, series.map(row)),
  );
}

/** Places are percentages, so that marks and labels keep their size on any screen. */
function plot(means, series) {
  const reach = series
    .flatMap(({ scores }) => [...scores.values()])
    .reduce((most, z) => Math.max(most, Math.ceil(Math.abs(z))), 1);
  const x = (index) => `${((index + 0.5) / means.length) * 100}%`;
  const y = (z) => `${50 - (z / reach) * 46}%`;
  const ticks = [-reach, ...(reach === 2 ? [-1, 1] : []), 0, reach];
  const grid = ticks.map((z) => [
    svg("line", { class: z ? "grid" : "zero", x2: "100%", y1: y(z), y2: y(z) }),
    svg("text", { x: -8, y: y(z), dy: 4 }, `${z}`.replace("-", "−")),
  ]);
  const line = means
    .slice(1)
    .map(([, mean], index) =>
      svg("line.mean", { x1: x(index), y1: y(means[index][1]), x2: x(index + 1), y2: y(mean) }),
    );
  const r = means.length > 60 ? 2.5 : 4.5;
  const marks = series.map(({ name, tone, scores }) =>
    means.map(
      ([item], index) =>
        scores.has(item) &&
        svg(
          "circle",
          { class: tone, r, cx: x(index), cy: y(scores.get(item)) },
          svg("title", `${name}, item ${item}: ${fixed(scores.get(item))}`),
        ),
    ),
  );
  const caption = "Each rater’s z-scores and their mean, from the worst item to the best";
  return el(
    "figure.z-plot",
    svg("svg", { role: "img", "aria-label": caption }, grid, line, marks),
    el("figcaption.hint", caption),
  );
}
