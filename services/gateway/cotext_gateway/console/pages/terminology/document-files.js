// The two places for a job's files: the German or bilingual document, and its Italian source.

import { button } from "../../frame/components.js";
import { el, fill, uniqueId } from "../../frame/elements.js";
import { fileButton, takeDrops } from "../../frame/files.js";

/** `onchange` gets the new { file, source }. `ondrop` gets several files that came together, in no known order. */
export function documentFiles({ words, editing }, { onchange, ondrop }) {
  let files = {};

  function slot(key, title, hint) {
    const put = (file) => onchange({ file: files.file, source: files.source, [key]: file });
    const onfiles = (picked) => (picked.length > 1 ? ondrop(picked) : put(picked[0]));
    const chooser = fileButton({ label: words.chooseFile, multiple: true, onfiles });
    const remove = button(words.remove, () => (chooser.firstChild.focus(), put(null)), "quiet small");
    const chosen = el("p.chosen");
    const zone = el("div.drop", chosen, chooser, remove);
    const label = el("span.label", { id: uniqueId() }, title);
    takeDrops(zone, onfiles);
    return {
      element: el("div.field", { role: "group", "aria-labelledby": label.id }, label, zone),
      show() {
        fill(chosen, files[key] ? el("strong", { translate: "no" }, files[key].name) : el("span.hint", hint));
        remove.hidden = !files[key];
      },
    };
  }

  const slots = [slot("source", words.italianSource, words.sourceHint), slot("file", words.germanDocument, words.documentHint)];
  const swap = button(words.swap, () => onchange({ file: files.source, source: files.file }), "quiet small");
  const selected = (lang) => (getSelection().anchorNode?.parentElement?.closest(".text")?.lang === lang ? String(getSelection()) : "");
  const addTerm = button(words.addTerm, () => editing.add({ italian: selected("it"), german: selected("de") }), "quiet small");
  return {
    element: el("div.editors", slots.map(({ element }) => element)),
    buttons: el("div", swap, addTerm),
    show(next) {
      files = next;
      for (const each of slots) each.show();
      swap.hidden = !files.file && !files.source;
    },
  };
}
