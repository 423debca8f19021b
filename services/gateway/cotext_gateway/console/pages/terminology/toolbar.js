// The controls under the two texts: the domain, and buttons that fill the texts.

import { button } from "../../frame/components.js";
import { el, fill, uniqueId } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { EXAMPLE } from "./example.js";

/** `ondomain` is called once `draft.domain` has changed. `onload` gets the { text, source } to put in the editors. */
export function toolbar({ words, termbaseList, draft }, { ondomain, onload }) {
  const suggestions = el("datalist", { id: uniqueId() });
  const suggest = (domains) => fill(suggestions, domains.map((value) => el("option", { value })));
  const lookup = new Task();
  const domain = el("input", {
    value: draft.domain,
    list: suggestions.id,
    placeholder: words.anyDomain,
    title: words.domainHint,
    onfocus: () => termbaseList.current && lookup.perform((options) => termbaseList.domains(options), suggest, { unasked: true }),
    oninput: () => {
      draft.domain = domain.value;
      ondomain();
    },
  });
  return el(
    "div.row.spread",
    el("label.row", el("span.label", words.domain), domain, suggestions),
    el(
      "div",
      button(words.example, () => onload(EXAMPLE), "quiet small"),
      button(words.clear, () => onload({ text: "", source: "" }), "quiet small"),
    ),
  );
}
