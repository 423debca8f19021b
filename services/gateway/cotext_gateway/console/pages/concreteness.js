// A text coloured word by word, from abstract to concrete.

import { choice, field, figures, form, heading } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { announce, el, fill } from "../frame/elements.js";
import { openButton, saveTableButtons } from "../frame/files.js";
import { CodePoints } from "../frame/offsets.js";
import { InputError, Task } from "../frame/task.js";

const LANGUAGES = [
  ["en", "English"],
  ["it", "Italian"],
];
const EXAMPLES = {
  en:
    "The old farmer carried a basket of apples across the muddy field and left it by the kitchen door. " +
    "His daughter works in the field of ethics, where justice and freedom are a matter of theory.",
  it:
    "Il vecchio contadino attraversò il campo con un cesto di mele e lo lasciò davanti alla porta della cucina. " +
    "Sua figlia lavora nel campo dell’etica, dove giustizia e libertà sono una questione di teoria.",
};
const [LOWEST, MIDDLE, HIGHEST] = [1, 4, 7];
const RANKED = 6;

export function create(page) {
  let language = "en";
  const curl = curlPanel();
  const task = new Task(curl);
  const text = el("textarea.text", { rows: 9, value: EXAMPLES.en, lang: language, spellcheck: "false" });
  const output = el("div.stack.outcome", el("p.card.empty", "The coloured text will show here."));

  function run(options) {
    const json = { language, texts: [text.value] };
    if (!text.value.trim()) return task.fail(new InputError("Type or paste a text first."));
    const draw = ({ results: [result] }) => fill(output, report(new CodePoints(json.texts[0]), result, json.language));
    task.run({ path: "/v1/concreteness/texts", json }, draw, options);
  }

  function setLanguage(chosen) {
    if (text.value === EXAMPLES[language]) text.value = EXAMPLES[chosen];
    text.lang = language = chosen;
    if (text.value.trim()) run();
  }

  const inputs = form(
    run,
    field("Text", text),
    el("div.field", el("span.label", "Language"), el("div", choice("Language", LANGUAGES, language, setLanguage))),
    el("div.row", el("button.primary", "Rate the words"), openButton(text, task, run)),
  );
  fill(
    page.root,
    heading("Concreteness", "Can you see it or touch it? Each word is rated as it is used here, from 1 to 7."),
    el("div.columns.wide-right", el("div.stack", el("div.card", inputs), curl.element), el("div.stack", task.element, output)),
  );
  run({ unasked: true });
}

function report(points, { mean, words: spans }, language) {
  if (mean === null) return el("p.card.empty", "This text has no content words to rate.");
  const words = spans.map((span) => ({ ...span, text: points.slice(span.start, span.end) }));
  announce(`${words.length} words rated. Their mean is ${mean.toFixed(1)}.`);
  const word = (piece, { score }) => coloured(piece, score);
  const text = el("p.rated.text", { lang: language }, points.marked(words, word));
  const numbers = el("input", { type: "checkbox", onchange: () => text.classList.toggle("numbered", numbers.checked) });
  const rows = [["word", "start", "end", "score"], ...words.map((each) => [each.text, each.start, each.end, each.score])];
  const ranked = words.toSorted((a, b) => a.score - b.score);
  const summary = figures([
    ["Mean", mean.toFixed(1)],
    ["Words rated", words.length.toLocaleString("en")],
  ]);
  return [
    el(
      "section.card.stack",
      { "aria-label": "Rated text" },
      el("div.row.spread", summary, legend(mean)),
      text,
      el(
        "div.row.spread",
        el("label.check", numbers, "Show the scores"),
        saveTableButtons("concreteness", () => rows),
      ),
    ),
    el(
      "div.columns",
      ranking("Most abstract", ranked.filter(({ score }) => score < MIDDLE), language),
      ranking("Most concrete", ranked.filter(({ score }) => score >= MIDDLE).reverse(), language),
    ),
  ];
}

function coloured(text, score) {
  const style = { "--strength": (Math.abs(score - MIDDLE) / (HIGHEST - MIDDLE)).toFixed(3) };
  const rounded = score.toFixed(1);
  return el("mark", { class: pole(score), style, title: `${rounded} of ${HIGHEST}`, "data-score": rounded }, text);
}

function pole(score) {
  return score < MIDDLE ? "abstract" : "concrete";
}

function place(score) {
  return `${((score - LOWEST) / (HIGHEST - LOWEST)) * 100}%`;
}

function legend(mean) {
  return el(
    "figure.legend",
    { role: "img", "aria-label": "Legend: blue is abstract (1), orange is concrete (7)" },
    el("div.scale", el("span.mean", { style: { left: place(mean) }, title: "The mean" })),
    el("div.row.spread.hint", el("span", `${LOWEST} abstract`), el("span", MIDDLE), el("span", `concrete ${HIGHEST}`)),
  );
}

function ranking(title, words, lang) {
  const distinct = new Map();
  for (const word of words) {
    if (distinct.size < RANKED && !distinct.has(word.text.toLowerCase())) distinct.set(word.text.toLowerCase(), word);
  }
  const entry = ({ text, score }) =>
    el(
      "li",
      el("span.text", { lang }, text),
      el("span.bar", el("span", { class: pole(score), style: { width: place(score) } })),
      el("span.number", score.toFixed(1)),
    );
  const list = distinct.size ? el("ol.ranking", [...distinct.values()].map(entry)) : el("p.muted", "None in this text.");
  return el("section.card.stack.tight", el("h2", title), list);
}
