// Uploading a termbase. A chosen file is first read without being stored, so that its report can be seen.

import { field, form, select } from "../../frame/components.js";
import { el, fill, uniqueId } from "../../frame/elements.js";
import { dropZone } from "../../frame/files.js";
import { Task } from "../../frame/task.js";
import { SYSTEMS } from "./concept.js";
import { importReport } from "./report.js";
import { storeFile } from "./storing.js";
import { nameInput, termbasePath } from "./termbase-list.js";

const ENCODINGS = [["cp1252", "Windows"], ["mac-roman", "Macintosh"], ["cp850", "MS-DOS"]];

export function importer({ words, termbaseList }, curl) {
  const task = new Task(curl);
  const mapping = new Map();
  const report = el("div.outcome", { hidden: true });
  const chosen = el("strong");
  const name = nameInput(words);
  const names = el("datalist", { id: uniqueId() });
  const system = select(SYSTEMS.map((code) => [code, words.systems[code]]), { onchange: preview });
  const encoding = select([["", words.detected], ...ENCODINGS], { onchange: preview });
  const encodingField = el("div", { hidden: true }, field(words.encoding, encoding));
  const ownWords = el("textarea", { rows: 3, placeholder: "Wien = AT\nZielsprache = de", spellcheck: "false", oninput: readMapping, onchange: preview });
  const submit = el("button.primary", words.importFile);
  const settings = form(
    store,
    el("p", chosen),
    el("div.columns", field(words.termbaseName, name, words.nameHint), field(words.defaultSystem, system), names),
    encodingField,
    el("details", el("summary.label", words.mapping), field(words.mappingLines, ownWords, words.mappingHint)),
    el("div", submit),
  );
  const controls = el("fieldset.stack");
  let file;

  function request(target, more) {
    const query = {
      default_system: system.value,
      mapping: mapping.size ? JSON.stringify(Object.fromEntries(mapping)) : null,
      encoding: encoding.value || null,
      ...more,
    };
    return { method: "PUT", path: termbasePath(target), query, file };
  }

  function draw(answer) {
    encodingField.hidden = !answer.guessed_encoding && !encoding.value;
    fill(report, importReport(answer, words, mapping, writeMapping)).hidden = false;
  }

  function readMapping() {
    const lines = ownWords.value.split("\n").filter((line) => line.trim());
    const pairs = lines.map((line) => /^\s*(\S.*)=\s*(\S.*)$/.exec(line)?.slice(1).map((word) => word.trim()));
    ownWords.setCustomValidity(pairs.every(Boolean) ? "" : words.mappingLines);
    mapping.clear();
    for (const [word, meaning] of pairs.filter(Boolean)) mapping.set(word, meaning);
  }

  function writeMapping() {
    ownWords.value = [...mapping].map((pair) => pair.join(" = ")).join("\n");
    readMapping();
    preview();
  }

  function onfiles([picked]) {
    if (controls.disabled) return;
    // The same name is most likely the same file, mended: its settings still hold.
    if (picked.name !== file?.name) {
      name.value = nameFor(picked.name);
      ownWords.value = "";
    }
    file = picked;
    encoding.value = "";
    chosen.textContent = file.name;
    fill(names, termbaseList.termbases.map((each) => el("option", { value: each.name })));
    settings.hidden = false;
    report.hidden = true;
    readMapping();
    preview();
  }

  function preview() {
    if (controls.disabled) return;
    task.run(request(name.validity.valid ? name.value : nameFor(file.name), { dry_run: true }), draw);
  }

  async function store() {
    const target = name.value;
    const stored = (answer) => {
      if (!answer) return;
      draw(answer);
      termbaseList.load(target);
    };
    // Another request would cut this one off, and leave it unknown whether the file was stored.
    controls.disabled = true;
    await task.write((options) => storeFile((query) => request(target, query), words, curl, options), stored);
    controls.disabled = false;
    submit.focus();
  }

  // A field in a closed section could not say what is wrong with it.
  ownWords.addEventListener("invalid", () => (ownWords.closest("details").open = true));
  name.setAttribute("list", names.id);
  settings.hidden = true;
  fill(controls, dropZone({ label: words.chooseFile, hint: words.dropHint, onfiles }), settings, task.element, report);
  return { element: el("section.card.stack", el("h2", words.importTitle), controls), drop: onfiles };
}

/** "Glossar Ämter (2).xlsx" gives "Glossar-Amter-2". */
function nameFor(fileName) {
  const letters = fileName.replace(/\.\w+$/, "").replaceAll("ß", "ss").normalize("NFKD").replace(/\p{M}/gu, "");
  return (letters.match(/[A-Za-z0-9]+/g) ?? ["termbase"]).join("-").slice(0, 64);
}
