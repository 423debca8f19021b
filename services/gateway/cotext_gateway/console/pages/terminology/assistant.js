// The writing assistant: the text is checked at each pause in typing.

import { curlPanel } from "../../frame/curl.js";
import { announce, el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { alignmentPanel } from "./alignment.js";
import { checkRequest, isProblem, located } from "./checking.js";
import { disableOutdatedCorrections } from "./corrections.js";
import { Editor } from "./editor.js";
import { EXAMPLE } from "./example.js";
import { explanation, isAdvice, outcome } from "./findings.js";
import { WIDE, guide, inspector } from "./inspector.js";
import { nextStop, successorOf } from "./stepping.js";
import { domainField, textButtons } from "./toolbar.js";

const SHORTEST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 1500;

export function assistant(context) {
  return new Assistant(context);
}

class Assistant {
  #answer = null;
  #findings = [];
  #selected = null;
  #timer;
  #lastCheckMs = 0;
  #curl = curlPanel();
  #task = new Task(this.#curl);
  #report = el("section.card.stack.outcome", { tabindex: -1, hidden: true });
  #origin = el("p.hint");

  constructor(context) {
    const { words, termbaseList, draft } = context;
    Object.assign(this, { words, termbaseList, draft, dismissals: draft.dismissals, title: words.write });
    const editor = (lang, value, placeholder, dismissed) => {
      const oninput = (isReplaced) => this.#edited(isReplaced && lang);
      return new Editor({ lang, value, placeholder, dismissals: this.dismissals, dismissed, oninput, oncaret: (finding) => this.#goTo(finding) });
    };
    this.german = editor("de", draft.text, words.germanPlaceholder, this.dismissals.german);
    this.italian = editor("it", draft.source, words.italianPlaceholder, this.dismissals.italian);
    this.german.input.addEventListener("paste", () => this.#select(null));
    this.actions = {
      words,
      select: (finding) => this.#inspect(finding),
      correct: (findings) => this.#correct(findings),
      canCorrect: (finding) => this.german.corrections.has(finding),
      alike: ({ concept, term }) => this.#shown.filter((each) => each.correction && each.concept === concept && each.term === term),
      dismiss: (finding) => this.#reconsider(() => this.dismissals.add(finding, this)),
      recall: (finding) => this.#reconsider(() => this.dismissals.remove(finding)),
      close: () => this.#close(),
    };
    this.inspector = inspector(context, this.actions, guide(words, words.guide, words.keys));
    this.alignment = alignmentPanel(words);
    this.domain = domainField(context, () => this.#edited());
    this.#report.ariaLabel = words.findings;
    const labelled = (label, { input, element }) => el("div.field", el("label", { for: input.id }, label), element);
    const workspace = el(
      "div.card.stack.workspace",
      el("div.editors", labelled(words.italianSource, this.italian), labelled(words.germanText, this.german)),
      el("div.row.spread", this.domain.element, textButtons(context, this, (texts) => this.#load(texts))),
    );
    this.element = el(
      "div.assistant",
      { onkeydown: (event) => this.#pressed(event) },
      workspace,
      this.inspector.element,
      el("div.stack.below", this.#task.element, this.#report, this.alignment.element, this.#origin, this.#curl.element),
    );
  }

  get #shown() {
    return this.#findings.filter((finding) => !this.dismissals.has(finding));
  }

  refresh() {
    clearTimeout(this.#timer);
    const { draft, termbaseList, words } = this;
    this.domain.input.value = draft.domain;
    if (!termbaseList.isLoaded) return;
    if (!termbaseList.current) return this.#clear(words.noTermbase);
    const { name } = termbaseList.current;
    this.#origin.textContent = termbaseList.isStarter ? words.starterCaveat(name) : "";
    if (!draft.text.trim()) return this.#clear(words.nothingYet);
    if (this.#answer && this.#answer.termbase.name !== name) this.#clear(words.nothingYet);
    const started = performance.now();
    const draw = (answer) => {
      this.#lastCheckMs = performance.now() - started;
      this.#draw(answer);
    };
    this.#task.run(checkRequest(draft, name), draw, { unasked: true });
  }

  #load({ text, source }) {
    this.#select(null);
    for (const [editor, value] of [[this.italian, source], [this.german, text]]) editor.edit([{ start: 0, end: editor.value.length, text: value }]);
  }

  /** `replaced` is the language of a text that was put away whole. What is left of the example goes with it. */
  #edited(replaced) {
    if (replaced === "de" && this.italian.value === EXAMPLE.source && this.german.value !== EXAMPLE.text) this.italian.clear();
    if (replaced === "it" && this.german.value === EXAMPLE.text && this.italian.value !== EXAMPLE.source) this.german.clear();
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
    this.#answer = null;
    this.#findings = [];
    this.german.setPlaces();
    this.italian.setPlaces();
    this.alignment.show([]);
    this.#select(null);
    Object.assign(fill(this.#report, el("p.muted", message)), { hidden: false, ariaBusy: false });
  }

  #draw(answer) {
    const places = located(answer.results[0], this.draft);
    this.dismissals.renew(places);
    const opening = this.draft.isExample && WIDE.matches ? places.findings.find(isProblem) : null;
    const selected = this.#selected ? successorOf(this.#selected, this, places) : opening;
    this.#answer = answer;
    this.#findings = places.findings;
    this.german.setPlaces(places.german);
    this.italian.setPlaces(places.italian);
    this.alignment.show(places.pairs);
    this.#select(this.dismissals.has(selected) ? null : selected);
    this.#drawReport();
    this.#report.ariaBusy = false;
  }

  #drawReport() {
    const dismissed = this.#findings.filter((finding) => this.dismissals.has(finding));
    fill(this.#report, outcome(this.#answer, this.#shown, dismissed, this.actions)).hidden = false;
    announce(this.words.problemsFound(this.#shown.filter(isProblem).length));
  }

  /** Dismiss a finding, or take that back. The button that did it is then gone, and the focus stays near its place. */
  #reconsider(change) {
    const position = [...this.#report.querySelectorAll(".dismiss")].indexOf(document.activeElement);
    change();
    for (const editor of [this.german, this.italian]) editor.setPlaces(editor);
    if (this.dismissals.has(this.#selected)) this.#select(null);
    this.#drawReport();
    (this.#report.querySelectorAll(".dismiss")[position] ?? this.#report).focus({ preventScroll: true });
  }

  #isUnderlined(finding) {
    return (this.german.marks.has(finding) || this.italian.marks.has(finding)) && !this.dismissals.has(finding);
  }

  #select(finding = null) {
    if (finding === this.#selected) return;
    this.#selected = finding;
    for (const editor of [this.german, this.italian]) editor.setActive(finding);
    this.inspector.show(finding, this.#answer?.termbase);
    if (finding) announce(explanation(finding, this.words));
  }

  /** Only for the user's own choice: an answer must not scroll away from what is being typed. */
  #goTo(finding) {
    this.#select(finding);
    for (const editor of [this.german, this.italian]) editor.reveal(finding);
  }

  #inspect(finding) {
    this.german.moveCaretTo(finding);
    this.#goTo(finding);
    this.inspector.element.focus();
  }

  #close() {
    if (this.inspector.element.contains(document.activeElement) && WIDE.matches) this.german.input.focus();
    this.#select(null);
  }

  #correct(findings) {
    if (this.german.correct(findings.filter((finding) => !this.dismissals.has(finding)))) this.refresh();
  }

  #pressed(event) {
    if (event.key === "F8") this.#step(event.shiftKey ? -1 : 1);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#correct([this.#selected]);
    else if (event.key === "Escape" && this.#selected) this.#close();
    else return;
    event.preventDefault();
  }

  #step(direction) {
    const next = nextStop(this.#findings, this.#selected, this.german, direction, (each) => isProblem(each) && this.#isUnderlined(each));
    if (!next) return;
    this.german.input.focus({ preventScroll: true });
    this.german.moveCaretTo(next);
    this.#goTo(next);
  }
}
