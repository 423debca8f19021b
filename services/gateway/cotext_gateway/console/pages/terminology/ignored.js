// The words and phrases that a termbase never flags.

import { button, field, form, inPortions } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { Task } from "../../frame/task.js";
import { termbasePath } from "./termbase-list.js";

const WORDS_AT_ONCE = 40;

export function ignoredList({ words, termbaseList, editing }) {
  const task = new Task();
  const list = el("div.row.outcome");
  const input = el("input", { lang: "de", required: true, pattern: ".*\\S.*", title: words.ignoredLabel });

  async function add() {
    const word = input.value;
    if ((await editing.ignore(termbaseList.current.name, word.trim())) && input.value === word) input.value = "";
  }

  function draw({ name, ignored }) {
    const entry = (word) => {
      const control = button([el("span", { lang: "de" }, word), "×"], () => editing.stopIgnoring(name, word), "small");
      control.ariaLabel = control.title = words.flagAgain(word);
      return control;
    };
    if (ignored.length) inPortions(list, ignored.toSorted(new Intl.Collator("de").compare), entry, WORDS_AT_ONCE);
    else fill(list, el("p.hint", words.noneIgnored));
  }

  function refresh() {
    element.hidden = !termbaseList.current;
    if (termbaseList.current) task.run({ path: termbasePath(termbaseList.current.name, "ignored") }, draw, { unasked: true });
  }

  const adder = form(add, el("div.row.fields", field(words.ignoredLabel, input), el("button", words.add)));
  const element = el("section.card.stack", { "aria-label": words.ignoredTitle, hidden: true }, el("h2", words.ignoredTitle), task.element, list, adder);
  return { element, refresh };
}
