// Corpus files, and the server's search for a word's uses in them.

import { button, field, select } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { dropZone } from "../../frame/files.js";
import { InputError } from "../../frame/task.js";

const PARTS_OF_SPEECH = [
  ["", "Any"],
  ["noun", "Noun"],
  ["verb", "Verb"],
  ["adjective", "Adjective"],
  ["adverb", "Adverb"],
];

/** `search({ word, language }, send)` resolves to the answer of `uses`. */
export function corpusInputs() {
  let files = [];
  const list = el("ul.files");
  const pos = select(PARTS_OF_SPEECH);
  const sample = el("input", { type: "number", min: 1, max: 5000, placeholder: "500" });
  const compare = el("input", { type: "checkbox" });

  function keep(chosen) {
    if (chosen.length > 1 !== files.length > 1) compare.checked = chosen.length > 1;
    files = chosen;
    const remove = (file) => {
      const control = button("Remove", () => keep(files.filter((each) => each !== file)), "quiet small");
      control.setAttribute("aria-label", `Remove ${file.name}`);
      return control;
    };
    fill(list, files.map((file) => el("li.row.spread", el("span", file.name), remove(file))));
  }

  async function search(asked, send) {
    if (!files.length) throw new InputError("Choose or drop one or more corpus files first.");
    const query = { ...asked, pos: pos.value, sample: sample.value, compare: compare.checked || undefined };
    const found = await send({ path: "/v1/wsi/uses", query, files: { file: files } });
    if (found.found) return found;
    const advice = found.files.some((file) => file.left_out) ? "It occurs only as another part of speech, or within other words." : "Give it in its dictionary form.";
    throw new InputError([`The files have no use of “${asked.word}”.`, advice, ...found.warnings].join(" "));
  }

  // A file that is chosen again takes the place of its earlier self.
  const onfiles = (added) => keep([...files.filter(({ name }) => !added.some((file) => file.name === name)), ...added]);
  const element = el(
    "fieldset.stack",
    dropZone({ label: "Choose files", multiple: true, onfiles, hint: "Or drop them here: text, Word, tables or JSON Lines, also compressed." }),
    list,
    el("div.options", field("Part of speech", pos), field("Most uses to draw", sample)),
    el("label.check", compare, "Compare the files, or a table’s groups"),
  );
  return { element, search };
}
