// Passage review: an overview of the collections, and the editor that a reviewer works in.

import { heading } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { fill } from "../frame/elements.js";
import { createEditor } from "./review/editor.js";
import { createOverview } from "./review/overview.js";

export function create(page) {
  const curl = curlPanel();
  const title = heading("Passage review", "Correct where passages start and end, and export the good ones as training data.");
  const editor = createEditor(page, curl, browse);
  const overview = createOverview(curl, { onchoose: (collection) => (page.query = collection ? { collection } : {}), onstart: work });

  function display(isWorking) {
    page.root.classList.toggle("working-on-one", isWorking);
    overview.element.hidden = isWorking;
    editor.element.hidden = !isWorking;
  }

  function browse(collection) {
    display(false);
    overview.open(collection);
  }

  /** The address keeps the stage, so that a reload goes back to the same passage. */
  function work(job, undoing) {
    display(true);
    page.query = { collection: job.collection, stage: job.stage };
    editor.start(job, undoing);
  }

  fill(page.root, title, overview.element, editor.element, curl.element);
  const [collection, stage, reviewer] = [page.query.get("collection"), page.query.get("stage"), overview.reviewer()];
  if (collection && reviewer && ["review", "check"].includes(stage)) work({ collection, stage, reviewer });
  else browse(collection);

  // A link to another collection, opened in a tab that already has this page.
  page.addEventListener("show", () => {
    const linked = page.query.get("collection");
    if (editor.element.hidden && overview.chosen() && linked && linked !== overview.chosen()) browse(linked);
  });
}
