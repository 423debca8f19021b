// What a termbase holds, and what an import made of a file.

import { badge, figures, inPortions, notice, select } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { SYSTEMS, languageName } from "./concept.js";
import { changeCounts } from "./history.js";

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

export function skippedList(skipped) {
  const list = el("div.stack.tight.skipped");
  inPortions(list, skipped, ({ where, reason }) => el("p", el("strong", `${where}: `), reason), SKIPPED_AT_ONCE);
  return list;
}

/** `mapping` is a Map from the file's fields to their meanings. `onmap` is called when the reader changes it. */
export function importReport(report, words, mapping, onmap) {
  const { name, version, skipped, notices = [] } = report;
  const outcome = version === null ? notice("accent", words.previewed) : notice("ok", words.imported(name, version), report.previous_version && el("p", changeCounts(report.changes, words)));
  const german = languageName("de", words);
  const options = [
    ["", words.keepAsNote],
    ["it", words.termsIn(languageName("it", words))],
    ["de", words.termsIn(german)],
    ...SYSTEMS.map((system) => [system, words.termsIn(`${german}, ${words.systems[system]}`)]),
    ...MEANINGS.map((meaning) => [meaning, words.fieldMeanings[meaning]]),
  ];
  const mapped = [...mapping.keys()].filter((field) => options.some(([meaning]) => meaning === mapping.get(field)));
  const fields = [...new Set([...mapped, ...report.unmapped_fields])];
  const mapper = (field) => {
    const onchange = ({ target }) => {
      if (target.value) mapping.set(field, target.value);
      else mapping.delete(field);
      onmap();
    };
    return el("label.row.spread", el("code", field), select(options, { value: mapping.get(field) ?? "", onchange }));
  };
  return el(
    "section.stack.import-report",
    { "aria-label": words.importReport },
    outcome,
    report.guessed_encoding && notice("warning", words.guessedEncoding(report.guessed_encoding)),
    counts(report, words),
    skipped.length > 0 && notice("warning", words.skipped(skipped.length), skippedList(skipped)),
    notices.length > 0 && notice("accent", words.notices(notices.length), skippedList(notices)),
    fields.length > 0 && el("div.stack.tight", el("h3", words.unknownFields), el("p.hint", words.unknownFieldsHint), fields.map(mapper)),
  );
}
