// One passage at a time, with a key for every action.

import { call } from "../../frame/api.js";
import { badge, button, field, notice } from "../../frame/components.js";
import { announce, el, fill } from "../../frame/elements.js";
import { failure } from "../../frame/task.js";
import { factsOf, otherReviews } from "./facts.js";
import { pathIn } from "./paths.js";
import { excerpt, legend, sentencesOf } from "./sentences.js";
import { ReviewSession } from "./session.js";

const DONE = { accept: "accepted", reject: "rejected", ignore: "ignored" };
const LONGEST_QUOTE = 60;
const PAUSE_IN_TYPING_MS = 700;

export function createEditor(page, curl, onfinish) {
  let session, typing, running;
  let isBusy = false;
  let links = {};

  const control = (label, key, shownKey, run, kind, name) => {
    const element = button([label, el("kbd", { "aria-hidden": true }, shownKey)], run, kind);
    element.setAttribute("aria-keyshortcuts", key);
    if (name) element.ariaLabel = name;
    return { element, key, run };
  };
  const mover = (label, end, step) => {
    const [arrow, sign] = step < 0 ? ["ArrowUp", "↑"] : ["ArrowDown", "↓"];
    const [key, shown, place] = end === "first" ? [`Shift+${arrow}`, `⇧${sign}`, "start"] : [arrow, sign, "end"];
    const made = control(label, key, shown, () => move(end, step), "small", `${label} at the ${place}`);
    made.element.toggleAttribute("data-repeats");
    return { ...made, end, step };
  };
  const movers = [mover("Extend", "first", -1), mover("Shorten", "first", 1), mover("Extend", "last", 1), mover("Shorten", "last", -1)];
  const verdict = (label, key, kind) => control(label, key, key, () => decide(label.toLowerCase()), kind);
  const verdicts = [verdict("Accept", "A", "primary"), verdict("Reject", "R", "danger"), verdict("Ignore", "I")];
  const undoer = control("Undo", "U", "U", () => takeBack(() => session.undoLatest()));
  undoer.element.title = "Take back your edits to this passage, or else your last decision";
  const finisher = control("Finish", "Escape", "Esc", finish, "small");
  const note = el("textarea", { rows: 2, maxlength: 2000, "aria-keyshortcuts": "N", oninput: typed, onblur: save });
  const controls = [...movers, ...verdicts, undoer, finisher, { key: "N", run: () => note.focus() }];

  const [where, problem, text, facts, reviews] = [el("div.row"), el("div.task"), el("div"), el("div"), el("div.stack.tight")];
  const [tally, status] = [el("span.muted.tally"), el("p.hint.status")];
  const ends = (label, pair) => el("div.ends", el("span.label", label), pair.map(({ element }) => element));
  const reading = el("section.card.stack.reading", { tabindex: -1, "aria-label": "Passage" }, text, legend());
  const details = el("div.card.stack.details", facts, reviews, field(["Note ", el("kbd", { "aria-hidden": true }, "N")], note));
  const actions = el(
    "div.card.actions",
    el("div.moves", ends("Start", movers.slice(0, 2)), ends("End", movers.slice(2))),
    el("div.verdicts", [...verdicts, undoer].map(({ element }) => element)),
    status,
  );
  const element = el(
    "div.stack.editor",
    el("div.row.spread", where, el("div.row", tally, finisher.element)),
    problem,
    el("div.workspace", reading, details, actions),
  );

  function draw() {
    const { passage, draft } = session;
    const stage = session.passageStage === "check" ? badge("Second check", "warning") : badge("Review", "accent");
    fill(where, el("h2", session.collection), stage, el("span.muted", session.reviewer));
    element.classList.toggle("without-passage", !passage);
    for (const { element, end, step } of movers) element.ariaDisabled = !passage || Boolean(session.obstacle(end, step));
    for (const { element } of verdicts) element.ariaDisabled = !passage;
    if (!passage) return fill(text, session.offer?.passage === null && nothingLeft(session.offer));
    if (note.value !== draft.note) note.value = draft.note;
    fill(facts, factsOf(passage));
    fill(reviews, otherReviews(passage, session.ownReview));
    if (links.id !== passage.id) judgeGaps(passage.id);
    drawText();
  }

  function drawText() {
    fill(text, sentencesOf(session.passage, session.draft, links));
  }

  /** The models take a moment, and the reviewer can start reading. */
  async function judgeGaps(id) {
    links.stop?.abort();
    const asked = (links = { id, stop: new AbortController() });
    try {
      const request = { path: pathIn(session.collection, "passages", id, "links") };
      asked.answer = await call(request, { signal: asked.stop.signal, unasked: true });
    } catch {
      asked.hasFailed = true;
    }
    if (asked === links && session.passage?.id === id) drawText();
  }

  function nothingLeft({ held, ignored }) {
    const what = session.stage === "check" ? "No passage that someone else accepted is left to check." : "No passage is left for you.";
    const revisit = () => {
      session.withIgnored = true;
      advance();
    };
    return el(
      "div.empty.stack",
      el("h2", what),
      held > 0 && el("p", `Other reviewers hold ${held}.`),
      el(
        "div.row",
        ignored > 0 && button(`Revisit the ${ignored} you ignored`, revisit),
        button("Look again", () => advance()),
        button("Back to the collection", finish),
      ),
    );
  }

  async function count() {
    const counted = session;
    const request = { path: pathIn(session.collection), query: { reviewer: session.reviewer } };
    const answer = await call(request, { unasked: true }).catch(() => null);
    if (!answer || counted !== session) return;
    const own = answer.reviewers.find(({ reviewer }) => session.isMe(reviewer));
    const word = session.stage === "check" ? "checked" : "accepted";
    const { waiting, ignored } = answer.queues[session.stage];
    tally.textContent = `You have ${word} ${own?.[word] ?? 0} · ${waiting} waiting${ignored ? ` · ${ignored} ignored` : ""}`;
  }

  function say(message) {
    status.textContent = message;
    announce(message);
  }

  function report(error, retry, refusal = "That was not saved") {
    const onward = el("div", button("Continue", () => advance(), "small"));
    const isOvertaken = error.status === 409 || error.code === "no_such_passage";
    const shown = isOvertaken ? notice("warning", refusal, el("p", error.message), onward) : failure(error, retry);
    shown.setAttribute("role", "alert");
    fill(problem, shown);
    shown.scrollIntoView({ block: "nearest" });
    moveFocus(shown.querySelector("button"));
  }

  /** Never out of the note, where the next letters typed would become commands. */
  function moveFocus(target) {
    if (document.activeElement !== note) target?.focus({ preventScroll: true });
  }

  /** A key pressed while the next passage is on its way must not decide on one that nobody has read. */
  function exclusively(work, retry, refusal) {
    if (!isBusy) running = perform(work, retry, refusal);
    return running;
  }

  /** Resolves to whether the work came through. A note that is typed meanwhile goes to the passage that it leaves in hand. */
  async function perform(work, retry, refusal) {
    element.ariaBusy = isBusy = true;
    note.value = "";
    fill(problem, el("div.working"));
    let isThrough = true;
    try {
      await work();
      fill(problem);
      moveFocus(reading);
      if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    } catch (error) {
      isThrough = false;
      report(error, retry, refusal);
    }
    element.ariaBusy = isBusy = false;
    if (note.value && session.passage) {
      note.value = `${session.draft.note} ${note.value}`.trimStart().slice(0, note.maxLength);
      typed();
    }
    draw();
    count();
    return isThrough;
  }

  function advance() {
    return exclusively(() => session.next(), advance);
  }

  function decide(action) {
    if (!session.passage) return;
    const work = async () => {
      await session.decide(action);
      say(`The last passage was ${DONE[action]}.`);
      await session.next();
    };
    exclusively(work, () => (session.passage ? decide(action) : advance()));
  }

  /** `undo` resolves to the review that it took back, if there was one. */
  function takeBack(undo) {
    const work = async () => {
      const review = await undo();
      if (!review) return say("There is nothing to undo.");
      const { sentences, root } = session.passage;
      const quote = `“${excerpt(sentences.find(({ number }) => number === root).text, LONGEST_QUOTE)}”`;
      say(`Undone: you had ${review.verdict ?? "edited"} ${quote}${review.note && ". Your note is kept in the history"}.`);
    };
    exclusively(work, () => takeBack(undo), "That was not undone");
  }

  /** Only unsaved edits keep a reviewer here. A passage that cannot be released frees itself in time. */
  async function release() {
    while (isBusy) await running;
    const work = () =>
      session.release().catch((error) => {
        if (!session.isSaved && ![404, 409].includes(error.status)) throw error;
      });
    return exclusively(work, finish);
  }

  async function finish() {
    if (!isBusy && (await release())) onfinish();
  }

  function move(end, step) {
    if (isBusy || !session.passage) return;
    const obstacle = session.obstacle(end, step);
    if (obstacle) return say(obstacle);
    session.draft[end] += step;
    const size = session.draft.last - session.draft.first + 1;
    say(`${size} ${size === 1 ? "sentence" : "sentences"} inside.`);
    draw();
    [...text.querySelectorAll(".outside")].at(end === "first" ? 0 : -1).scrollIntoView({ block: "nearest" });
    save();
  }

  function typed() {
    if (isBusy) return;
    session.draft.note = note.value;
    clearTimeout(typing);
    typing = setTimeout(save, PAUSE_IN_TYPING_MS);
  }

  function save() {
    const retry = () => {
      fill(problem);
      save();
    };
    session.save().catch((error) => report(error, retry));
  }

  page.onKey((event) => {
    if (element.hidden || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target === note) {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
      event.preventDefault();
      return reading.focus({ preventScroll: true });
    }
    const isArrow = event.key.startsWith("Arrow");
    const key = event.key.length === 1 ? event.key.toUpperCase() : `${isArrow && event.shiftKey ? "Shift+" : ""}${event.key}`;
    const chosen = controls.find((each) => each.key === key);
    if (!chosen) return;
    event.preventDefault();
    // A key that is held down must not run through the collection.
    if (isArrow || !event.repeat) chosen.run();
  });
  addEventListener("beforeunload", (event) => element.hidden || session.isSaved || event.preventDefault());

  return {
    element,
    release,
    /** `undoing` is a passage's `id`, and the `review` of it that is to be taken back first. */
    start(job, undoing) {
      session = new ReviewSession(job, curl);
      links = {};
      for (const part of [tally, status, facts, reviews]) fill(part);
      draw();
      if (undoing) takeBack(() => session.undo(undoing));
      else advance();
    },
  };
}
