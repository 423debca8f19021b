// A collection's progress, its reviewers and its export, beside the form that fills it.

import { call } from "../../frame/api.js";
import { badge, button, choice, externalLink, field, figures, form, select, table, tabs } from "../../frame/components.js";
import { ask } from "../../frame/dialogs.js";
import { el, fill } from "../../frame/elements.js";
import { download } from "../../frame/files.js";
import { remembered } from "../../frame/preferences.js";
import { Task } from "../../frame/task.js";
import { createAdding } from "./adding.js";
import { TONES } from "./facts.js";
import { COLLECTIONS, pathIn } from "./paths.js";
import { sameName } from "./session.js";

const STATUSES = ["confirmed", "accepted", "rejected", "pending"];
const LISTED = 20;
const LISTED_TOPICS = 200;
const ACTION = { label: "Action", number: true };
const count = (label) => ({ label, number: true });
const capital = (word) => word[0].toUpperCase() + word.slice(1);

export function createOverview(curl, { onchoose, onstart }) {
  const [task, memory] = [new Task(curl), remembered("reviewer")];
  const chosen = select([], { onchange: () => open(chosen.value) });
  const reviewer = el("input", { required: true, maxlength: 64, pattern: ".*\\S.*", autocomplete: "name", value: memory.get() ?? "" });
  const [progress, details] = [el("div.stack.tight"), el("div")];
  let [stage, tab] = ["review", 0];

  function start(undoing) {
    if (!reviewer.reportValidity()) return;
    memory.set(reviewer.value.trim());
    onstart({ collection: chosen.value, stage, reviewer: memory.get() }, undoing);
  }

  const stages = choice("Stage", [["review", "Review"], ["check", "Second check"]], stage, (value) => (stage = value));
  const filled = el(
    "div.stack",
    { hidden: true },
    el("div.row.fields.spread", field("Collection", chosen), button("Delete", erase, "quiet small danger")),
    progress,
    form(() => start(), el("div.row.fields", field("Your name", reviewer), stages, el("button.primary", "Start"))),
    details,
  );
  const blank = el("div.empty", { hidden: true }, el("h2", "There is no collection yet"), el("p", "Add the example, or documents of your own."));
  const adding = createAdding(curl, (name) => open(name).then(() => reviewer.focus()));
  const element = el("div.columns.wide-left", el("section.card.stack", task.element, filled, blank), adding.element);

  function open(wanted) {
    const work = async (options) => {
      if (curl.element.hidden) curl.show({ path: COLLECTIONS });
      const names = (await call({ path: COLLECTIONS }, options)).collections.map(({ name }) => name);
      const name = names.includes(wanted) ? wanted : names[0];
      if (!name) return { names };
      const own = memory.get() && { path: pathIn(name, "passages"), query: { reviewer: memory.get(), limit: LISTED } };
      const requests = [{ path: pathIn(name) }, { path: pathIn(name, "documents") }, own];
      const [collection, documents, decisions] = await Promise.all(requests.map((request) => request && call(request, options)));
      return { names, collection, documents, decisions };
    };
    const show = (answers) => {
      draw(answers);
      if (wanted && answers.collection?.name === wanted) adding.aimAt(wanted);
    };
    return task.perform(work, show, { unasked: true });
  }

  function draw({ names, collection, documents, decisions }) {
    [filled.hidden, blank.hidden] = [!collection, Boolean(collection)];
    onchoose(collection?.name);
    if (!collection) return;
    fill(chosen, names.map((name) => el("option", { value: name }, name))).value = collection.name;
    const { passages } = collection;
    const shares = STATUSES.map((status) => el("span", { class: TONES[status], style: { flex: `${passages[status]} 0 0` } }));
    const figure = (status) => [el("span.status-key", { class: TONES[status] }, capital(status)), passages[status].toLocaleString()];
    fill(progress, el("div.shares", shares), figures(STATUSES.map(figure)));
    const panels = [
      ["Reviewers", reviewersOf(collection)],
      ["History", decisionsOf(decisions)],
      ["Documents", documentsOf(documents)],
      ["Topics", topicsOf(collection)],
      ["Export", exportOf(collection)],
    ];
    fill(details, tabs(panels, { selected: tab, onselect: (index) => (tab = index) }));
  }

  function decisionsOf(page) {
    if (!page?.total) return el("p.empty", "Your latest decisions will show here.");
    const rows = page.passages.map(({ id, text, reviews }) => {
      const own = reviews.findLast((review) => review.verdict && sameName(review.reviewer, memory.get()));
      const quote = [el("p.quote", text), own?.note && el("p.hint.note", own.note)];
      return [badge(own?.verdict, TONES[own?.verdict]), quote, button("Undo", () => start(id), "quiet small")];
    });
    return el("div.stack.tight", table(["Verdict", "Root sentence", ACTION], rows), more(rows, page.total));
  }

  function topicsOf({ name, topics }) {
    async function drop(topic) {
      const content = el("p", "Its passages that nobody has worked on are erased. Reviewed ones stay.");
      if (!(await ask({ title: `Drop ${topic}?`, content, action: "Drop" }))) return;
      task.run({ method: "DELETE", path: pathIn(name, "topics"), query: { topic } }, () => open(name));
    }
    const rows = topics.slice(0, LISTED_TOPICS).map((topic) => [
      topic.wikidata ? externalLink(topic.wikidata, topic.name) : topic.name,
      topic.aliases?.join(", "),
      button("Drop", () => drop(topic.name), "quiet small"),
    ]);
    return el("div.stack.tight", table(["Topic", "Aliases", ACTION], rows), more(rows, topics.length));
  }

  function exportOf({ name, passages }) {
    if (!passages.accepted && !passages.confirmed) return el("p.empty", "Accept a passage, and it can be exported here.");
    const format = select([["jsonl", "JSON Lines"], ["csv", "CSV"]]);
    const confirmed = el("input", { type: "checkbox" });
    const saver = (label, content, split) =>
      button(label, () => {
        const query = { content, split, format: format.value, confirmed: confirmed.checked || null };
        const request = { path: pathIn(name, "export"), query, saveAs: `${[name, content, split].filter(Boolean).join("_")}.${format.value}` };
        curl.show(request);
        task.perform((options) => download(request, options));
      });
    return el(
      "div.stack",
      el("div.row.fields", field("Format", format), el("label.check", confirmed, "Only passages that passed a second check")),
      el("div.row", saver("Passages", "passages"), ["train", "dev", "test"].map((split) => saver(`${capital(split)} pairs`, "pairs", split))),
      el("p.hint", "All pairs of a document are in one split. ", el("code", "cotext train boundary --pairs"), " reads the JSON Lines."),
    );
  }

  async function erase() {
    const name = chosen.value;
    const content = el("p", "Its documents and everyone's reviews are erased. This cannot be undone.");
    if (await ask({ title: `Delete ${name}?`, content, action: "Delete" })) task.run({ method: "DELETE", path: pathIn(name) }, () => open());
  }

  return { element, open, reviewer: memory.get, chosen: () => chosen.value };
}

function reviewersOf({ reviewers }) {
  if (!reviewers.length) return el("p.empty", "Nobody has reviewed a passage yet.");
  const counts = ["accepted", "rejected", "ignored", "checked", "overruled"];
  const rows = reviewers.map((one) => [one.reviewer, ...counts.map((name) => one[name].toLocaleString())]);
  return table(["Reviewer", ...counts.map((name) => count(capital(name)))], rows);
}

function documentsOf({ documents, total }) {
  if (!total) return el("p.empty", "The collection has topics, but no documents yet.");
  const rows = documents.map(({ title, split, sentences, passages }) => [title || "Untitled", split, sentences, passages]);
  return el("div.stack.tight", table(["Title", "Split", count("Sentences"), count("Passages")], rows), more(rows, total));
}

function more(rows, total) {
  return total > rows.length && el("p.hint", `${rows.length} of ${total.toLocaleString()}. `, el("code", "cotext review"), " lists them all.");
}
