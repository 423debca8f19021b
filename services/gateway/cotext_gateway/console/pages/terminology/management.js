// The chosen termbase: what it holds, its export and its versions. Beside it, the import of another.

import { call } from "../../frame/api.js";
import { badge, button, field, select, table } from "../../frame/components.js";
import { curlPanel } from "../../frame/curl.js";
import { ask } from "../../frame/dialogs.js";
import { el, fill } from "../../frame/elements.js";
import { download } from "../../frame/files.js";
import { Task } from "../../frame/task.js";
import { importer } from "./importing.js";
import { counts } from "./report.js";
import { termbasePath } from "./termbase-list.js";

const FORMATS = [
  ["tbx", "TBX 3"],
  ["tbx2", "TBX 2"],
  ["csv", "CSV"],
  ["tsv", "TSV"],
];

export function management({ words, termbaseList }) {
  const curl = curlPanel();
  const [listing, action] = [new Task(curl), new Task(curl)];
  const card = el("section.card.stack", { "aria-label": words.termbase, hidden: true });
  const deletedList = el("section.card.stack.tight", { hidden: true });
  const format = select(FORMATS);

  function exportFile() {
    const { name } = termbaseList.current;
    const saveAs = `${name}.${format.value.replace("2", "")}`;
    const request = { path: termbasePath(name, "export"), query: { format: format.value }, saveAs };
    curl.show(request);
    action.perform((options) => download(request, options));
  }

  function restore(name, version) {
    return action.run({ path: termbasePath(name, "restore"), json: { version } }, () => termbaseList.load(name));
  }

  function bringBack(name) {
    const versions = (options) => call({ path: termbasePath(name, "versions") }, options);
    action.perform(versions, ({ versions: [newest] }) => restore(name, newest.version));
  }

  async function remove(name) {
    if (!(await ask({ title: words.deleteTitle(name), content: el("p", words.deleteText), action: words.deleteAction }))) return;
    action.run({ method: "DELETE", path: termbasePath(name) }, () => termbaseList.load());
  }

  function history({ versions }) {
    const row = ({ name, version, created, terms, current }) => [
      version,
      new Date(created).toLocaleString(words.locale, { dateStyle: "medium", timeStyle: "short" }),
      terms.toLocaleString(words.code),
      current ? badge(words.inUse, "ok") : button(words.restore, () => restore(name, version), "small"),
    ];
    const columns = [words.version, words.created, { label: words.terms, number: true }, { label: words.status, number: true }];
    return table(columns, versions.map(row));
  }

  function refresh() {
    const deleted = (name) => el("div.row.spread", name, button(words.restore, () => bringBack(name), "small"));
    fill(deletedList, el("h2", words.deleted), termbaseList.deleted.map(deleted)).hidden = !termbaseList.deleted.length;
    card.hidden = false;
    if (!termbaseList.current) return fill(card, el("p.muted", words.noTermbase));
    const { name, description } = termbaseList.current;
    const versions = el("div");
    fill(
      card,
      el("div.row.spread", el("h2", name), button(words.deleteAction, () => remove(name), "danger small")),
      description && el("p.muted", description),
      counts(termbaseList.current, words),
      el("div.row.fields", field(words.format, format), button(words.exportFile, exportFile)),
      listing.element,
      versions,
    );
    listing.run({ path: termbasePath(name, "versions") }, (answer) => fill(versions, history(answer)), { unasked: true });
  }

  const columns = el("div.columns", el("div.stack", action.element, card, deletedList), importer({ words, termbaseList }, curl));
  return { title: words.manage, element: el("div.stack", columns, curl.element), refresh };
}
