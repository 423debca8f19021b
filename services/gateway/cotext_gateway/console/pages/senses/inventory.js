// Saved senses: an inventory alone, as this page saves it, or the lines of `cotext wsi --json`.

import { button } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { fileButton, save } from "../../frame/files.js";
import { InputError } from "../../frame/task.js";

/** `onchange` gets { inventory, names }, or null. Of a file with several words, the one that `word()` gives is taken. */
export function inventoryInput(task, word, onchange) {
  let saved = null;
  const element = el("span.row");
  const onfiles = ([file]) => task.perform(async () => read(file, await file.text(), word()), keep);
  const opener = fileButton({ label: "Open an inventory", accept: ".json,.jsonl", kind: "quiet", onfiles });

  function keep(opened) {
    saved = opened;
    const close = button("Close the inventory", () => keep(null), "quiet small");
    fill(element, saved ? [el("span.hint", `With the senses of ${saved.file}`), close] : opener);
    onchange(saved);
  }
  return { element, saved: () => saved, close: () => keep(null) };
}

/** `labels` are those that the user typed, by position. */
export function saveInventory(inventory, labels) {
  const senses = inventory.senses.map((sense, index) => ({ ...sense, label: labels[index] }));
  save("inventory.json", JSON.stringify({ ...inventory, senses }), "application/json");
}

function read(file, text, word) {
  const entries = values(text)
    .map((value) => ({ inventory: value?.inventory ?? value, described: value?.inventory ? value.senses : [] }))
    .filter(({ inventory }) => inventory?.checksum && Array.isArray(inventory.senses));
  if (!entries.length) throw new InputError(`“${file.name}” holds no inventory. Save one on this page, or with cotext wsi --json.`);
  const entry = entries.length === 1 ? entries[0] : entries.findLast(({ inventory }) => inventory.word === word);
  if (!entry) {
    const words = entries.slice(0, 8).map(({ inventory }) => inventory.word);
    throw new InputError(`“${file.name}” has several words, such as ${words.join(", ")}. Enter one as the word, and open the file again.`);
  }
  return { file: file.name, inventory: entry.inventory, names: (entry.described ?? []).map((sense) => sense.name) };
}

function values(text) {
  for (const parts of [[text], text.split("\n").filter((line) => line.trim())]) {
    try {
      return parts.flatMap((part) => JSON.parse(part));
    } catch {
      // It may be the other layout.
    }
  }
  return [];
}
