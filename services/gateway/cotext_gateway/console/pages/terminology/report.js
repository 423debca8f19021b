// What a termbase holds, and what an import made of a file.

import { badge, figures, inPortions, notice, select } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { languageName } from "./concept.js";

const MEANINGS = ["system", "status", "context", "domain", "definition", "gender", "part_of_speech"];
const SKIPPED_AT_ONCE = 10;

export function counts(termbase, words) {
  const number = (value) => value.toLocaleString(words.code);
  const shares = (title, values, nameOf) => {
    const badges = Object.entries(values).map(([key, value]) => badge(`${nameOf(key) ?? key} ${number(value)}`));
    return badges.length > 0 && el("div.shares", el("span.label", title), el("span.chips", badges));
  };
  return [
    figures([
      [words.concepts, number(termbase.concepts)],
      [words.terms, number(termbase.terms)],
    ]),
    el(
      "div.stack.tight",
      shares(words.languages, termbase.by_language, (code) => languageName(code, words)),
      shares(words.legalSystems, termbase.by_system, (system) => words.systems[system]),
      shares(words.status, termbase.by_status, (status) => words.statuses[status]),
    ),
  ];
}

/** `mapping` is a Map from the file's fields to their meanings. `onmap` is called when the reader changes it. */
export function importReport(report, words, mapping, onmap) {
  const { name, version, skipped } = report;
  const outcome = version === null ? notice("accent", words.previewed) : notice("ok", words.imported(name, version));
  const mapped = [...mapping.keys()].filter((field) => MEANINGS.includes(mapping.get(field)));
  const fields = [...new Set([...mapped, ...report.unmapped_fields])];
  const options = [["", words.keepAsNote], ...MEANINGS.map((meaning) => [meaning, words.fieldMeanings[meaning]])];
  const mapper = (field) => {
    const onchange = ({ target }) => {
      if (target.value) mapping.set(field, target.value);
      else mapping.delete(field);
      onmap();
    };
    return el("label.row.spread", el("code", field), select(options, { value: mapping.get(field) ?? "", onchange }));
  };
  const omissions = el("div.stack.tight", { lang: "en" });
  inPortions(omissions, skipped, ({ where, reason }) => el("p", el("strong", `${where}: `), reason), SKIPPED_AT_ONCE);
  return el(
    "section.stack.import-report",
    { "aria-label": words.importReport },
    outcome,
    report.guessed_encoding && notice("warning", words.guessedEncoding(report.guessed_encoding)),
    counts(report, words),
    skipped.length > 0 && notice("warning", words.skipped(skipped.length), omissions),
    fields.length > 0 && el("div.stack.tight", el("h3", words.unknownFields), el("p.hint", words.unknownFieldsHint), fields.map(mapper)),
  );
}
