// A new termbase for someone who has no file: a copy of the chosen one, or one that begins with a single concept.

import { call, received, send } from "../../frame/api.js";
import { choice, field } from "../../frame/components.js";
import { ask } from "../../frame/dialogs.js";
import { el } from "../../frame/elements.js";
import { InputError, Task } from "../../frame/task.js";
import { languageName } from "./concept.js";
import { nameInput, termbasePath } from "./termbase-list.js";

export function askForTermbase({ words, termbaseList }) {
  const task = new Task();
  const name = nameInput(words);
  const original = termbaseList.current?.name;
  const terms = ["it", "de"].map((lang) => el("input", { lang, required: true }));
  const first = el("fieldset.columns", terms.map((input) => field(words.termIn(languageName(input.lang, words)), input)));
  const begin = (start) => (first.hidden = first.disabled = start === "copy");
  const starts = original && choice(words.beginWith, [["concept", words.firstConcept], ["copy", words.copyOf(original)]], "concept", begin);

  async function content(options) {
    if (first.disabled) return received((await send({ path: termbasePath(original, "export") }, options)).blob());
    return new Blob([JSON.stringify([{ it: [terms[0].value], ST: [terms[1].value] }])]);
  }

  async function create(options) {
    const request = { method: "PUT", path: termbasePath(name.value), headers: { "If-None-Match": "*" }, file: await content(options) };
    return call(request, options).catch((error) => Promise.reject(error.status === 412 ? new InputError(words.nameTaken(name.value)) : error));
  }

  return ask({
    title: words.newTermbase,
    content: [field(words.termbaseName, name), starts && el("div.field", el("span.label", words.beginWith), el("div", starts)), first, task.element],
    action: words.create,
    onaction: () => task.write(create, (report) => termbaseList.load(report.name)),
  });
}
