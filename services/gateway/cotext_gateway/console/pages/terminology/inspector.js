// The chosen finding: why, what to write instead, and its concept.

import { button } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { isPassage, isProblem } from "./checking.js";
import { conceptView, editButton } from "./concept.js";
import { applyButton, correctionButton } from "./corrections.js";
import { explanation, subject, verdictBadge } from "./findings.js";

const MOST_SENSES = 5;
const ACCEPTABLE = new Set(["foreign", "obsolete", "deprecated", "wrong_sense"]);
// Where the inspector has a column of its own, and so covers nothing.
export const WIDE = matchMedia("(width > 60rem)");

/** `guide` is shown while no finding is. `actions` are those of `problemList`, and `close`. */
export function inspector({ words, termbaseList, editing }, actions, guide) {
  const task = new Task();
  const element = el("aside.card.stack.inspector", { "aria-label": words.selectedFinding, tabindex: -1 });

  function show(finding, termbase) {
    element.classList.toggle("open", Boolean(finding));
    task.cancel();
    if (!finding) return fill(element, guide);
    const close = button("×", actions.close, "quiet small close");
    close.ariaLabel = words.close;
    const concepts = el("div.stack");
    fill(
      element,
      el(
        "div.stack.tight",
        el("div.row.spread", verdictBadge(finding, words), close),
        el("h2", { class: isPassage(finding) ? "passage" : null }, subject(finding, words)),
        el("p", explanation(finding, words)),
      ),
      remedies(finding, actions),
      finding.sentence && section(words.inThisSentence, el("p.text.context", { lang: "de" }, finding.sentence)),
      isProblem(finding) && objections(finding, termbase.name, editing, actions),
      task.element,
      concepts,
    );
    const ids = [...new Set([finding.concept, ...(finding.candidates ?? [])])].filter((id) => id !== null).slice(0, MOST_SENSES);
    const titled = (concept, index) =>
      el(
        "div.stack.tight.sense",
        el("div.row.spread", el("h3.label", index ? words.otherSense : words.concept), editButton(concept, () => editing.change(termbase.name, concept.id), words)),
        conceptView(concept, words),
      );
    task.perform(
      (options) => Promise.all(ids.map((id) => termbaseList.concept(termbase, id, options))),
      (found) => fill(concepts, found.filter(Boolean).map(titled)),
      { unasked: true },
    );
  }

  show(null);
  return { element, show };
}

/** Only the first replacement has edits. The others are plain text, since putting one in may break the grammar. */
function remedies(finding, actions) {
  const { words } = actions;
  const { correction, replacements, needs_rewording: needsRewording } = finding;
  const advice = (title, terms, hint) =>
    terms.length > 0 && section(title, el("ul.advice", { lang: "de" }, terms.map((term) => el("li.text", term))), hint && el("p.hint", hint));
  if (!correction) return needsRewording ? advice(words.rewordWith, replacements, words.rewordHint) : advice(words.forOtherSenses, replacements);
  const alike = actions.alike?.(finding) ?? [];
  const everywhere = alike.length > 1 && applyButton(words.replaceEverywhere(alike.length), alike, actions, "replace-all");
  return [
    section(words.replaceBy, el("div.row", correctionButton(finding, actions, "primary"), everywhere)),
    advice(words.alsoRight, replacements.slice(1), words.alsoRightHint),
  ];
}

/** What can be done about a finding that the reader disagrees with: here alone, or in the termbase. */
function objections(finding, name, editing, { words, dismiss }) {
  const { kind, concept, term, text } = finding;
  const offer = (label, onclick) => button(label, onclick, "small");
  const offers = [
    dismiss && kind !== "mismatch" && offer(words.dismissHere, () => dismiss(finding)),
    concept !== null && term && ACCEPTABLE.has(kind) && offer(words.acceptTerm(term), () => editing.accept(name, concept, term)),
    concept !== null && kind === "missing" && offer(words.addOwnTerm, () => editing.change(name, concept, { isAdding: true })),
    concept !== null && text && offer(words.neverFlag(text), () => editing.ignore(name, text)),
  ].filter(Boolean);
  return offers.length > 0 && section(words.disagree, el("div.row.objections", offers));
}

function section(title, ...content) {
  return el("div.stack.tight", el("h3.label", title), content);
}

/** `keys` are [key, action] pairs. */
export function guide(words, title, keys = []) {
  const sample = (severity) => el("p", el("mark", { class: severity }, words.severities[severity]), " ", el("span.muted", words.meanings[severity]));
  const key = ([keys, action]) => el("p.hint", el("kbd", keys), " ", action);
  return [el("h2", title), el("div.stack.tight", ["error", "warning", "ok"].map(sample)), el("div.stack.tight", keys.map(key))];
}
