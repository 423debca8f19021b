// The writing assistant: the text is checked at each pause in typing.

import { curlPanel } from "../../frame/curl.js";
import { announce, el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { checkRequest, isProblem, located } from "./checking.js";
import { disableOutdatedCorrections } from "./corrections.js";
import { Editor } from "./editor.js";
import { explanation, isAdvice, outcome } from "./findings.js";
import { inspector } from "./inspector.js";
import { STARTER } from "./termbase-list.js";
import { toolbar } from "./toolbar.js";

const SHORTEST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 1500;
// Where the inspector has a column of its own, and so covers nothing.
const WIDE = matchMedia("(width > 60rem)");

export function assistant(context) {
  return new Assistant(context);
}

class Assistant {
  #findings = [];
  #selected = null;
  #termbase = null;
  #timer;
  #lastCheckMs = 0;
  #curl = curlPanel();
  #task = new Task(this.#curl);
  #report = el("section.card.stack.outcome");
  #origin = el("p.hint");

  constructor(context) {
    const { words, termbaseList, draft } = context;
    Object.assign(this, { words, termbaseList, draft, title: words.write });
    const editor = (lang, value, placeholder) =>
      new Editor({ lang, value, placeholder, oninput: () => this.#edited(), oncaret: (finding) => this.#goTo(finding) });
    this.german = editor("de", draft.text, words.germanPlaceholder);
    this.italian = editor("it", draft.source, words.italianPlaceholder);
    this.german.input.addEventListener("paste", () => this.#select(null));
    this.actions = {
      words,
      select: (finding) => this.#inspect(finding),
      correct: (finding) => this.#correct(finding),
      canCorrect: (finding) => this.german.corrections.has(finding),
      close: () => this.#close(),
    };
    this.inspector = inspector(termbaseList, this.actions);
    this.#report.ariaLabel = words.findings;
    this.#report.hidden = true;
    const labelled = (label, { input, element }) => el("div.field", el("label", { for: input.id }, label), element);
    const workspace = el(
      "div.card.stack.workspace",
      el("div.editors", labelled(words.italianSource, this.italian), labelled(words.germanText, this.german)),
      toolbar(context, { ondomain: () => this.#edited(), onload: (texts) => this.#load(texts) }),
    );
    this.element = el(
      "div.assistant",
      { onkeydown: (event) => this.#pressed(event) },
      workspace,
      this.inspector.element,
      el("div.stack.below", this.#task.element, this.#report, this.#origin, this.#curl.element),
    );
  }

  refresh() {
    clearTimeout(this.#timer);
    const { draft, termbaseList, words } = this;
    if (!termbaseList.isLoaded) return;
    if (!termbaseList.current) return this.#clear(words.noTermbase);
    const { name, origin } = termbaseList.current;
    this.#origin.textContent = name === STARTER && origin !== "imported" ? words.starterCaveat : "";
    if (!draft.text.trim()) return this.#clear(words.nothingYet);
    const started = performance.now();
    const draw = (answer) => {
      this.#lastCheckMs = performance.now() - started;
      this.#draw(answer);
    };
    this.#task.run(checkRequest(draft, name), draw, { unasked: true });
  }

  #load({ text, source }) {
    this.#select(null);
    for (const [editor, value] of [[this.italian, source], [this.german, text]]) {
      editor.replace(value, { start: 0, end: editor.value.length });
    }
  }

  #edited() {
    Object.assign(this.draft, { text: this.german.value, source: this.italian.value, isExample: false });
    // The answer would be for another text, and the server need not finish it.
    this.#task.cancel();
    if (this.#selected && !this.#isUnderlined(this.#selected) && !isAdvice(this.#selected)) this.#select(null);
    disableOutdatedCorrections(this.element, this.actions);
    this.#report.ariaBusy = true;
    clearTimeout(this.#timer);
    // A slow check waits for a longer pause, so that it is not begun and dropped after every word.
    const pause = Math.min(Math.max(this.#lastCheckMs / 2, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
    this.#timer = setTimeout(() => this.refresh(), pause);
  }

  #clear(message) {
    this.#task.cancel();
    this.#findings = [];
    this.german.setPlaces();
    this.italian.setPlaces();
    this.#select(null);
    this.#showReport(el("p.muted", message));
  }

  #draw(answer) {
    const places = located(answer.results[0], this.draft);
    const opening = this.draft.isExample && WIDE.matches ? places.findings.find(isProblem) : null;
    const selected = this.#selected ? this.#successorOf(this.#selected, places) : opening;
    this.#termbase = answer.termbase;
    this.#findings = places.findings;
    this.german.setPlaces(places.german);
    this.italian.setPlaces(places.italian);
    this.#select(selected);
    this.#showReport(outcome(answer, this.#findings, this.actions));
    announce(this.words.problemsFound(this.#findings.filter(isProblem).length));
  }

  /** The new finding on the same thing in the same place. Advice stays in view while its words are being rewritten. */
  #successorOf(earlier, { findings, german, italian }) {
    const related = findings.filter(({ concept, kind }) => concept === earlier.concept && (concept !== null || kind === earlier.kind));
    const at = ({ marks }, index) => related.find((finding) => marks.get(finding)?.start <= index && index <= marks.get(finding).end);
    return (
      at(german, this.german.marks.get(earlier)?.start) ??
      at(italian, this.italian.marks.get(earlier)?.start) ??
      (isAdvice(earlier) ? (at(german, this.german.input.selectionStart) ?? earlier) : null)
    );
  }

  #showReport(...content) {
    fill(this.#report, content);
    this.#report.hidden = false;
    this.#report.ariaBusy = false;
  }

  #isUnderlined(finding) {
    return this.german.marks.has(finding) || this.italian.marks.has(finding);
  }

  #select(finding = null) {
    if (finding === this.#selected) return;
    this.#selected = finding;
    for (const editor of [this.german, this.italian]) editor.setActive(finding);
    this.inspector.show(finding, this.#termbase);
    if (finding) announce(explanation(finding, this.words));
  }

  /** Only for the user's own choice: an answer must not scroll away from what is being typed. */
  #goTo(finding) {
    this.#select(finding);
    for (const editor of [this.german, this.italian]) editor.reveal(finding);
  }

  #inspect(finding) {
    this.#goTo(finding);
    this.inspector.element.focus();
  }

  #close() {
    if (this.inspector.element.contains(document.activeElement) && WIDE.matches) this.german.input.focus();
    this.#select(null);
  }

  /** A correction goes where its words stand now. If they have been edited since the check, nothing happens. */
  #correct(finding) {
    const range = this.german.corrections.get(finding);
    if (!range) return;
    this.german.replace(finding.correction.text, range);
    this.refresh();
  }

  #pressed(event) {
    if (event.key === "F8") this.#step(event.shiftKey ? -1 : 1);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#correct(this.#selected);
    else if (event.key === "Escape" && this.#selected) this.#close();
    else return;
    event.preventDefault();
  }

  /** Go on from the selected finding, or else from the caret. Problems with no place in the German come last. */
  #step(direction) {
    const { input, marks } = this.german;
    const position = this.#findings.indexOf(this.#selected);
    const offset = (finding, index) => (position < 0 ? (marks.get(finding)?.end ?? Infinity) - input.selectionStart : index - position);
    const isStop = (finding) => isProblem(finding) && this.#isUnderlined(finding);
    const isAhead = (finding, index) => isStop(finding) && offset(finding, index) * direction > 0;
    const find = (test) => (direction > 0 ? this.#findings.find(test) : this.#findings.findLast(test));
    const next = find(isAhead) ?? find(isStop);
    if (!next) return;
    const start = this.german.startOf(next);
    input.focus({ preventScroll: true });
    if (start !== undefined) input.setSelectionRange(start, start);
    this.#goTo(next);
  }
}
