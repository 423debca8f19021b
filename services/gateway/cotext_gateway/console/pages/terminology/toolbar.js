// The controls under the two texts: the domain, and buttons for the texts.

import { button, copyButton } from "../../frame/components.js";
import { el, fill, uniqueId } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { EXAMPLE } from "./example.js";

/** The domain, which the texts and the documents share. `onchange` is called once `draft.domain` has changed. */
export function domainField({ words, termbaseList, draft }, onchange) {
  const input = el("input", {
    value: draft.domain,
    placeholder: words.anyDomain,
    title: words.domainHint,
    oninput: () => {
      draft.domain = input.value;
      onchange();
    },
  });
  return { input, element: el("label.row.domain", el("span.label", words.domain), input, suggestDomains(input, termbaseList)) };
}

/** The list, to be put on the page, from which `input` suggests the chosen termbase's domains. */
export function suggestDomains(input, termbaseList) {
  const suggestions = el("datalist", { id: uniqueId() });
  const suggest = (domains) => fill(suggestions, domains.map((value) => el("option", { value })));
  const lookup = new Task();
  input.setAttribute("list", suggestions.id);
  input.addEventListener("focus", () => termbaseList.current && lookup.perform((options) => termbaseList.domains(options), suggest, { unasked: true }));
  return suggestions;
}

/** `onload` gets the { text, source } to put in the editors. */
export function textButtons({ words, editing }, { german, italian }, onload) {
  const selected = ({ input }) => input.value.slice(input.selectionStart, input.selectionEnd);
  return el(
    "div",
    button(words.addTerm, () => editing.add({ italian: selected(italian), german: selected(german) }), "quiet small"),
    button(words.example, () => onload(EXAMPLE), "quiet small"),
    button(words.clear, () => onload({ text: "", source: "" }), "quiet small"),
    copyButton(() => german.value, () => german.input.select(), "quiet small"),
  );
}
