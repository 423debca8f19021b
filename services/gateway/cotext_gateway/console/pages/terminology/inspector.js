// The chosen finding: why, what to write instead, and its concept.

import { button } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { isPassage } from "./checking.js";
import { conceptView } from "./concept.js";
import { correctionButton } from "./corrections.js";
import { explanation, subject, verdictBadge } from "./findings.js";

const MOST_SENSES = 5;

export function inspector(termbaseList, actions) {
  const { words } = actions;
  const task = new Task();
  const element = el("aside.card.stack.inspector", { "aria-label": words.selectedFinding, tabindex: -1 });

  function show(finding, termbase) {
    element.classList.toggle("open", Boolean(finding));
    task.cancel();
    if (!finding) return fill(element, guide(words));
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
      task.element,
      concepts,
    );
    const ids = [...new Set([finding.concept, ...(finding.candidates ?? [])])].filter((id) => id !== null).slice(0, MOST_SENSES);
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

/** Only the first replacement has edits. The others are plain text, since putting one in may break the grammar. */
function remedies(finding, actions) {
  const { words } = actions;
  const { correction, replacements, needs_rewording: needsRewording } = finding;
  const section = (title, ...content) => el("div.stack.tight", el("h3.label", title), content);
  const advice = (title, terms, hint) =>
    terms.length > 0 && section(title, el("ul.advice", { lang: "de" }, terms.map((term) => el("li.text", term))), hint && el("p.hint", hint));
  if (!correction) return needsRewording ? advice(words.rewordWith, replacements, words.rewordHint) : advice(words.forOtherSenses, replacements);
  return [
    section(words.replaceBy, el("div", correctionButton(finding, actions, "primary"))),
    advice(words.alsoRight, replacements.slice(1), words.alsoRightHint),
  ];
}

function guide(words) {
  const sample = (severity) => el("p", el("mark", { class: severity }, words.severities[severity]), " ", el("span.muted", words.meanings[severity]));
  const key = ([keys, action]) => el("p.hint", el("kbd", keys), " ", action);
  return [el("h2", words.guide), el("div.stack.tight", ["error", "warning", "ok"].map(sample)), el("div.stack.tight", words.keys.map(key))];
}
