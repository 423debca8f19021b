// Findings in the reader's language. The server's own messages are English.

import { badge, button, figures, inPortions, notice } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { isProblem } from "./checking.js";
import { correctionButton } from "./corrections.js";

const PROBLEMS_AT_ONCE = 30;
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
  const places = new Intl.ListFormat(words.code).format(systems.map((system) => words.inSystem[system]));
  const sentences = [
    words.explanations[kind]({ term, places, ...quotes(finding) }),
    kind === "missing" && severity === "warning" && words.maybeEveryday,
    concept !== null && isProblem(finding) && kind !== "ambiguous" && !replacements.length && words.noLocalTerm,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** All that the page says about a check's result. `actions` has `words`, `select`, `correct` and `canCorrect`. */
export function outcome({ summary, results: [result] }, findings, actions) {
  const { words } = actions;
  const isMismatch = result.is_translation === false;
  return [
    isMismatch && notice("error", words.explanations.mismatch(), el("p", words.checkedAlone)),
    totals(isMismatch ? null : summary.score, summary.severities, words),
    problemList(findings, actions),
    inconsistencies(summary, findings, actions),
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

function totals(score, severities, words) {
  const share = score === null ? "–" : score.toLocaleString(words.code, { style: "percent" });
  const count = (severity) => [words.severities[severity], el("span.count", { class: severity }, severities[severity])];
  return figures([[words.score, share], ...["error", "warning", "ok"].map(count)]);
}

function problemList(findings, actions) {
  const { words, select } = actions;
  const problems = findings.filter(isProblem);
  if (!problems.length) return el("p.muted", findings.length ? words.noProblems : words.noTerms);
  const row = (finding) => {
    const [name, offer] = [subject(finding, words), remedy(finding, actions)];
    return el(
      "div.problem",
      { role: "group", "aria-label": name.textContent },
      el("span", verdictBadge(finding, words)),
      button(name, () => select(finding), "subject"),
      offer && el("span.remedy", offer),
    );
  };
  const list = el("div.problems");
  inPortions(list, problems, row, PROBLEMS_AT_ONCE);
  return list;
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
function inconsistencies({ consistency }, findings, { words, select }) {
  const byConcept = Map.groupBy(findings.filter((finding) => !isProblem(finding)), ({ concept }) => concept);
  const rows = consistency.flatMap(({ concept }) => {
    const uses = [...Map.groupBy(byConcept.get(concept) ?? [], ({ term }) => term)];
    const term = ([text, each]) => button([el("span", { lang: "de" }, text), `× ${each.length}`], () => select(each[0]), "small");
    return uses.length > 1 ? [el("div.row", uses.map(term))] : [];
  });
  return rows.length ? el("div.stack.tight.inconsistent", el("h3", words.inconsistent), rows) : null;
}
