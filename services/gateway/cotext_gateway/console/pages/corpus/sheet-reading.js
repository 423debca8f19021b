// How the server read a sheet of ratings, and the user's answers where it cannot tell.

import { button, field, select, table } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

const MOST_LISTED = 50;
const LAYOUTS = { columns: "Columns read as raters", rows: "Rows read as raters" };

export function sheetOptions(onchange) {
  const choices = (...values) => select([["", "Detect"], ...values.map((value) => [value, value])], { onchange });
  const controls = { raters_in: choices("columns", "rows"), header: choices("yes", "no"), keep: el("input"), leave_out: el("input") };
  const element = el(
    "details",
    el("summary.label", "How to read the sheet"),
    el(
      "div.stack",
      el("div.row.fields", field("Raters in", controls.raters_in), field("Header", controls.header)),
      field("Keep", controls.keep),
      field("Leave out", controls.leave_out, "Columns or rows, with commas between: Gold, column 5, line 9"),
    ),
  );
  return {
    element,
    query: () => Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value])),
    reset: () => Object.values(controls).forEach((control) => (control.value = "")),
    keep(place) {
      controls.keep.value = [controls.keep.value.trim(), place.replaceAll(",", "")].filter(Boolean).join(", ");
      element.open = true;
      onchange();
    },
  };
}

export function readingOf({ raters_in: ratersIn, raters, left_out: leftOut }, options) {
  const row = ({ place, name, reason }) => [
    place,
    name,
    reason,
    / by its /.test(reason) && button("Keep", () => options.keep(place), "quiet small"),
  ];
  const columns = ["Left out", "Name", "Reason", { label: el("span.unseen", "Remedy") }];
  return el(
    "section.card.stack.tight",
    { "aria-label": "How the sheet was read" },
    el("h2", "How the sheet was read"),
    el("p", `${LAYOUTS[ratersIn] ?? "Raters"}: ${raters.join(", ")}.`),
    leftOut.length ? table(columns, leftOut.slice(0, MOST_LISTED).map(row)) : el("p.hint", "Nothing was left out."),
    leftOut.length > MOST_LISTED && el("p.hint", `And ${(leftOut.length - MOST_LISTED).toLocaleString("en")} more.`),
  );
}
