// One reply of a chat model, post-edited.

import { button, field, figures, form } from "../../frame/components.js";
import { announce, el, fill } from "../../frame/elements.js";
import { InputError } from "../../frame/task.js";
import { createStep, fixed, numberInput, spanishArea } from "./step.js";
import { passage, problemList, verdictBadge } from "./verdict.js";

const REPLY =
  "¡Claro! Aquí tienes un contexto para la oración:\n\n" +
  "Faltaba una hora para el tren a [ciudad] y Ana no tenía nada que leer, así que se acercó a mirar los libros del quiosco.\n\n" +
  "Espero que te sirva.";

export function checkStep() {
  const { task, output, layout } = createStep("The checked context will show here.");
  const sentence = el("input", { value: "Mi hermana compró un libro en la estación.", lang: "es", required: true });
  const keywords = el("input", { value: "hermana, compró, libro", lang: "es" });
  const context = spanishArea(8, REPLY);
  const maxWords = numberInput(45, 1, 1000);

  function run(options) {
    const words = keywords.value.split(/[,;]/.test(keywords.value) ? /;|,(?!\d)/ : /\s/).map((word) => word.trim());
    const item = { sentence: sentence.value, keywords: words.filter(Boolean), context: context.value };
    const json = { items: [item], max_words: maxWords.valueAsNumber };
    task.run(
      { path: "/v1/corpus/check", json },
      ({ results: [result] }) => fill(output, report(item, result)),
      options,
    );
  }

  function drawKeywords() {
    if (!sentence.value.trim()) return task.fail(new InputError("Type a sentence first."));
    const json = { sentences: [sentence.value], min_words: 1, max_words: 1000 };
    task.run({ path: "/v1/corpus/keywords", json }, ({ results: [result] }) => {
      keywords.value = result.keywords.join(", ");
      run();
    });
  }

  const inputs = form(
    run,
    field("Sentence", sentence),
    el("div.beside", field("Forbidden keywords", keywords), field("Most words", maxWords)),
    field("Context", context, "It may be a chat model’s whole reply, with several contexts."),
    el("div.row", el("button.primary", "Check"), button("Draw keywords", drawKeywords, "quiet")),
  );
  return { element: layout(inputs), run };
}

function report(item, result) {
  const { valid, cleaned, problems, relatedness, words, offered } = result;
  announce(valid ? "The context is valid." : problems.map(({ message }) => message).join(" "));
  const numbers = [
    ["Words", words],
    ["Relatedness, of 1", fixed(relatedness)],
    ["Contexts offered", offered],
  ];
  return el(
    "section.card.stack",
    { "aria-label": "Checked context" },
    el("div.row.spread", el("div.verdict", verdictBadge(result)), figures(numbers)),
    passage(cleaned, problems, item.sentence, item.keywords),
    problemList(problems),
  );
}
