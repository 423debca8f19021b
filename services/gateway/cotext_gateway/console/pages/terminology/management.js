// The chosen termbase: what it holds, its export, its ignored words and its versions. Beside it, the import of a file.

import { call } from "../../frame/api.js";
import { button, field, select } from "../../frame/components.js";
import { curlPanel } from "../../frame/curl.js";
import { ask } from "../../frame/dialogs.js";
import { el, fill } from "../../frame/elements.js";
import { download } from "../../frame/files.js";
import { Task } from "../../frame/task.js";
import { askForTermbase } from "./creating.js";
import { history } from "./history.js";
import { ignoredList } from "./ignored.js";
import { importer } from "./importing.js";
import { counts } from "./report.js";
import { termbasePath } from "./termbase-list.js";

const SUFFIXES = { tbx2: "tbx", glossary: "tsv" };

export function management(context) {
  const { words, termbaseList, editing } = context;
  const curl = curlPanel();
  const [listing, exporting, action] = [new Task(curl), new Task(), new Task()];
  const card = el("section.card.stack", { "aria-label": words.termbase, hidden: true });
  const versions = el("div.outcome");
  const versionCard = el("section.card.stack", { "aria-label": words.versions, hidden: true }, el("h2", words.versions), listing.element, versions);
  const deletedList = el("section.card.stack.tight", { hidden: true });
  const format = select(Object.entries(words.formats), { value: "tbx" });
  const [ignored, importing] = [ignoredList(context), importer(context, curl)];

  function exportFile() {
    const { name } = termbaseList.current;
    const saveAs = `${name}.${SUFFIXES[format.value] ?? format.value}`;
    const request = { path: termbasePath(name, "export"), query: { format: format.value }, saveAs };
    curl.show(request);
    exporting.perform((options) => download(request, options));
  }

  function bringBack(name) {
    const restore = async (options) => {
      const { versions: [newest] } = await call({ path: termbasePath(name, "versions") }, options);
      return call({ path: termbasePath(name, "restore"), json: { version: newest.version } }, options);
    };
    action.write(restore, () => termbaseList.load(name));
  }

  async function remove(name) {
    if (!(await ask({ title: words.deleteTitle(name), content: el("p", words.deleteText), action: words.deleteAction }))) return;
    action.write((options) => call({ method: "DELETE", path: termbasePath(name) }, options), () => termbaseList.load());
  }

  function refresh() {
    const deleted = (name) => el("div.row.spread", name, button(words.restore, () => bringBack(name), "small"));
    fill(deletedList, el("h2", words.deleted), termbaseList.deleted.map(deleted)).hidden = !termbaseList.deleted.length;
    ignored.refresh();
    card.hidden = false;
    versionCard.hidden = !termbaseList.current;
    if (!termbaseList.current) return fill(card, el("p.muted", words.noTermbase));
    const { name, description } = termbaseList.current;
    fill(
      card,
      el("div.row.spread", el("h2", name), el("div.row", button(words.addTerm, () => editing.add({}), "small"), button(words.deleteAction, () => remove(name), "danger small"))),
      description && el("p.muted", termbaseList.isStarter ? words.starterCaveat(name) : description),
      counts(termbaseList.current, words),
      el("div.row.fields", field(words.format, format), button(words.exportFile, exportFile)),
      exporting.element,
    );
    listing.run({ path: termbasePath(name, "versions") }, (answer) => fill(versions, history(answer.versions, context)), { unasked: true });
  }

  const creating = el("section.card.row.spread", el("p.muted", words.noFile), button(words.newTermbase, () => askForTermbase(context)));
  const columns = el("div.columns", el("div.stack", action.element, card, ignored.element, versionCard), el("div.stack", importing.element, creating, deletedList));
  return { title: words.manage, element: el("div.stack", columns, curl.element), refresh, drop: importing.drop };
}
