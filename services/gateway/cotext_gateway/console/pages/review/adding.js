// The form that adds documents and topics to a collection.

import { call } from "../../frame/api.js";
import { field, form, notice, select } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { dropZone, readDocument } from "../../frame/files.js";
import { InputError, Task } from "../../frame/task.js";
import { topicsOf } from "../boundaries/topics.js";
import { pathIn } from "./paths.js";

const TOPICS = "health care, hospital, Q31207\neducation, school, teacher, Q8434\nclimate change, Q125928";
const TITLE = "Town meeting";
const SPEECH = `THE MAYOR: Good evening, and thank you for coming out in the rain. I have three things to report tonight.

Our hospital has been short of nurses for two years. They work double shifts, and they still find time for every patient. So next month we will hire forty more. [Applause]

The harbour festival drew a record crowd in July. I hope to see all of you there again.

Every child in this town deserves a good school. That is why we are rebuilding the one on Mill Road. It will open in the autumn, with a library and a gym.

Some of you have asked about parking. The new garage is on schedule.

Climate change is no longer a forecast for us. The river has flooded twice in five years. As a result, we are raising the dike by a metre. The work starts in the spring.

Now I will gladly take your questions.`;
const SPLITS = [["", "Automatic"], ["train", "train"], ["dev", "dev"], ["test", "test"]];
const IN_DOCUMENT = /^documents\[0\]\./;

export function createAdding(curl, onadded) {
  const [task, outcome] = [new Task(curl), el("div.outcome", { role: "status" })];
  const name = el("input", { required: true, maxlength: 64, value: "example" });
  const topics = el("textarea", { rows: 3, value: TOPICS });
  const text = el("textarea", { rows: 5, value: SPEECH, oninput: () => isExample(text.value) || dropExample() });
  const title = el("input", { maxlength: 500, value: TITLE });
  const source = el("input", { type: "url", placeholder: "https://" });
  const split = select(SPLITS);
  let running = null;

  /** What is left of the example must not go with another document, or into another collection. */
  function dropExample() {
    clear([[topics, TOPICS], [text, SPEECH], [title, TITLE]]);
  }

  /** What is added while other documents are on their way waits its turn: a new task would cut them off. */
  function add(documents) {
    const job = { collection: name.value.trim(), topics: topicsOf(topics.value), split: split.value || undefined, documents, used: entered(topics, split) };
    if (running) return running.push(job);
    const jobs = [job];
    const work = async (options) => {
      const done = { reports: [], faults: [] };
      running = jobs;
      try {
        for (const each of jobs) await send(each, done, options);
      } finally {
        running = null;
      }
      return done;
    };
    fill(outcome);
    task.perform(work, ({ reports, faults }) => {
      fill(outcome, reports.length > 0 && summary(reports), faults.length > 0 && notice("error", "Not added", faults.map((fault) => el("p", fault))));
      if (reports.length) onadded(jobs.at(-1).collection);
    });
  }

  /** One request for each document, so that one with a fault keeps no other out. */
  async function send({ collection, topics: listed, split: chosen, documents, used }, { reports, faults }, options) {
    if (!/^[A-Za-z0-9][\w.-]*$/.test(collection)) throw new InputError("Name the collection with letters, digits, dots and hyphens, and no spaces.");
    if (!documents.length && !listed.length) throw new InputError("Enter a text or a topic.");
    let report;
    const post = async (json) => {
      const request = { path: pathIn(collection, "add"), json };
      curl.show(request);
      reports.push((report = await call(request, options)));
      clear(used);
    };
    for (const [index, { label, read, typed = [] }] of documents.entries()) {
      if (documents.length > 1) fill(outcome, el("p.hint", `Document ${index + 1} of ${documents.length}: ${label}`));
      try {
        const { warning, ...document } = await read(options);
        await post({ documents: [{ ...document, split: chosen }], topics: report ? [] : listed });
        if (warning) report.notes.push(warning);
        clear(typed);
      } catch (error) {
        if (error instanceof InputError) faults.push(error.message);
        else if (error.status === 413 || IN_DOCUMENT.test(error.message)) faults.push(`“${label}”, ${error.message.replace(IN_DOCUMENT, "")}`);
        else throw error;
      }
    }
    if (!documents.length) await post({ topics: listed });
    while (report?.unsearched) await post({});
  }

  function pasted() {
    const document = { title: title.value, source: source.value || undefined, text: text.value };
    return document.text.trim() ? [{ label: document.title || "Untitled", read: () => document, typed: entered(text, title, source) }] : [];
  }

  const files = dropZone({
    label: "Add text files",
    hint: "Each is one document.",
    accept: ".txt,.md,.docx,text/plain",
    multiple: true,
    kind: "small",
    onfiles(chosen) {
      dropExample();
      add(chosen.map((file) => ({ label: file.name, read: (options) => documentOf(file, options) })));
    },
  });
  const fields = form(
    () => add(pasted()),
    el("h2", "Add documents"),
    field("To the collection", name),
    field("Topics", topics, "One a line: name, aliases, Wikidata id. With none, a new collection gets a list of political issues."),
    field("Text", text),
    el("div.pair", field("Title", title), field("Source link", source)),
    el("div.row.fields", field("Split", split), el("button.primary", "Extract passages")),
  );
  return {
    element: el("section.card.stack", fields, task.element, outcome, files),
    aimAt(collection) {
      dropExample();
      if (collection === name.value.trim()) return;
      name.value = collection;
      fill(outcome);
    },
  };
}

/** An edited example still has one of its paragraphs. */
function isExample(text) {
  return SPEECH.split("\n\n").some((paragraph) => text.includes(paragraph));
}

function entered(...inputs) {
  return inputs.map((input) => [input, input.value]);
}

/** Empty each input that still has this value. What was typed since stays. */
function clear(values) {
  for (const [input, value] of values) {
    if (input.value === value) input.value = "";
  }
}

async function documentOf(file, options) {
  if (/\.(csv|tsv|jsonl?|xlsx|html?|rtf|pdf)$/i.test(file.name)) {
    throw new InputError(`“${file.name}” is not plain text. The command “cotext review add” also reads tables and JSON.`);
  }
  return { title: file.name.replace(/\.\w+$/, ""), ...(await readDocument(file, options)) };
}

function summary(reports) {
  const documents = reports.flatMap((report) => report.documents);
  const found = reports.reduce((sum, report) => sum + report.passages, 0);
  const atEdge = documents.reduce((sum, document) => sum + document.at_edge, 0);
  const known = documents.filter((document) => !document.new).length;
  return notice(
    found ? "ok" : "warning",
    `${found || "No"} new ${found === 1 ? "passage" : "passages"}`,
    known > 0 && el("p", known === 1 ? "One document was there already." : `${known} documents were there already.`),
    reports.flatMap((report) => report.notes).map((note) => el("p", note)),
    atEdge > 0 && el("p", `Left out: ${atEdge} in a text's first or last sentence, where there is no outside sentence.`),
  );
}
