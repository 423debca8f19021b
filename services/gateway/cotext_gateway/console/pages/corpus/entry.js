// One row of a corpus that is being built, which can be written again or edited.

import { badge, button, form } from "../../frame/components.js";
import { announce, el, fill } from "../../frame/elements.js";
import { Task, failure } from "../../frame/task.js";
import { spanishArea } from "./step.js";
import { passage, problemList, sentenceWith, verdictBadge } from "./verdict.js";

/** `row` has the sentence, its seed, and what `keywords` said of it. `onchange` gets the sentence. */
export function createEntry(row, { contexts, writer, curl, onchange }) {
  const { sentence } = row;
  const element = el("div.entry", { role: "listitem" });
  const task = new Task(curl);
  const text = spanishArea(3, "");
  text.ariaLabel = "Edited context";
  text.required = true;
  text.addEventListener("input", () => contexts.setDraft(sentence, text.value));
  const editor = form(check, text, task.element, el("div.row", el("button.primary.small", "Check"), button("Cancel", () => edit(null), "quiet small")));

  function edit(draft) {
    task.cancel();
    contexts.setDraft(sentence, draft);
    onchange(sentence);
    element.querySelector(draft === null ? "button" : "textarea")?.focus();
  }

  function check() {
    const item = { sentence, keywords: (contexts.chosen(sentence) ?? row).keywords, context: text.value };
    task.run({ path: "/v1/corpus/check", json: { items: [item] } }, ({ results: [{ cleaned, valid, problems }] }) => {
      contexts.add({ ...item, context: cleaned, valid, problems }, { isEdit: true });
      announce(valid ? "The context is valid." : problems.map(({ message }) => message).join(" "));
      edit(text.value === item.context ? null : text.value);
    });
  }

  function others(versions) {
    function choose(version) {
      contexts.choose(version);
      onchange(sentence);
    }
    const other = (version) =>
      el("div", el("p.text", { lang: "es" }, version.context), el("div.row", verdictBadge(version), button("Use this", () => choose(version), "quiet small")));
    return versions.length > 0 && el("details", el("summary.hint", `Other versions (${versions.length})`), el("div.stack.tight", versions.map(other)));
  }

  function draw() {
    const [chosen, draft, error, isBusy] = [contexts.chosen(sentence), contexts.draft(sentence), writer.failures.get(sentence), writer.busy.has(sentence)];
    const isOpen = chosen || error || draft !== null;
    const hadFocus = element.contains(document.activeElement);
    if (draft !== null && draft !== text.value) text.value = draft;
    const actions = el("div.row", button("Edit", () => edit(chosen?.context ?? ""), "quiet small"), !isBusy && button("Retry", () => writer.write(row), "quiet small"));
    element.classList.toggle("muted", !row.eligible && !isOpen);
    fill(
      element,
      el(
        "div.stack.tight",
        chosen ? [passage(chosen.context, chosen.problems, sentence, chosen.keywords), problemList(chosen.problems)] : sentenceWith(sentence, row.keywords),
        error && failure(error),
        isOpen && (draft === null ? actions : editor),
        others(contexts.versions(sentence).filter((version) => version !== chosen)),
      ),
      isBusy ? badge("Writing…") : chosen ? verdictBadge(chosen) : error ? badge("Failed", "error") : !isOpen && !row.eligible && badge(`${row.words} ${row.words === 1 ? "word" : "words"}`),
    );
    if (hadFocus) element.querySelector("textarea, button")?.focus();
  }

  draw();
  return { element, draw };
}
