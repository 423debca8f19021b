// Asking the server for contexts. Each sentence is a request of its own, so that its failure is no other's.

import { call } from "../../frame/api.js";

const AT_ONCE = 4;
const MOST_FAILURES_IN_A_ROW = 8;
const FAULTS_OF_SETUP = new Set(["chat_not_configured", "chat_key_refused", "chat_quota", "no_service", "unauthorized", "forbidden"]);

export class Writer {
  /** The sentences that are being written, and the last error of those that failed. */
  busy = new Set();
  failures = new Map();
  isRunning = false;
  #isStopped = false;
  #contexts;
  #curl;
  #onchange;

  /** `onchange` gets the sentence whose state has changed. */
  constructor(contexts, curl, onchange) {
    [this.#contexts, this.#curl, this.#onchange] = [contexts, curl, onchange];
  }

  /** Write the row that `next()` gives, until there is none. Rejects where further ones would fail too. */
  async writeAll(next) {
    let [failures, fault] = [0, null];
    const work = async () => {
      for (let row; !this.#isStopped && (row = next()); ) {
        const error = await this.write(row);
        failures = error ? failures + 1 : 0;
        if (FAULTS_OF_SETUP.has(error?.code)) this.failures.delete(row.sentence);
        else if (failures < MOST_FAILURES_IN_A_ROW) continue;
        fault = error;
        this.stop();
        this.#onchange(row.sentence);
      }
    };
    [this.isRunning, this.#isStopped] = [true, false];
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    this.isRunning = false;
    this.#onchange();
    if (fault) throw fault;
  }

  stop() {
    this.#isStopped = true;
  }

  /** Resolves to the error, if there was one. It is never aborted: the reply would be paid for, and lost. */
  async write({ sentence, seed }) {
    const valid = this.#contexts.sentences.map((each) => this.#contexts.chosen(each)).filter((each) => each?.valid);
    const count = (gender) => valid.filter((each) => each.gender === gender).length;
    // With the same seed, the model would give the same reply again.
    const json = { sentences: [sentence], seed: seed + this.#contexts.versions(sentence).length, genders: { female: count("female"), male: count("male") } };
    const request = { path: "/v1/corpus/generate", json };
    this.#curl.show(request);
    this.busy.add(sentence);
    this.failures.delete(sentence);
    this.#onchange(sentence);
    try {
      this.#contexts.add((await call(request)).results[0]);
    } catch (error) {
      this.failures.set(sentence, error);
    }
    this.busy.delete(sentence);
    this.#onchange(sentence);
    return this.failures.get(sentence);
  }
}
