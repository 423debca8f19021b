// Findings in the reader's language. The server's own messages are English.

import { badge, button, figures, inPortions } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { isProblem } from "./checking.js";

const PROBLEMS_AT_ONCE = 30;

export function verdictBadge(finding, words) {
  return badge(words.verdicts[finding.verdict], finding.severity);
}

/** The words that a finding is about, in their language. */
export function subject({ text, source_span: span, concept }) {
  return text === null ? el("span.text", { lang: "it" }, span?.text ?? concept) : el("span.text", { lang: "de" }, text);
}

export function explanation(finding, words) {
  const { verdict, systems, replacements, severity } = finding;
  const places = new Intl.ListFormat(words.code).format(systems.map((system) => words.inSystem[system]));
  const sentences = [
    words.explanations[verdict]({ places, italian: finding.source_span?.text }),
    verdict === "missing" && severity === "warning" && words.maybeEveryday,
    isProblem(finding) && verdict !== "ambiguous" && !replacements.length && words.noLocalTerm,
    // Only the message tells this.
    finding.changes_gender && words.genderDiffers,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function replacementButton(finding, replacement, { words, apply }, kind) {
  const action = finding.text === null ? words.insert(replacement) : words.replaceWith(replacement);
  const control = button(el("span", { lang: "de" }, replacement), () => apply(finding, replacement), kind);
  control.title = control.ariaLabel = action;
  return control;
}

export function totals({ score, severities }, words) {
  const share = score === null ? "–" : score.toLocaleString(words.code, { style: "percent" });
  const count = (severity) => [words.severities[severity], el("span.count", { class: severity }, severities[severity])];
  return figures([[words.score, share], ...["error", "warning", "ok"].map(count)]);
}

/** `actions` has `words`, `select(finding)` and `apply(finding, replacement)`. */
export function problemList(findings, actions) {
  const { words, select } = actions;
  const problems = findings.filter(isProblem);
  if (!problems.length) return el("p.muted", findings.length ? words.noProblems : words.noTerms);
  const row = (finding) =>
    el(
      "div.problem",
      { role: "group", "aria-label": finding.text ?? finding.source_span?.text },
      el("span", verdictBadge(finding, words)),
      button(subject(finding), () => select(finding), "subject"),
      el("span", finding.replacements.slice(0, 1).map((best) => replacementButton(finding, best, actions, "small fix"))),
    );
  const list = el("div.problems");
  inPortions(list, problems, row, PROBLEMS_AT_ONCE);
  return list;
}

/** Concepts that the text renders by more than one right term. A wrong one is already listed as a problem. */
export function inconsistencies({ consistency }, findings, { words, select }) {
  const byConcept = Map.groupBy(findings.filter((finding) => !isProblem(finding)), ({ concept }) => concept);
  const rows = consistency.flatMap(({ concept }) => {
    const uses = [...Map.groupBy(byConcept.get(concept) ?? [], ({ term }) => term)];
    const term = ([text, each]) => button([el("span", { lang: "de" }, text), `× ${each.length}`], () => select(each[0]), "small");
    return uses.length > 1 ? [el("div.row", uses.map(term))] : [];
  });
  return rows.length ? el("div.stack.tight.inconsistent", el("h3", words.inconsistent), rows) : null;
}
