// Which services are ready, with which models.

import { badge, button, heading, notice, table } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { el, fill } from "../frame/elements.js";
import { Task } from "../frame/task.js";

const REFRESH_MS = 5000;
const SERVICES = new Map([
  ["terminology", ["Terminology", "Legal terms in South Tyrolean German"]],
  ["boundary", ["Boundaries", "Passages, and the links between sentences"]],
  ["concreteness", ["Concreteness", "How concrete a word is in its context"]],
  ["wsi", ["Senses", "The uses of a word, grouped by meaning"]],
  ["corpus", ["Corpus", "Spanish context corpora"]],
]);

export function create(page) {
  const curl = curlPanel();
  const task = new Task(curl);
  const output = el("div.stack");
  const checked = el("span.hint");
  let timer, shown;

  async function refresh(options) {
    clearTimeout(timer);
    await task.run({ path: "/v1/services" }, draw, options);
    // What was ready before an error may not be so now.
    output.hidden = Boolean(task.element.querySelector("[role=alert]"));
    clearTimeout(timer);
    if (page.shown) timer = setTimeout(refresh, REFRESH_MS, { unasked: true });
  }

  function draw({ services }) {
    checked.textContent = `Checked at ${new Date().toLocaleTimeString()}`;
    output.hidden = false;
    // Drawing the same again would take away the text that a reader has selected.
    if (shown === (shown = JSON.stringify(services))) return;
    fill(output, verdict(services), services.map(card));
  }

  fill(
    page.root,
    heading(
      "Status",
      "The services behind this gateway, and the models that they have loaded.",
      el("div.row", checked, button("Check now", () => refresh(), "small")),
    ),
    task.element,
    output,
    curl.element,
  );
  page.addEventListener("show", () => refresh({ unasked: true }));
  page.addEventListener("hide", () => clearTimeout(timer));
}

function verdict(services) {
  const ready = services.filter((service) => service.ready).length;
  if (!services.length) return notice("warning", "This gateway has no services.");
  if (ready === services.length) return notice("ok", "Every service is ready.");
  return notice(ready ? "warning" : "error", `${ready} of ${services.length} services ${ready === 1 ? "is" : "are"} ready.`);
}

function card({ name, ready, replicas, models }) {
  const [title, purpose] = SERVICES.get(name) ?? [name];
  const state = ready ? badge("Ready", replicas.ready < replicas.total ? "warning" : "ok") : badge("Not ready", "error");
  const rows = models.flatMap(({ names, revisions, precision }) =>
    names.map((model, index) => [model, el("code", { title: revisions[index] }, revisions[index].slice(0, 12)), precision]),
  );
  const without = ready ? "No model is loaded yet." : "It is starting, has stopped, or cannot be reached.";
  return el(
    "section.card.service",
    { "aria-label": title },
    el(
      "div",
      el("div.row", el("h2", title), state),
      el("p.muted", purpose),
      el("p.hint", el("code", name), ` · ${replicas.ready} of ${replicas.total} replica${replicas.total === 1 ? "" : "s"} ready`),
    ),
    rows.length ? table(["Model", "Revision", "Precision"], rows) : el("p.muted", without),
  );
}
