// The writing assistant: terms are checked at each pause in typing.

import { button, notice } from "../../frame/components.js";
import { curlPanel } from "../../frame/curl.js";
import { announce, el, fill, uniqueId } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { isProblem, prepareCheck } from "./checking.js";
import { Editor } from "./editor.js";
import { EXAMPLE } from "./example.js";
import { explanation, inconsistencies, problemList, totals } from "./findings.js";
import { inspector } from "./inspector.js";
import { STARTER } from "./termbase-list.js";

const PAUSE_MS = 300;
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
  #curl = curlPanel();
  #task = new Task(this.#curl);
  #report = el("section.card.stack.outcome");
  #origin = el("p.hint");

  constructor({ words, termbaseList, draft }) {
    Object.assign(this, { words, termbaseList, draft, title: words.write });
    const editor = (lang, value, placeholder) =>
      new Editor({ lang, value, placeholder, oninput: () => this.#edited(), oncaret: (finding) => this.#select(finding) });
    this.german = editor("de", draft.text, words.germanPlaceholder);
    this.italian = editor("it", draft.source, words.italianPlaceholder);
    this.actions = {
      words,
      select: (finding) => this.#inspect(finding),
      apply: (finding, replacement) => this.#apply(finding, replacement),
      close: () => this.#close(),
    };
    this.inspector = inspector(termbaseList, this.actions);
    this.#report.ariaLabel = words.findings;
    this.#report.hidden = true;
    const labelled = (label, { input, element }) => el("div.field", el("label", { for: input.id }, label), element);
    const workspace = el(
      "div.card.stack.workspace",
      el("div.editors", labelled(words.italianSource, this.italian), labelled(words.germanText, this.german)),
      this.#toolbar(),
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
    const { text, source } = draft;
    const check = prepareCheck(draft, name);
    const draw = (answer) => text === draft.text && source === draft.source && this.#draw(check, answer);
    this.#task.run(check.request, draw, { unasked: true });
  }

  #toolbar() {
    const { words, draft, termbaseList } = this;
    const suggestions = el("datalist", { id: uniqueId() });
    const suggest = (domains) => fill(suggestions, domains.map((value) => el("option", { value })));
    const lookup = new Task();
    const domain = el("input", {
      value: draft.domain,
      list: suggestions.id,
      placeholder: words.anyDomain,
      title: words.domainHint,
      onfocus: () => termbaseList.current && lookup.perform((options) => termbaseList.domains(options), suggest, { unasked: true }),
      oninput: () => {
        draft.domain = domain.value;
        this.#edited();
      },
    });
    const load = ({ text, source }) => {
      for (const [editor, value] of [[this.italian, source], [this.german, text]]) {
        editor.replace(value, { start: 0, end: editor.value.length });
      }
    };
    return el(
      "div.row.spread",
      el("label.row", el("span.label", words.domain), domain, suggestions),
      el(
        "div",
        button(words.example, () => load(EXAMPLE), "quiet small"),
        button(words.clear, () => load({ text: "", source: "" }), "quiet small"),
      ),
    );
  }

  #edited() {
    Object.assign(this.draft, { text: this.german.value, source: this.italian.value, isExample: false });
    if (this.#selected && !this.#placeOf(this.#selected)) this.#select(null);
    this.#report.ariaBusy = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), PAUSE_MS);
  }

  #clear(message) {
    this.#task.cancel();
    this.#findings = [];
    this.german.setMarks([]);
    this.italian.setMarks([]);
    this.#select(null);
    this.#showReport(el("p.muted", message));
  }

  #draw(check, answer) {
    const { words, actions } = this;
    const earlier = this.#selected && { ...this.#selected, place: this.#placeOf(this.#selected) };
    this.#termbase = answer.termbase;
    this.#findings = answer.results.flatMap(({ findings }) => findings);
    this.german.setMarks(check.germanMarks(answer));
    this.italian.setMarks(check.italianMarks(answer));
    const isEarlier = (finding) => finding.concept === earlier.concept && this.#placeOf(finding)?.start === earlier.place?.start;
    const opening = this.draft.isExample && WIDE.matches ? this.#findings.find(isProblem) : null;
    this.#select(earlier ? this.#findings.find(isEarlier) : opening);
    this.#showReport(
      totals(answer.summary, words),
      check.isUneven && notice("neutral", words.uneven, el("p", words.unevenRemedy)),
      problemList(this.#findings, actions),
      inconsistencies(answer.summary, this.#findings, actions),
    );
    announce(words.problemsFound(this.#findings.filter(isProblem).length));
  }

  #showReport(...content) {
    fill(this.#report, content);
    this.#report.hidden = false;
    this.#report.ariaBusy = false;
  }

  #editorOf(finding) {
    return finding.text === null ? this.italian : this.german;
  }

  #placeOf(finding) {
    return this.#editorOf(finding).markOf(finding);
  }

  #select(finding = null) {
    if (finding === this.#selected) return;
    this.#selected = finding;
    for (const editor of [this.german, this.italian]) {
      editor.setActive(finding);
      editor.reveal(finding);
    }
    this.inspector.show(finding, this.#termbase);
    if (finding) announce(explanation(finding, this.words));
  }

  #inspect(finding) {
    this.#select(finding);
    this.inspector.element.focus();
  }

  #close() {
    if (this.inspector.element.contains(document.activeElement) && WIDE.matches) this.german.input.focus();
    this.#select(null);
  }

  /** A replacement goes where the term stands now. If the term has been edited since the check, nothing happens. */
  #apply(finding, replacement) {
    const place = this.#placeOf(finding);
    if (!place) return;
    if (finding.text === null) this.#insert(replacement);
    else this.german.replace(replacement, place);
    this.refresh();
  }

  #insert(term) {
    const { value, selectionStart, selectionEnd } = this.german.input;
    const before = /[^\s([„»]/.test(value[selectionStart - 1] ?? "") ? " " : "";
    const after = /[\p{L}\p{N}]/u.test(value[selectionEnd] ?? "") ? " " : "";
    this.german.replace(before + term + after);
  }

  #pressed(event) {
    const best = this.#selected?.replacements[0];
    if (event.key === "F8") this.#step(event.shiftKey ? -1 : 1);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && best) this.#apply(this.#selected, best);
    else if (event.key === "Escape" && this.#selected) this.#close();
    else return;
    event.preventDefault();
  }

  #step(direction) {
    const problems = this.#findings.filter((finding) => isProblem(finding) && this.#placeOf(finding));
    if (!problems.length) return;
    const position = problems.indexOf(this.#selected);
    const next = problems.at(position < 0 ? Math.min(direction, 0) : (position + direction) % problems.length);
    const place = this.german.markOf(next);
    this.german.input.focus({ preventScroll: true });
    if (place) this.german.input.setSelectionRange(place.start, place.start);
    this.#select(next);
  }
}
