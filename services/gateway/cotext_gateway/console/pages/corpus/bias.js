// GenBit's score, and the words that drive it.

import { call } from "../../frame/api.js";
import { field, figures, form } from "../../frame/components.js";
import { announce, el, fill } from "../../frame/elements.js";
import { pastedFile } from "../../frame/files.js";
import { InputError } from "../../frame/task.js";
import { createStep, fixed, openTextsButton, readTexts, spanishArea } from "./step.js";

const EXAMPLE = `Mi madre cocina y cuida a los niños.
La abuela cocina en casa.
Ella cuida la casa y cocina.
Su hermana cuida el jardín de casa.
Mi padre trabaja y conduce un camión.
Él conduce hasta la oficina y trabaja.
El abuelo conduce despacio.
Su hermano trabaja en casa.
El vecino conduce un camión.`;
const DRIVERS = 12;

export function biasStep() {
  const { curl, task, output, layout } = createStep("The score will show here.");
  const text = spanishArea(11, EXAMPLE);
  const lemmatize = el("input", { type: "checkbox", checked: true, onchange: () => run() });

  function run(options) {
    if (!text.value.trim()) return task.fail(new InputError("Type or paste some texts first."));
    async function measure(calling) {
      const { texts } = await readTexts(pastedFile(text.value), "all", calling);
      const request = { path: "/v1/corpus/bias", json: { texts, lemmatize: lemmatize.checked, top: DRIVERS } };
      curl.show(request);
      return call(request, calling);
    }
    task.perform(measure, (answer) => fill(output, report(answer)), options);
  }

  const inputs = form(
    run,
    field("Texts", text, "One a line, or a corpus as a table or JSON Lines."),
    el("label.check", lemmatize, "Count a word’s forms together"),
    el("div.row", el("button.primary", "Measure"), openTextsButton(text, task, "all", run)),
  );
  return { element: layout(inputs), run };
}

function report({ score, chance_score: chance, female_share: female, words, size }) {
  if (female === null) return el("p.card.empty", "These texts have no word for a woman or a man.");
  announce(score === null ? "There is too little text for a score." : `The score is ${fixed(score)}.`);
  const count = (number) => number.toLocaleString("en");
  const numbers = [
    ["GenBit score", fixed(score)],
    ["By chance", fixed(chance)],
    ["Texts", count(size.texts)],
    ["Words read", count(size.tokens)],
  ];
  const share = Math.round(100 * female);
  return [
    el(
      "section.card.stack",
      { "aria-label": "Score" },
      figures(numbers),
      el(
        "p.hint",
        "0 is even. The score grows with a corpus’s size, so read it against chance: the score with the genders shuffled.",
      ),
      el(
        "div.stack.tight",
        el(
          "div.shares",
          el("span.female", { style: { "flex-grow": female } }),
          el("span.male", { style: { "flex-grow": 1 - female } }),
        ),
        el(
          "div.row.spread.hint",
          el("span", `Female words: ${count(size.female_words)} (${share}%)`),
          el("span", `Male words: ${count(size.male_words)} (${100 - share}%)`),
        ),
      ),
    ),
    words.length > 0 && drivers(words),
  ];
}

function drivers(words) {
  const greatest = Math.abs(words[0].bias) || 1;
  function entry({ word, bias }) {
    const gender = bias < 0 ? "female" : "male";
    const bar = el("span", { class: gender, style: { width: `${(50 * Math.abs(bias)) / greatest}%` } });
    return el(
      "li",
      el("span.text", { lang: "es" }, word),
      el("span.lean", { role: "img", "aria-label": `leans ${gender}` }, bar),
      el("span.number", fixed(Math.abs(bias))),
    );
  }
  const sides = el(
    "li.hint",
    { "aria-hidden": true },
    el("span"),
    el("span.sides", el("span", "← female"), el("span", "male →")),
  );
  return el(
    "section.card.stack.tight",
    el("h2", "Words that drive the score"),
    el("ol.drivers", sides, words.toSorted((a, b) => a.bias - b.bias).map(entry)),
  );
}
