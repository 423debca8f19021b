// The chosen finding: why, what to write instead, and its concept.

import { button } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { conceptView } from "./concept.js";
import { explanation, replacementButton, subject, verdictBadge } from "./findings.js";

const MOST_SENSES = 5;

export function inspector(termbaseList, actions) {
  const { words } = actions;
  const task = new Task();
  const element = el("aside.card.stack.inspector", { "aria-label": words.selectedTerm, tabindex: -1 });

  function show(finding, termbase) {
    element.classList.toggle("open", Boolean(finding));
    task.cancel();
    if (!finding) return fill(element, guide(words));
    const close = button("×", actions.close, "quiet small close");
    close.ariaLabel = words.close;
    const offer = (replacement, index) => replacementButton(finding, replacement, actions, index ? "" : "primary");
    const concepts = el("div.stack");
    fill(
      element,
      el(
        "div.stack.tight",
        el("div.row.spread", verdictBadge(finding, words), close),
        el("h2", subject(finding)),
        el("p", explanation(finding, words)),
      ),
      finding.replacements.length > 0 &&
        el(
          "div.stack.tight",
          el("h3.label", finding.text === null ? words.insertAtCursor : words.replaceBy),
          el("div.row", finding.replacements.map(offer)),
        ),
      task.element,
      concepts,
    );
    const ids = [...new Set([finding.concept, ...(finding.candidates ?? [])])].slice(0, MOST_SENSES);
    const titled = (concept, index) =>
      el("div.stack.tight.sense", el("h3.label", index ? words.otherSense : words.concept), conceptView(concept, words));
    task.perform(
      (options) => Promise.all(ids.map((id) => termbaseList.concept(termbase, id, options))),
      (found) => fill(concepts, found.filter(Boolean).map(titled)),
      { unasked: true },
    );
  }

  show(null);
  return { element, show };
}

function guide(words) {
  const sample = (severity) => el("p", el("mark", { class: severity }, words.severities[severity]), " ", el("span.muted", words.meanings[severity]));
  const key = ([keys, action]) => el("p.hint", el("kbd", keys), " ", action);
  return [el("h2", words.guide), el("div.stack.tight", ["error", "warning", "ok"].map(sample)), el("div.stack.tight", words.keys.map(key))];
}
