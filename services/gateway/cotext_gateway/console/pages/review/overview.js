// A collection's progress, its reviewers and its export, beside the form that fills it.

import { call, unlessAbsent } from "../../frame/api.js";
import { button, choice, externalLink, field, figures, form, select, table, tabs } from "../../frame/components.js";
import { ask } from "../../frame/dialogs.js";
import { el, fill } from "../../frame/elements.js";
import { remembered } from "../../frame/preferences.js";
import { Task } from "../../frame/task.js";
import { createAdding } from "./adding.js";
import { documentsOf } from "./documents.js";
import { exportOf } from "./export.js";
import { TONES } from "./facts.js";
import { historyOf } from "./history.js";
import { ACTION, capital, count, more } from "./listing.js";
import { COLLECTIONS, pathIn } from "./paths.js";

const STATUSES = ["confirmed", "accepted", "rejected", "pending"];
const LISTED = 20;
const LISTED_TOPICS = 200;

export function createOverview(curl, { onchoose, onstart }) {
  const [task, listing, memory] = [new Task(curl), new Task(), remembered("reviewer")];
  const chosen = select([], { onchange: () => open(chosen.value) });
  const reviewer = el("input", { required: true, maxlength: 64, pattern: ".*\\S.*", autocomplete: "name", value: memory.get() ?? "", onchange: renamed });
  const [progress, details, history] = [el("div.stack.tight"), el("div"), el("div")];
  let [stage, tab] = ["review", 0];

  function renamed() {
    memory.set(reviewer.value.trim() || null);
    listing.perform((options) => reviewsIn(chosen.value, options), drawHistory, { unasked: true });
  }

  function reviewsIn(name, options) {
    const page = (query) => call({ path: pathIn(name, "passages"), query: { ...query, limit: LISTED } }, options);
    return Promise.all([memory.get() && page({ reviewer: memory.get() }), page({ undone: true })]);
  }

  function drawHistory([decisions, undone]) {
    return fill(history, historyOf(memory.get(), decisions, undone, start));
  }

  function start(undoing) {
    if (!reviewer.reportValidity()) return;
    memory.set(reviewer.value.trim());
    onstart({ collection: chosen.value, stage }, undoing);
  }

  const stages = choice("Stage", [["review", "Review"], ["check", "Second check"]], stage, (value) => (stage = value));
  const filled = el(
    "div.stack",
    { hidden: true },
    el("div.row.fields.spread", field("Collection", chosen), button("Delete", erase, "quiet small danger")),
    progress,
    listing.element,
    form(() => start(), el("div.row.fields", field("Your name", reviewer), stages, el("button.primary", "Start"))),
    details,
  );
  const blank = el("div.empty", { hidden: true }, el("h2", "There is no collection yet"), el("p", "Add the example, or documents of your own."));
  const adding = createAdding(curl, (name) => open(name).then(() => reviewer.focus()));
  const element = el("div.columns.wide-left", el("section.card.stack", task.element, filled, blank), adding.element);

  function open(wanted) {
    listing.cancel();
    const work = async (options) => {
      if (curl.element.hidden) curl.show({ path: COLLECTIONS });
      const names = (await call({ path: COLLECTIONS }, options)).collections.map(({ name }) => name);
      const name = names.includes(wanted) ? wanted : names[0];
      if (!name) return { names };
      const asked = [call({ path: pathIn(name) }, options), call({ path: pathIn(name, "documents") }, options), reviewsIn(name, options)];
      const [collection, documents, reviews] = await Promise.all(asked);
      return { names, collection, documents, reviews };
    };
    const show = (answers) => {
      draw(answers);
      if (wanted && answers.collection?.name === wanted) adding.aimAt(wanted);
    };
    return task.perform(work, show, { unasked: true });
  }

  function draw({ names, collection, documents, reviews }) {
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
      ["History", drawHistory(reviews)],
      ["Documents", documentsOf(collection.name, documents, curl, () => open(collection.name))],
      ["Topics", topicsOf(collection)],
      ["Export", exportOf(collection, curl)],
    ];
    function onselect(index) {
      tab = index;
      panels[index][1].refresh?.();
    }
    fill(details, tabs(panels, { selected: tab, onselect }));
  }

  function topicsOf({ name, topics }) {
    async function drop(topic) {
      const content = el("p", "Its passages that nobody has worked on are erased. Reviewed ones stay.");
      if (!(await ask({ title: `Drop ${topic}?`, content, action: "Drop" }))) return;
      remove({ method: "DELETE", path: pathIn(name, "topics"), query: { topic } }, () => open(name));
    }
    const rows = topics.slice(0, LISTED_TOPICS).map((topic) => [
      topic.wikidata ? externalLink(topic.wikidata, topic.name) : topic.name,
      topic.aliases?.join(", "),
      button("Drop", () => drop(topic.name), "quiet small"),
    ]);
    return el("div.stack.tight", table(["Topic", "Aliases", ACTION], rows), more(rows, topics.length));
  }

  /** What is already gone, as after a lost reply, is no failure. */
  function remove(request, onremoved) {
    curl.show(request);
    task.perform((options) => unlessAbsent(call(request, options)), onremoved);
  }

  async function erase() {
    const name = chosen.value;
    const content = el("p", "Its documents and everyone's reviews are erased. This cannot be undone.");
    if (await ask({ title: `Delete ${name}?`, content, action: "Delete" })) remove({ method: "DELETE", path: pathIn(name) }, () => open());
  }

  return { element, open, reviewer: memory.get, chosen: () => chosen.value };
}

function reviewersOf({ reviewers }) {
  if (!reviewers.length) return el("p.empty", "Nobody has reviewed a passage yet.");
  const counts = ["accepted", "rejected", "ignored", "checked", "overruled"];
  const rows = reviewers.map((one) => [one.reviewer, ...counts.map((name) => one[name].toLocaleString())]);
  return table(["Reviewer", ...counts.map((name) => count(capital(name)))], rows);
}
