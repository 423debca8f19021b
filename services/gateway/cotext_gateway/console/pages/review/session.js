// One reviewer's work on a collection. Edits show at once, and reach the server one request after another.

import { ApiError, call } from "../../frame/api.js";
import { pathIn } from "./paths.js";
import { latestDecision, sameName } from "./reviewers.js";

const MOST_INSIDE = 6;
const STAGES = { pending: "review", accepted: "check" };

export class ReviewSession {
  /** The passage as the server last gave it, or null. */
  passage = null;
  /** The reviewer's { first, last, note }, which may be ahead of the server's. */
  draft = null;
  /** The last answer to `next`. With no passage, it says why. */
  offer = null;
  #saved = null;
  /** The last action, if its reply was lost. The server knows it when it comes again. */
  #unanswered = null;
  #queue = Promise.resolve();
  #curl;

  constructor({ collection, stage, reviewer }, curl) {
    Object.assign(this, { collection, stage, reviewer, withIgnored: false });
    this.#curl = curl;
  }

  get isSaved() {
    return !this.passage || same(this.draft, this.#saved);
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
    return this.#inTurn(() => this.#save());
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
      await this.#repeatAdjustment();
      await this.#act({ passage: this.passage, action, edits: this.draft });
      this.#hold(null);
    });
  }

  /**
   * Take back the reviewer's latest work: the draft in hand, or else their last decision. The server says which that is,
   * so that neither a reload nor a refusal leads to an older one. Resolves to the review that was undone, if any.
   */
  undoLatest() {
    return this.#inTurn(async () => {
      if (this.#unanswered?.action === "undo") return this.#undo(this.#unanswered);
      await this.#save();
      const query = { reviewer: this.reviewer, limit: 1 };
      const [decided] = (await call({ path: pathIn(this.collection, "passages"), query })).passages;
      const decision = decided && latestDecision(decided.reviews, this.reviewer);
      const own = this.passage && this.ownReview;
      if (own && !(decision && Date.parse(decision.time) > Date.parse(own.time))) return this.#undo({ passage: this.passage, review: own });
      return decision && this.#undo({ passage: decided, review: decision });
    });
  }

  /** Take back a decision that was listed earlier. Others may have looked at its passage since. */
  undo({ id, review }) {
    return this.#inTurn(async () => {
      if (this.#unanswered?.action === "undo") return this.#undo(this.#unanswered);
      const passage = await call({ path: pathIn(this.collection, "passages", id) });
      if (latestDecision(passage.reviews, this.reviewer)?.time === review.time) return this.#undo({ passage, review });
      throw new ApiError(409, { detail: "That decision has been undone or replaced since." });
    });
  }

  release() {
    return this.#inTurn(async () => {
      await this.#repeatAdjustment();
      if (this.passage) await this.#act({ passage: this.passage, action: "release", edits: this.isSaved ? {} : this.draft });
      this.#hold(null);
    });
  }

  async #save() {
    await this.#repeatAdjustment();
    if (!this.isSaved) await this.#adjust({ passage: this.passage, action: "adjust", edits: { ...this.draft } });
  }

  /** Without the reply, the passage's revision is unknown, and every other action might be refused. */
  async #repeatAdjustment() {
    if (this.#unanswered?.action === "adjust") await this.#adjust(this.#unanswered);
  }

  async #adjust(step) {
    this.passage = await this.#act(step);
    this.#saved = step.edits;
  }

  async #undo({ passage, review }) {
    this.#hold(await this.#act({ passage, review, action: "undo", edits: { stage: review.stage } }));
    return review;
  }

  #hold(passage) {
    this.passage = passage;
    this.draft = passage && { first: passage.first, last: passage.last, note: this.ownReview?.note ?? "" };
    this.#saved = { ...this.draft };
    this.#unanswered = null;
  }

  async #act(step) {
    const json = { reviewer: this.reviewer, revision: step.passage.revision, action: step.action, ...step.edits };
    try {
      const passage = await this.#send({ path: pathIn(this.collection, "passages", step.passage.id), json });
      this.#unanswered = null;
      return passage;
    } catch (error) {
      this.#unanswered = [400, 404, 409].includes(error.status) ? null : step;
      throw error;
    }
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

function same(one, other) {
  return one.first === other.first && one.last === other.last && one.note === other.note;
}
