// The export's files, with what they hold and what they leave out.

import { button, field, notice, select } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { download } from "../../frame/files.js";
import { Task } from "../../frame/task.js";
import { capital } from "./listing.js";
import { pathIn } from "./paths.js";

const LISTED_CONFLICTS = 20;

/** The result has `refresh()`. Counting reads the whole collection, so it waits until the panel is looked at. */
export function exportOf({ name, passages }, curl) {
  if (!passages.accepted && !passages.confirmed) return el("p.empty", "Accept a passage, and it can be exported here.");
  const [counting, saving, files] = [new Task(), new Task(), el("div.stack")];
  const format = select([["jsonl", "JSON Lines"], ["csv", "CSV"]]);
  const confirmed = el("input", { type: "checkbox", onchange: refresh });

  function saver(label, records, content, split) {
    function save() {
      const query = { content, split, format: format.value, confirmed: confirmed.checked || null };
      const request = { path: pathIn(name, "export"), query, saveAs: `${[name, content, split].filter(Boolean).join("_")}.${format.value}` };
      curl.show(request);
      saving.perform((options) => download(request, options));
    }
    return Object.assign(button(`${label} (${records.toLocaleString()})`, save), { disabled: !records });
  }

  function draw(summary) {
    const pairs = Object.entries(summary.pairs).map(([split, records]) => saver(`${capital(split)} pairs`, records, "pairs", split));
    fill(
      files,
      el("div.row", saver("Passages", summary.passages, "passages"), pairs),
      summary.notes.length > 0 && notice("neutral", "About this export", summary.notes.map((note) => el("p", note))),
      summary.conflicts.length > 0 && conflictsOf(summary.conflicts),
    );
  }

  function refresh() {
    counting.run({ path: pathIn(name, "export", "summary"), query: { confirmed: confirmed.checked || null } }, draw);
  }

  const panel = el(
    "div.stack",
    el("div.row.fields", field("Format", format), el("label.check", confirmed, "Only passages that passed a second check")),
    counting.element,
    saving.element,
    files,
    el("p.hint", el("code", "cotext train boundary --pairs"), " reads the JSON Lines."),
  );
  return Object.assign(panel, { refresh });
}

function conflictsOf(conflicts) {
  const items = conflicts.slice(0, LISTED_CONFLICTS).map(({ first, second }) => el("div.earlier", el("p.quote", first), el("p.quote", second)));
  const rest = conflicts.length - items.length;
  return el("details", el("summary", "Pairs on which passages disagree"), el("div.stack.tight", items, rest > 0 && el("p.hint", `And ${rest.toLocaleString()} more.`)));
}
