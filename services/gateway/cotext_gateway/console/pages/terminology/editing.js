// Changes to a termbase, from wherever on the page they are made. The last one is named, and can be undone.

import { call, callWithETag } from "../../frame/api.js";
import { button, notice } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { nameOf } from "./concept.js";
import { askForConcept } from "./concept-dialog.js";
import { conceptPath, termbasePath } from "./termbase-list.js";

const LONGEST_TERM = 120;

export class Editing {
  #task = new Task();
  #last = el("div", { role: "status" });
  #close;

  constructor(words, termbaseList) {
    Object.assign(this, { words, termbaseList });
    this.#close = button("×", () => this.#forget(), "quiet small close");
    this.#close.ariaLabel = words.close;
    this.element = el("section.last-change", { "aria-label": words.lastChange }, el("div", this.#task.element, this.#last), this.#close);
  }

  accept(name, id, term) {
    return this.#send({ path: conceptPath(name, id, "accept"), json: { term } }, this.words.accepted(term));
  }

  ignore(name, word) {
    return this.#send({ path: termbasePath(name, "ignored"), json: { add: [word] } }, this.words.nowIgnored(word));
  }

  stopIgnoring(name, word) {
    return this.#send({ path: termbasePath(name, "ignored"), json: { remove: [word] } }, this.words.flaggedAgain(word));
  }

  undo(name, version) {
    return this.#send({ path: termbasePath(name, "undo"), json: { version } }, this.words.undone(version), false);
  }

  restore(name, version) {
    return this.#send({ path: termbasePath(name, "restore"), json: { version } }, this.words.restored(version), false);
  }

  /** A new concept in the chosen termbase. `italian` and `german` fill the form. */
  async add({ italian = "", german = "" }) {
    const { words, termbaseList } = this;
    if (!termbaseList.current) return fill(this.#last, notice("warning", words.noTermbase));
    const terms = [{ language: "it", text: asTerm(italian) }, { language: "de", text: asTerm(german), systems: ["ST"] }];
    const change = await askForConcept(this, termbaseList.current.name, { terms });
    if (change) this.#report(change, words.conceptAdded(nameOf(change.concept)));
  }

  /** Change or delete a concept. With `isAdding`, the form begins at an empty German term. */
  change(name, id, { isAdding = false } = {}) {
    const edit = async (stored) => {
      const change = await askForConcept(this, name, { stored, terms: isAdding ? [{ language: "de", text: "", systems: ["ST"] }] : [] });
      if (change) this.#report(change, change.concept ? this.words.conceptChanged(nameOf(change.concept)) : this.words.conceptDeleted(nameOf(stored.value)));
    };
    return this.#task.write((options) => callWithETag({ path: conceptPath(name, id) }, options), edit);
  }

  #send(request, message, canUndo) {
    const work = (options) => {
      fill(this.#last);
      return call(request, options);
    };
    return this.#task.write(work, (change) => this.#report(change, message, canUndo));
  }

  #report({ name, version, changed = true }, message, canUndo = true) {
    const { words } = this;
    const undo = changed && canUndo && button(words.undo, () => this.undo(name, version), "small");
    fill(this.#last, notice(changed ? "ok" : "neutral", changed ? message : words.unchanged, el("p.hint", words.versionOf(name, version)), undo));
    // The button that made the change is often about to be drawn anew.
    if (!document.activeElement.matches("input, textarea")) (undo || this.#close).focus({ preventScroll: true });
    this.termbaseList.load(this.termbaseList.current?.name ?? name);
  }

  #forget() {
    this.#task.cancel();
    fill(this.#last);
  }
}

/** A whole text may happen to be selected. */
function asTerm(selection) {
  return selection.length > LONGEST_TERM ? "" : selection.replace(/\s+/g, " ").trim();
}
