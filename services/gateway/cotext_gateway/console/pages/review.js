// Passage review: an overview of the collections, and the editor that a reviewer works in.

import { heading } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { fill } from "../frame/elements.js";
import { createEditor } from "./review/editor.js";
import { createOverview } from "./review/overview.js";

export function create(page) {
  const curl = curlPanel();
  const title = heading("Passage review", "Correct where passages start and end, and export the good ones as training data.");
  const editor = createEditor(page, curl, finished);
  const overview = createOverview(curl, { onchoose: (collection) => editing || (page.query = collection ? { collection } : {}), onstart: started });
  /** The { collection, stage } in the editor. The address keeps them, so that a reload goes back to the same passage. */
  let editing = null;

  function display(view) {
    editing = view;
    page.root.classList.toggle("working-on-one", Boolean(editing));
    overview.element.hidden = Boolean(editing);
    editor.element.hidden = !editing;
  }

  function browse(collection) {
    display(null);
    overview.open(collection);
  }

  function work(view, undoing) {
    display(view);
    page.query = view;
    editor.start({ ...view, reviewer: overview.reviewer() }, undoing);
  }

  function started(view, undoing) {
    page.visit(view);
    work(view, undoing);
  }

  function finished() {
    const { collection } = editing;
    page.visit({ collection });
    browse(collection);
  }

  /** After a reload, Back or Forward, or a link that is opened in a tab that already has this page. */
  async function followAddress() {
    const wasEditing = editing;
    if (editing) {
      if (["collection", "stage"].every((name) => page.query.get(name) === editing[name])) return;
      if (!(await editor.release())) return page.visit(editing);
    }
    const [collection, stage] = [page.query.get("collection"), page.query.get("stage")];
    if (collection && overview.reviewer() && ["review", "check"].includes(stage)) work({ collection, stage });
    else if (wasEditing || !overview.chosen() || (collection && collection !== overview.chosen())) browse(collection ?? wasEditing?.collection);
  }

  display(null);
  fill(page.root, title, overview.element, editor.element, curl.element);
  page.addEventListener("show", followAddress);
}
