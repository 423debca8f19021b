// Storing a concept's form. Where someone else was quicker, their change joins the form, and nothing typed is lost.

import { call, callWithETag, unlessAbsent } from "../../frame/api.js";
import { notice } from "../../frame/components.js";
import { ask } from "../../frame/dialogs.js";
import { el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { conceptView } from "./concept.js";
import { ConceptForm } from "./concept-form.js";
import { conceptPath, termbasePath } from "./termbase-list.js";

/**
 * `stored` is the concept's { value, etag }, unless it is a new one. `terms` are added to the form.
 * Resolves to the server's account of the change, or to null if there was none.
 */
export async function askForConcept({ words, termbaseList }, name, { stored, terms }) {
  const path = stored && conceptPath(name, stored.value.id);
  const form = new ConceptForm(words, termbaseList, stored?.value, terms);
  const task = new Task();
  const conflict = el("div", { role: "alert", tabindex: -1 });
  let etag = stored?.etag;
  let change = null;

  async function store(request, options) {
    fill(conflict);
    try {
      return await call({ ...request, headers: !path ? {} : etag ? { "If-Match": etag } : { "If-None-Match": "*" } }, options);
    } catch (error) {
      if (!path || ![404, 412].includes(error.status)) throw error;
      const latest = await unlessAbsent(callWithETag({ path }, options));
      if (!latest && !etag) throw error;
      etag = latest?.etag;
      if (latest) form.rebase(latest.value);
      const theirs = latest && el("details", el("summary", words.theirVersion), conceptView(latest.value, words));
      fill(conflict, notice("warning", latest ? words.changedMeanwhile : words.deletedMeanwhile, el("p", latest ? words.reviewAndSave : words.saveToRecreate), theirs)).focus();
      return null;
    }
  }

  async function submit(request) {
    await task.write((options) => store(request, options), (answer) => (change = answer));
    return change !== null;
  }

  const save = () => submit(path ? { method: "PUT", path, json: form.value } : { path: termbasePath(name, "concepts"), json: form.value });
  await ask({
    title: stored ? words.changeConceptIn(name) : words.newConceptIn(name),
    content: [form.element, conflict, task.element],
    action: words.save,
    other: stored && { label: words.deleteConcept, kind: "danger", onaction: () => submit({ method: "DELETE", path }) },
    kind: "wide",
    onaction: save,
  });
  return change;
}
