// A collection's documents, which an admin can rename and delete.

import { call, unlessAbsent } from "../../frame/api.js";
import { button, externalLink, field, table } from "../../frame/components.js";
import { ask } from "../../frame/dialogs.js";
import { el } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { ACTION, count, more } from "./listing.js";
import { pathIn } from "./paths.js";

export function documentsOf(collection, { documents, total }, curl, onchange) {
  if (!total) return el("p.empty", "The collection has topics, but no documents yet.");

  /** The dialog stays open until `send` has stored the change. */
  async function change({ title, content, action }, request, send = call) {
    const task = new Task();
    function onaction() {
      curl.show(request());
      return task.write((options) => send(request(), options));
    }
    if (await ask({ title, content: [content, task.element], action, onaction })) onchange();
  }

  function rename(document) {
    const title = el("input", { maxlength: 500, value: document.title });
    const source = el("input", { type: "url", placeholder: "https://", value: document.source ?? "" });
    const request = () => ({ method: "PUT", path: pathIn(collection, "documents", document.id), json: { title: title.value, source: source.value } });
    change({ title: "Rename the document", content: [field("Title", title), field("Source link", source)], action: "Save" }, request);
  }

  function erase({ id, title, passages }) {
    const content = el("p", `Its passages (${passages.toLocaleString()}) and everyone's reviews of them are erased. This cannot be undone.`);
    const request = () => ({ method: "DELETE", path: pathIn(collection, "documents", id) });
    change({ title: `Delete ${title || "this document"}?`, content, action: "Delete" }, request, (...sent) => unlessAbsent(call(...sent)));
  }

  const rows = documents.map((document) => [
    externalLink(document.source ?? "", document.title || "Untitled"),
    document.split,
    document.sentences,
    document.passages,
    [button("Rename", () => rename(document), "quiet small"), button("Delete", () => erase(document), "quiet small danger")],
  ]);
  return el("div.stack.tight", table(["Title", "Split", count("Sentences"), count("Passages"), ACTION], rows), more(rows, total));
}
