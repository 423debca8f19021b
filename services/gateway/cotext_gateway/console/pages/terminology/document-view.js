// A checked document: its totals, what was skipped, and its segments side by side with their findings.

import { choice, inPortions, notice } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { CodePoints } from "../../frame/offsets.js";
import { isPassage, isProblem, kindOf, spanOn } from "./checking.js";
import { correctionOf } from "./corrections.js";
import { allClear, inconsistencies, problemList, totals } from "./findings.js";
import { guide, inspector } from "./inspector.js";
import { skippedList } from "./report.js";

const SEGMENTS_AT_ONCE = 50;
// The findings that each choice lists. The last also shows the segments that have none.
const FILTERS = {
  problems: isProblem,
  errors: ({ severity }) => severity === "error",
  all: isProblem,
};

export class DocumentView {
  element = el("div.stack.outcome", { hidden: true });
  #list = el("div.stack.tight.segments");
  #segments = [];
  #listed = [];
  #filter = "problems";
  #portions;
  #selected = null;
  #termbase;

  constructor(context) {
    this.words = context.words;
    this.actions = { words: this.words, select: (finding) => this.#select(finding, true), close: () => this.#close() };
    this.inspector = inspector(context, this.actions, guide(this.words, this.words.documentGuide, this.words.keys.slice(0, 1)));
  }

  get isShown() {
    return !this.element.hidden;
  }

  clear() {
    Object.assign(fill(this.element), { hidden: true, inert: false });
    fill(this.#list);
    this.#segments = this.#listed = [];
    this.#select(null);
  }

  /** Nothing of an outdated answer can be used while the next is awaited. */
  suspend() {
    this.element.inert = true;
    this.#select(null);
  }

  /** `tools` stand under the totals. */
  show(answer, ...tools) {
    const { words } = this;
    const { summary, skipped, termbase } = answer;
    const reached = this.#list.querySelectorAll(".segment").length - 1;
    const place = this.#placeInView();
    this.#termbase = termbase;
    this.#segments = segmentsOf(answer);
    const findings = this.#segments.flatMap((segment) => segment.findings);
    const overview = el(
      "section.card.stack",
      { "aria-label": words.findings },
      totals(summary.score, findings, words),
      !findings.some(isProblem) && allClear(findings, words),
      skipped.length > 0 && notice("warning", words.notChecked(skipped.length), skippedList(skipped)),
      tools,
      inconsistencies(summary, findings, this.actions),
    );
    const filters = Object.keys(FILTERS).map((name) => [name, words.filters[name]]);
    const passages = el("section.card.stack", { "aria-label": words.passages }, el("div", choice(words.show, filters, this.#filter, (name) => this.#drawList(name))), this.#list);
    Object.assign(fill(this.element, overview, passages), { hidden: false, inert: false });
    this.#drawList(this.#filter);
    this.#portions.reveal(reached);
    if (place) this.#returnTo(place);
  }

  /** The first segment in view, once the reader has scrolled into the list. */
  #placeInView() {
    if (this.#list.getBoundingClientRect().top >= 0) return null;
    const segment = this.#listed.find(({ row }) => row?.isConnected && row.getBoundingClientRect().bottom > 0);
    return segment && { position: this.#segments.indexOf(segment), top: segment.row.getBoundingClientRect().top };
  }

  /** New rows have only an estimated height, so the old scroll position would show other ones. */
  #returnTo({ position, top }) {
    const listed = new Set(this.#listed);
    const segment = this.#segments.slice(position).find((each) => listed.has(each)) ?? this.#listed.at(-1);
    this.#portions.reveal(this.#listed.indexOf(segment));
    if (segment) scrollBy(0, segment.row.getBoundingClientRect().top - top);
  }

  pressed(event) {
    if (event.key === "F8") this.#step(event.shiftKey ? -1 : 1);
    else if (event.key === "Escape" && this.#selected) this.#close();
    else return;
    event.preventDefault();
  }

  #drawList(filter) {
    this.#filter = filter;
    this.#listed = filter === "all" ? this.#segments : this.#segments.filter(({ findings }) => findings.some(FILTERS[filter]));
    this.#portions = inPortions(this.#list, this.#listed, (segment) => this.#row(segment), SEGMENTS_AT_ONCE);
    if (!this.#listed.length) this.#list.prepend(el("p.muted", this.words.noPassages));
  }

  #row(segment) {
    const side = (lang, name) => {
      const spans = segment.findings.flatMap((finding) => (spanOn(name, finding) ? [{ ...spanOn(name, finding), finding }] : []));
      const mark = (text, { finding }) => {
        const element = el("mark", { class: finding.severity, onclick: () => this.#select(finding) }, text);
        element.classList.toggle("passage", isPassage(finding));
        finding.marks.push(element);
        return element;
      };
      return el("p.text", { lang, translate: "no" }, new CodePoints(segment[name]).marked(visible(spans, segment[name].length), mark));
    };
    for (const finding of segment.findings) finding.marks = [];
    const problems = segment.findings.filter(FILTERS[this.#filter]);
    segment.row = el(
      "article.segment",
      el("h3.label", segment.place),
      el("div.pair", segment.source !== null && side("it", "source"), side("de", "text")),
      problems.length > 0 && problemList(problems, this.actions),
    );
    return segment.row;
  }

  /** A finding that `isSought` may lie outside the list, as a right term of the consistency list does. */
  #select(finding, isSought = false) {
    for (const mark of this.#selected?.marks ?? []) mark.classList.remove("active");
    this.#selected = finding;
    this.inspector.show(finding, this.#termbase);
    if (!finding) return;
    const segment = this.#segments[finding.segment];
    if (isSought && !this.#listed.includes(segment)) this.element.querySelector(".choice label:last-child input").click();
    this.#portions.reveal(this.#listed.indexOf(segment));
    for (const mark of finding.marks) mark.classList.add("active");
    if (!isSought) return;
    (finding.marks.at(-1) ?? segment.row).scrollIntoView({ block: "nearest" });
    this.inspector.element.focus({ preventScroll: true });
  }

  #close() {
    this.#segments[this.#selected.segment].row.querySelector(".subject")?.focus({ preventScroll: true });
    this.#select(null);
  }

  #step(direction) {
    const stops = this.#listed.flatMap(({ findings }) => findings.filter((finding) => FILTERS[this.#filter](finding) || finding === this.#selected));
    const position = stops.indexOf(this.#selected);
    const next = position < 0 ? stops[0] : stops[position + direction];
    if (next && !this.element.inert) this.#select(next, true);
  }
}

/** Of two underlines that overlap, the problem is shown, and the word rather than its sentence. */
function visible(spans, length) {
  const rank = ({ finding }) => (isPassage(finding) ? 1 : isProblem(finding) ? 2 : 0);
  const taken = new Uint8Array(length);
  return spans.toSorted((a, b) => rank(b) - rank(a)).filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end));
}

function segmentsOf({ segments, findings }) {
  const bySegment = Map.groupBy(findings, ({ segment }) => segment);
  return segments.map((segment, position) => {
    const points = new CodePoints(segment.text);
    const described = (finding) => ({ ...finding, kind: kindOf(finding), correction: correctionOf(finding, points), marks: [] });
    return { ...segment, findings: (bySegment.get(position) ?? []).map(described) };
  });
}
