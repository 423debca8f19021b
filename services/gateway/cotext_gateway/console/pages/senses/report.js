// An answer of `induce` or `assign`, beside the uses that were sent.

import { button, inPortions, notice, select } from "../../frame/components.js";
import { announce, el, fill } from "../../frame/elements.js";
import { saveTableButtons } from "../../frame/files.js";
import { CodePoints } from "../../frame/offsets.js";
import { ORDERS, concordance } from "./concordance.js";
import { saveInventory } from "./inventory.js";
import { plot } from "./plot.js";
import { comparison, counted, sharesTable } from "./shares.js";

const NAMED_TONES = 6;
// Steps of this angle never return to a hue, and each lands far from the last few.
const GOLDEN_ANGLE = 137.508;
const FORMS_SHOWN = 8;

/** `found` has the `word` and the `instances`, and for files all that `uses` answered. */
export function report({ found, saved, isDetected, answer }) {
  const inventory = saved?.inventory ?? answer.inventory;
  const read = answer.instances.map((result, index) => ({
    ...found.instances[index],
    ...result,
    ...(found.places?.[index] ?? { line: found.instances[index].id }),
    position: answer.positions?.[index],
  }));
  const uses = read.filter(({ error }) => !error).map(inContext);
  const failures = leftOut(read.filter(({ error }) => error));
  if (!uses.length) return failures;
  const grouped = Map.groupBy(uses, (use) => use.sense);
  const senses = answer.senses.map((sense, index) => ({
    name: saved?.names[index] ?? "",
    keywords: [],
    ...sense,
    title: sense.label,
    tone: toneOf(index),
    uses: grouped.get(sense.label) ?? [],
  }));
  const title = `${counted(senses.length, "sense")} of “${found.word}”`;
  announce(title);

  let concordances;
  const [list, picture, compared] = [el("div.stack"), el("div"), el("div")];
  const order = select(ORDERS, { onchange: draw });
  function draw() {
    concordances = new Map(senses.map((sense) => [sense.label, concordance(sense, order.value, inventory.language)]));
    fill(list, [...concordances.values()].map(({ element }) => element));
    fill(picture, answer.positions && plot(senses, (use) => concordances.get(use.sense).pick(use)));
    fill(compared, comparison(senses, answer.groups));
    compared.hidden = !compared.firstChild;
  }
  draw();

  /** An inventory needs a label of its own for each sense. */
  function rename(sense, label) {
    if (label && !senses.some((each) => each.title === label)) sense.title = label;
    draw();
    return sense.title;
  }

  const downloads = el(
    "div",
    saveTableButtons("senses", () => rowsOf(uses, senses, found)),
    !saved && button("Save the inventory", () => saveInventory(inventory, senses.map(({ title }) => title)), "quiet small"),
  );
  return [
    failures,
    found.warnings?.length > 0 && notice("warning", "About the files", found.warnings.map((warning) => el("p", warning))),
    el(
      "section.card.stack.tight",
      el("div.row.spread", el("h2", title), downloads),
      el("p.muted.summary", `${nameOf(inventory.language)}${isDetected ? ", detected" : ""}. `, found.files && searched(found)),
      sharesTable(senses, saved ? null : rename),
      picture,
    ),
    compared,
    el("div.row.spread", el("h2", "Concordance"), el("label.row", el("span.label", "Sort by"), order)),
    list,
  ];
}

/** The attributes that colour an element. */
function toneOf(index) {
  if (index < NAMED_TONES) return { class: `series-${index + 1}` };
  const hue = ((index - NAMED_TONES) * GOLDEN_ANGLE + 15) % 360;
  return { class: "series-further", style: { "--tone": `light-dark(oklch(0.42 0.13 ${hue}), oklch(0.86 0.1 ${hue}))` } };
}

function nameOf(language) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(language);
  } catch {
    return language;
  }
}

function searched({ found, instances, files, forms }) {
  const number = (count) => count.toLocaleString("en");
  const sample = instances.length < found ? `A sample of ${number(instances.length)} of ` : "";
  const perFile = files.length > 1 ? ` (${files.map((file) => `${file.name} ${number(file.found)}`).join(", ")})` : "";
  const written = Object.entries(forms).map(([form, count]) => `${form} ${number(count)}`);
  const others = files.reduce((sum, file) => sum + file.left_out, 0);
  return [
    `${sample}${counted(found, "use")}${perFile}. `,
    `Forms: ${written.slice(0, FORMS_SHOWN).join(", ")}${written.length > FORMS_SHOWN ? ", …" : "."} `,
    others > 0 && `Left out as another part of speech, or part of an address or another word: ${number(others)}.`,
  ];
}

function rowsOf(uses, senses, { files }) {
  const byLabel = new Map(senses.map((sense) => [sense.label, sense]));
  const row = (use) => {
    const { title, name } = byLabel.get(use.sense);
    return [use.line, title, use.weight, use.text, name, ...(files ? [use.file, use.group ?? "", use.before, use.target, use.after] : [])];
  };
  return [["line", "sense", "weight", "text", "name", ...(files ? ["file", "group", "before", "target", "after"] : [])], ...uses.map(row)];
}

function inContext(use) {
  const points = new CodePoints(use.text);
  const [before, after] = [points.slice(0, use.start), points.slice(use.end)].map((side) => side.replace(/<\/?head>/gi, ""));
  const place = use.file ? `${use.file}, line ${use.line}` : `Line ${use.line}`;
  return { ...use, place, before, after, target: points.slice(use.start, use.end), weight: use.weights[use.sense] };
}

function leftOut(failures) {
  if (!failures.length) return null;
  const reasons = el("div.stack.tight");
  const reason = ({ code, detail }) => (code === "target_not_found" ? "the word is not in it." : detail.replace(/^instances\[\d+\]: /, ""));
  inPortions(reasons, failures, ({ id, error }) => el("p", `Line ${id}: ${reason(error)}`), 5);
  return notice("warning", failures.length === 1 ? "1 line was left out." : `${failures.length} lines were left out.`, reasons);
}
