// Findings in the reader's language.

import { badge, button, figures, inPortions, notice } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { isProblem } from "./checking.js";
import { applyButton, correctionButton } from "./corrections.js";

const PROBLEMS_AT_ONCE = 30;
const CONCEPTS_AT_ONCE = 8;
const QUOTE_LENGTH = 70;
const COMPARED_WORDS = new Set(["number", "modality"]);

export function verdictBadge(finding, words) {
  return badge(words.verdicts[finding.kind], finding.severity);
}

/** The words that a finding is about, in their language. */
export function subject(finding, words) {
  const { german, italian } = quotes(finding);
  if (finding.kind === "mismatch" || !(german || italian)) return el("span.text", words.wholeText);
  return el("span.text", { lang: german ? "de" : "it" }, german || italian);
}

export function explanation(finding, words) {
  const { kind, term, concept, systems, replacements, severity } = finding;
  if (kind === "untranslated" && concept === null) return finding.message;
  const places = new Intl.ListFormat(words.code).format(systems.map((system) => words.inSystem[system]));
  const sentences = [
    words.explanations[kind]({ term, places, ...quotes(finding) }),
    kind === "missing" && severity === "warning" && words.maybeEveryday,
    concept !== null && isProblem(finding) && kind !== "ambiguous" && !replacements.length && words.noLocalTerm,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** All that the page says about a check's result. `findings` are those that were not `dismissed`. */
export function outcome({ summary, results: [result] }, findings, dismissed, actions) {
  const { words } = actions;
  const isMismatch = result.is_translation === false;
  // A warning may be a false alarm, so its correction needs a look of its own.
  const sure = findings.filter(({ correction, severity }) => correction && severity === "error");
  return [
    isMismatch && notice("error", words.explanations.mismatch(), el("p", words.checkedAlone)),
    el(
      "div.row.spread",
      totals(isMismatch ? null : summary.score, findings, words),
      sure.length > 1 && applyButton(words.replaceAll(sure.length), sure, actions, "replace-all"),
    ),
    findings.some(isProblem) || dismissed.length ? problemList(findings.filter(isProblem), actions) : allClear(findings, words),
    inconsistencies(summary, findings, actions),
    dismissed.length > 0 && dismissedList(dismissed, actions),
  ];
}

function quotes({ text, source_span: span }) {
  return { german: shortened(text ?? ""), italian: shortened(span?.text ?? "") };
}

function shortened(text) {
  const line = text.replace(/\s+/g, " ").trim();
  const cut = line.indexOf(" ", QUOTE_LENGTH);
  return cut < 0 ? line : `${line.slice(0, cut)} …`;
}

export function totals(score, findings, words) {
  const severities = Object.groupBy(findings, ({ severity }) => severity);
  const share = score === null ? "–" : score.toLocaleString(words.code, { style: "percent" });
  const count = (severity) => [words.severities[severity], el("span.count", { class: severity }, (severities[severity]?.length ?? 0).toLocaleString(words.code))];
  return figures([[words.score, share], ...["error", "warning", "ok"].map(count)]);
}

export function allClear(findings, words) {
  return el("p.muted", findings.length ? words.noProblems : words.noTerms);
}

/** `actions` has `words` and `select`. Where the text can be changed, it has `correct`, `canCorrect` and `dismiss`. */
export function problemList(problems, actions) {
  const { words, select, dismiss } = actions;
  const row = (finding) => {
    const [name, offer] = [subject(finding, words), remedy(finding, actions)];
    return el(
      "div.problem",
      { role: "group", "aria-label": name.textContent },
      el("span", verdictBadge(finding, words)),
      button(name, () => select(finding), "subject"),
      el("span.remedy", offer),
      dismiss && finding.kind !== "mismatch" && button(words.dismiss, () => dismiss(finding), "quiet small dismiss"),
    );
  };
  const list = el("div.problems");
  inPortions(list, problems, row, PROBLEMS_AT_ONCE);
  return list;
}

function dismissedList(findings, { words, recall }) {
  const row = (finding) =>
    el("div.row.spread", el("span", verdictBadge(finding, words), " ", subject(finding, words)), button(words.showAgain, () => recall(finding), "quiet small"));
  return el("section.stack.tight.dismissed", el("h3.label", words.dismissed(findings.length)), findings.map(row));
}

/** The correction, or else the term to reword with, or else what the source has. */
function remedy(finding, actions) {
  const { words } = actions;
  const { german, italian } = quotes(finding);
  const advice = (label, lang, text) => [el("span.hint", label), " ", el("span.text", { lang }, text)];
  if (finding.correction) return correctionButton(finding, actions, "small fix");
  if (isAdvice(finding)) return advice(words.rewordWith, "de", finding.replacements[0]);
  return german && italian && COMPARED_WORDS.has(finding.kind) ? advice(words.inSource, "it", italian) : null;
}

/** Whether a finding names terms that the writer has to fit into the sentence. */
export function isAdvice(finding) {
  return finding.needs_rewording && finding.replacements.length > 0;
}

/** Concepts that the text renders by more than one right term. A wrong one is already listed as a problem. */
export function inconsistencies({ consistency }, findings, { words, select }) {
  const byConcept = Map.groupBy(findings.filter((finding) => !isProblem(finding)), ({ concept }) => concept);
  const uses = consistency.map(({ concept }) => [...Map.groupBy(byConcept.get(concept) ?? [], ({ term }) => term)]).filter((terms) => terms.length > 1);
  if (!uses.length) return null;
  // Each click goes to the term's next place.
  const term = ([text, each]) => {
    let clicks = 0;
    return button([el("span", { lang: "de" }, text), `× ${each.length.toLocaleString(words.code)}`], () => select(each[clicks++ % each.length]), "small");
  };
  const list = el("div.stack.tight");
  inPortions(list, uses, (terms) => el("div.row", terms.map(term)), CONCEPTS_AT_ONCE);
  return el("div.stack.tight.inconsistent", el("h3", words.inconsistent), list);
}
