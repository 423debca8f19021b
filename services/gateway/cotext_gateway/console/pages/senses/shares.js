// How often each sense occurs: in all uses, and in each group.

import { table } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

const CONTRASTS = { more: "▲", less: "▼" };

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** `onlabel(sense, label)` is called when the user renames a sense. Without it, labels are fixed. */
export function sharesTable(senses, onlabel) {
  const label = (sense) => {
    const onchange = ({ target }) => (target.value = onlabel(sense, target.value.trim()));
    const attributes = { value: sense.title, maxlength: 200, "aria-label": `Label of sense ${sense.label}`, onchange };
    return el("span.named", sense.tone, el("span.dot"), onlabel ? el("input", attributes) : el("strong", sense.title));
  };
  const rows = senses.map((sense) => [label(sense), sense.name, sense.size.toLocaleString("en"), bar(sense, sense.tone)]);
  return table(["Sense", "Name", { label: "Uses", number: true }, "Share, with its 95% interval"], rows);
}

export function comparison(senses, groups) {
  if (!groups || groups.length < 2) return null;
  const columns = groups.map(({ name, size }) => `${name} (${counted(size, "use")})`);
  const title = ({ tone, title, name }) => el("span", tone, el("span.dot"), el("strong", title), " ", name);
  const rows = senses.map((sense, index) => [title(sense), ...groups.map((group) => bar(group.senses[index], sense.tone))]);
  return el(
    "section.card.stack.tight",
    { "aria-label": "Comparison" },
    el("h2", "Comparison"),
    table(["Sense", ...columns], rows),
    el("p.hint", "The thin line is the 95% interval. ▲ and ▼ mark one that lies wholly above or below that of the other groups."),
  );
}

function bar({ share: { value, low, high }, contrast }, tone) {
  const [whole, from, to] = [value, low, high].map((part) => Math.round(part * 100));
  const mark = contrast && el("span", { role: "img", "aria-label": `${contrast} than elsewhere` }, ` ${CONTRASTS[contrast]}`);
  return el(
    "div.share",
    tone,
    el("span", el("strong", `${whole}%`), " ", el("span.hint", `${from}–${to}`), mark),
    el("span.track", { style: { "--value": value, "--low": low, "--high": high } }),
  );
}
