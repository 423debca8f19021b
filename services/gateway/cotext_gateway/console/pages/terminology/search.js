// Looking terms up in the chosen termbase.

import { button, field, form } from "../../frame/components.js";
import { curlPanel } from "../../frame/curl.js";
import { el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { conceptView, editButton } from "./concept.js";
import { termbasePath } from "./termbase-list.js";

const PAUSE_MS = 250;
const PAGE_SIZE = 24;
const MOST_AT_ONCE = 1000;

export function search({ words, termbaseList, editing, draft }) {
  const curl = curlPanel();
  const task = new Task(curl);
  const input = el("input", { type: "search", value: draft.query, placeholder: "giunta, Gemeinde …", oninput });
  const count = el("p.muted", { role: "status" });
  const results = el("div.concepts.outcome");
  const more = button("", () => load(results.children.length), "more");
  let timer, shown;
  more.hidden = true;

  function oninput() {
    draft.query = input.value;
    // Or else the next page of the new query could join the results of the old one.
    more.hidden = true;
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  }

  function refresh() {
    clearTimeout(timer);
    more.hidden = true;
    // After an edit, the reader keeps their place.
    const isSameSearch = shown?.name === termbaseList.current?.name && shown?.q === draft.query.trim();
    if (termbaseList.current) return load(0, isSameSearch ? Math.min(results.children.length, MOST_AT_ONCE) : 0);
    fill(results);
    count.textContent = termbaseList.isLoaded ? words.noTermbase : "";
  }

  function load(offset, atLeast = 0) {
    const query = { q: draft.query.trim(), offset: offset || null, limit: Math.max(PAGE_SIZE, atLeast) };
    const draw = ({ name, total, concepts }) => {
      const card = (concept) =>
        el("article.card.stack.tight", conceptView(concept, words), el("div.edit", editButton(concept, () => editing.change(name, concept.id), words)));
      shown = { name, q: query.q };
      if (!offset) fill(results);
      results.append(...concepts.map(card));
      count.textContent = words.conceptsFound(total);
      more.textContent = words.moreConcepts;
      more.hidden = results.children.length >= total;
    };
    task.run({ path: termbasePath(termbaseList.current.name, "concepts"), query }, draw, { unasked: true });
  }

  const add = button(words.addTerm, () => editing.add({}));
  const box = form(refresh, el("div.row.fields.search", field(words.searchLabel, input), count, add));
  return { title: words.search, element: el("div.stack", box, task.element, results, more, curl.element), refresh };
}
