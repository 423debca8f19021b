// A termbase's concept: its terms by language and legal system, and what is noted about it.

import { badge, button } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { localDomains } from "./domains.js";

export const SYSTEMS = ["ST", "AT", "DE", "CH", "EU", "INT", "OTHER"];
const STATUS_TONES = { standardised: "ok", recommended: "ok", preferred: "accent", obsolete: "warning", deprecated: "error" };

export function languageName(code, words) {
  try {
    return new Intl.DisplayNames(words.code, { type: "language" }).of(code);
  } catch {
    return code; // A termbase may name a language as it likes.
  }
}

export function conceptView({ id, terms, domains, definitions, notes }, words) {
  const languages = Map.groupBy(terms, ({ language }) => language);
  // Among a system's own terms, the forbidden ones would hide those to use.
  const { forbidden = [], allowed = [] } = Object.groupBy(languages.get("de") ?? [], ({ status }) =>
    status === "deprecated" ? "forbidden" : "allowed",
  );
  const others = [...languages].filter(([code]) => code !== "de" && code !== "it");
  const groups = [
    [languageName("it", words), languages.get("it") ?? []],
    ...SYSTEMS.map((system) => [words.systems[system], allowed.filter(({ systems }) => systems.includes(system)), system]),
    [words.verdicts.deprecated, forbidden.map((term) => ({ ...term, status: null }))],
    ...others.map(([code, each]) => [languageName(code, words), each]),
  ];
  const group = ([name, each, system]) =>
    el("div", { class: system === "ST" ? "local" : null }, el("dt", name), el("dd", each.map((term) => termView(term, words))));
  const contexts = new Map(terms.flatMap(({ contexts: each, language }) => each.map((text) => [text, language])));
  const remarks = [
    ...[...contexts].map(([text, lang]) => el("p.text.context", { lang }, text)),
    ...[...notes, ...terms.flatMap((term) => term.notes)].map(({ field, text }) => el("p", el("span.muted", `${field}: `), text)),
  ];
  return el(
    "div.concept.stack.tight",
    el("dl", groups.filter(([, each]) => each.length).map(group)),
    definitions.map(({ text, language }) => el("p", { lang: language }, text)),
    el("div.row", localDomains(domains, words.code).map((domain) => badge(domain)), el("code.muted", { title: words.conceptId }, id)),
    remarks.length > 0 && el("details", el("summary.hint", words.examplesAndNotes), el("div.stack.tight", remarks)),
  );
}

/** A concept is called by its first Italian term. */
export function nameOf({ terms }) {
  return (terms.find(({ language }) => language === "it") ?? terms[0]).text;
}

export function editButton(concept, onclick, words) {
  const control = button(words.edit, onclick, "quiet small");
  control.ariaLabel = words.editConcept(nameOf(concept));
  return control;
}

function termView({ text, language, status }, words) {
  const standing = status && badge(words.statuses[status], STATUS_TONES[status]);
  return el("div", el("span.text", { lang: language }, text), standing && " ", standing);
}
