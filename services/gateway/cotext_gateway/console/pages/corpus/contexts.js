// The contexts that were written. Replies cost money, so each stays until the user discards it.

import { remembered } from "../../frame/preferences.js";

/**
 * They are in the tab's session storage, which a reload keeps and closing the tab clears.
 * A sentence's record has all its `versions`, the position of the `chosen` one, and the `draft` of an unfinished edit.
 */
export class Contexts {
  /** False while the browser refuses to store them. */
  isStored = true;
  /** The form's values when the contexts were last stored. */
  inputs;
  #storage = remembered("contexts", { tabOnly: true });
  #records;
  #isSaved;
  #changes = 0;
  #readInputs;

  constructor(readInputs) {
    const { records = [], inputs = null, isSaved = true } = JSON.parse(this.#storage.get()) ?? {};
    [this.#records, this.inputs, this.#isSaved, this.#readInputs] = [new Map(records), inputs, isSaved, readInputs];
  }

  get sentences() {
    return [...this.#records.keys()];
  }

  get hasUnsaved() {
    return !this.#isSaved && this.#records.size > 0;
  }

  versions(sentence) {
    return this.#records.get(sentence)?.versions ?? [];
  }

  chosen(sentence) {
    return this.versions(sentence)[this.#records.get(sentence)?.chosen];
  }

  draft(sentence) {
    return this.#records.get(sentence)?.draft ?? null;
  }

  /** A new reply takes the place of a valid context only if it is valid too. An edit always does. */
  add(version, { isEdit = false } = {}) {
    this.#change(version.sentence, (record) => {
      const isChosen = isEdit || version.valid || !record.versions[record.chosen]?.valid;
      record.versions.push(version);
      if (isChosen) record.chosen = record.versions.length - 1;
    });
  }

  choose(version) {
    this.#change(version.sentence, (record) => (record.chosen = record.versions.indexOf(version)));
  }

  setDraft(sentence, text) {
    this.#change(sentence, (record) => (record.draft = text));
  }

  /** Gives the function to call once the file is written. What has changed by then is not in it. */
  startSaving() {
    const changes = this.#changes;
    return () => {
      this.#isSaved ||= changes === this.#changes;
      this.store();
    };
  }

  discard() {
    this.#records.clear();
    this.store();
  }

  store() {
    const state = { records: [...this.#records], inputs: this.#readInputs(), isSaved: this.#isSaved };
    this.isStored = this.#storage.set(this.#records.size ? JSON.stringify(state) : null);
  }

  #change(sentence, change) {
    const record = this.#records.get(sentence) ?? { versions: [], chosen: 0, draft: null };
    change(record);
    if (record.versions.length || record.draft !== null) this.#records.set(sentence, record);
    else this.#records.delete(sentence);
    this.#isSaved = false;
    this.#changes += 1;
    this.store();
  }
}
