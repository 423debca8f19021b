// One reviewer's work on a collection. Edits show at once, and reach the server one request after another.

import { call } from "../../frame/api.js";
import { pathIn } from "./paths.js";

const MOST_INSIDE = 6;
const STAGES = { pending: "review", accepted: "check" };

export class ReviewSession {
  /** The passage as the server last gave it, or null. */
  passage = null;
  /** The reviewer's { first, last, note }, which may be ahead of the server's. */
  draft = null;
  /** The last answer to `next`. With no passage, it says why. */
  offer = null;
  /** The ids of the passages decided in this session. */
  decided = [];
  #saved = null;
  #received = null;
  #queue = Promise.resolve();
  #curl;

  constructor({ collection, stage, reviewer }, curl) {
    Object.assign(this, { collection, stage, reviewer, withIgnored: false });
    this.#curl = curl;
  }

  get isSaved() {
    return !this.passage || same(this.draft, this.#saved);
  }

  /** Whether undo has something to take back on this passage. */
  get isEdited() {
    return Boolean(this.passage) && (!same(this.draft, this.#received) || Boolean(this.ownReview));
  }

  /** An undone passage may be of the other stage. */
  get passageStage() {
    return STAGES[this.passage?.status] ?? this.stage;
  }

  get ownReview() {
    return this.passage.reviews.find((review) => review.stage === this.passageStage && this.isMe(review.reviewer));
  }

  isMe(name) {
    return sameName(name, this.reviewer);
  }

  /** Why an end cannot move by `step`, or null if it can. */
  obstacle(end, step) {
    const { first, last } = { ...this.draft, [end]: this.draft[end] + step };
    const { root, sentences } = this.passage;
    if (first > root || last < root) return "The root sentence stays inside.";
    if (last - first >= MOST_INSIDE) return "A passage has at most six sentences. Shorten the other end first.";
    if (first <= sentences[0].number || last >= sentences.at(-1).number) return "The text has no further sentence.";
    return null;
  }

  save() {
    return this.#inTurn(async () => {
      if (this.isSaved) return;
      const sent = { ...this.draft };
      this.passage = await this.#act(this.passage, "adjust", sent);
      this.#saved = sent;
    });
  }

  /** Edits that were refused stay, if the same passage comes back. */
  next() {
    return this.#inTurn(async () => {
      const [unsaved, id] = [!this.isSaved && this.draft, this.passage?.id];
      const json = { reviewer: this.reviewer, stage: this.stage, ...(this.withIgnored && { ignored: true }) };
      this.offer = await this.#send({ path: pathIn(this.collection, "next"), json });
      this.#hold(this.offer.passage);
      if (unsaved && this.passage?.id === id) this.draft = unsaved;
    });
  }

  decide(action) {
    return this.#inTurn(async () => {
      const { id } = await this.#act(this.passage, action, this.draft);
      this.decided = [...this.decided.filter((other) => other !== id), id];
      this.#hold(null);
    });
  }

  /** Take back the work on the passage in hand, or on another. Others may have looked at that one since. */
  undo(id) {
    return this.#inTurn(async () => {
      try {
        const passage = id === this.passage?.id ? this.passage : await call({ path: pathIn(this.collection, "passages", id) });
        this.#hold(await this.#act(passage, "undo"));
      } catch (error) {
        if ([404, 409].includes(error.status)) this.decided = this.decided.filter((other) => other !== id);
        throw error;
      }
      this.decided = this.decided.filter((other) => other !== id);
    });
  }

  release() {
    return this.#inTurn(async () => {
      if (this.passage) await this.#act(this.passage, "release", this.isSaved ? {} : this.draft);
      this.#hold(null);
    });
  }

  #hold(passage) {
    this.passage = passage;
    this.draft = passage && { first: passage.first, last: passage.last, note: this.ownReview?.note ?? "" };
    this.#saved = this.#received = { ...this.draft };
  }

  #act({ id, revision }, action, edits) {
    const json = { reviewer: this.reviewer, revision, action, ...edits };
    return this.#send({ path: pathIn(this.collection, "passages", id), json });
  }

  #send(request) {
    this.#curl.show(request);
    return call(request);
  }

  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}

/** As the server compares names. Going through capitals makes ß the same as ss. */
export function sameName(one, other) {
  const key = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toUpperCase().toLowerCase();
  return key(one) === key(other);
}

function same(one, other) {
  return one.first === other.first && one.last === other.last && one.note === other.note;
}
