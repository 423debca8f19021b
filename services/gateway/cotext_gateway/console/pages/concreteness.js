// A text coloured word by word, from abstract to concrete, or a list whose words are rated alone.

import { call } from "../frame/api.js";
import { badge, button, choice, field, figures, form, heading, notice, table } from "../frame/components.js";
import { curlPanel } from "../frame/curl.js";
import { announce, el, fill } from "../frame/elements.js";
import { openButton, saveTableButtons } from "../frame/files.js";
import { CodePoints } from "../frame/offsets.js";
import { InputError, Task } from "../frame/task.js";

const KINDS = [
  ["texts", "Running text"],
  ["words", "A list of words"],
];
const LANGUAGES = [
  ["", "Detect"],
  ["en", "English"],
  ["it", "Italian"],
];
const EXAMPLES = {
  texts: {
    en:
      "The old farmer carried a basket of apples across the muddy field and left it by the kitchen door. " +
      "His daughter works in the field of ethics, where justice and freedom are a matter of theory.",
    it:
      "Il vecchio contadino attraversò il campo con un cesto di mele e lo lasciò davanti alla porta della cucina. " +
      "Sua figlia lavora nel campo dell’etica, dove giustizia e libertà sono una questione di teoria.",
  },
  words: {
    en: "hammer\njustice\nthunder\nice cream\nbank (river)\nflirp\nfreedom",
    it: "martello\ngiustizia\ntuono\nferro da stiro\ncampo (grano)\ntavelo\nlibertà",
  },
};
const LIST_MARK = /^\s*(?:[-*•–—]\s+|•|\(?\d+[.)]\s*(?=\D))/;
const BETWEEN_WORDS = /[,;\t](?![^()]{0,60}\))/;
const LINE_END_HYPHEN = /[-\u2010\u2011\u00ad]\s+/;
const [LOWEST, MIDDLE, HIGHEST] = [1, 4, 7];
const RANKED = 6;

export function create(page) {
  let [kind, language] = ["texts", ""];
  const curl = curlPanel();
  const task = new Task();
  const text = el("textarea.text", { rows: 9, value: EXAMPLES.texts.en, spellcheck: "false" });
  const output = el("div.stack.outcome", el("p.card.empty", "The scores will show here."));
  const kinds = choice("Rate", KINDS, kind, (chosen) => choose(chosen, language));
  const languages = choice("Language", LANGUAGES, language, (chosen) => choose(kind, chosen));

  async function run(options) {
    const [sent, isList] = [text.value, kind === "words"];
    const items = isList ? listed(sent) : [sent];
    if (!sent.trim() || !items.length) {
      fill(output);
      return task.fail(new InputError(`Type or paste ${isList ? "some words" : "a text"} first.`));
    }
    const json = { ...(language && { language }), [kind]: items, ...(isList && { on_error: "item" }) };
    const draw = (answer) => {
      text.lang = answer.language ?? "";
      const shown = { code: answer.language, isDetected: !json.language };
      if (isList) return fill(output, listReport(items, answer.results, shown));
      fill(output, looksListed(sent) && listHint(kinds), report(new CodePoints(sent), answer.results[0], shown));
    };
    const request = { path: `/v1/concreteness/${kind}`, json };
    curl.show(request);
    const isThrough = await task.perform((calling) => call(request, calling).catch(inPlainWords), draw, options);
    // An earlier text's scores would pass for those of the text that was refused.
    if (!isThrough && task.element.querySelector("[role=alert]")) fill(output);
  }

  function choose(chosenKind, chosenLanguage) {
    const example = Object.keys(EXAMPLES[kind]).find((code) => EXAMPLES[kind][code] === text.value);
    [kind, language] = [chosenKind, chosenLanguage];
    if (example) text.value = EXAMPLES[kind][language || example];
    if (text.value.trim()) run();
  }

  const inputs = form(
    run,
    el("div.field", el("span.label", "Rate"), el("div", kinds)),
    field("Text", text),
    el("div.field", el("span.label", "Language"), el("div", languages)),
    el("div.row", el("button.primary", "Rate the words"), openButton(text, task, run)),
  );
  fill(
    page.root,
    heading("Concreteness", "Can you see it or touch it? Each word is rated from 1 to 7, as a text uses it or alone."),
    el("div.columns.wide-right", el("div.stack", el("div.card", inputs), curl.element), el("div.stack", task.element, output)),
  );
  run({ unasked: true });
}

/** The server's remedies for a language are for programmers: they speak of fields. */
function inPlainWords(error) {
  if (error.code === "unknown_language") throw new InputError("The language is unclear. Choose English or Italian.");
  const found = error.code?.endsWith?.("_language") && /the text is in ([^.,]+)/.exec(error.message)?.[1];
  if (!found) throw error;
  const isServed = LANGUAGES.some(([, name]) => name === found);
  throw new InputError(`This is ${found}. ${isServed ? `Choose Detect or ${found}.` : "Only English and Italian are rated."}`);
}

function listed(text) {
  const entries = text.split("\n").flatMap((line) => line.replace(LIST_MARK, "").split(BETWEEN_WORDS));
  return entries.map((entry) => entry.trim()).filter(Boolean);
}

function looksListed(text) {
  const entries = listed(text);
  return entries.length > 2 && entries.filter((entry) => !entry.includes(" ")).length > 0.75 * entries.length;
}

function listHint(kinds) {
  const asList = button("Rate each word alone", () => kinds.querySelectorAll("input")[1].click(), "small");
  return notice("warning", "This looks like a list of words.", el("p", "In a text, a word’s neighbours change its score."), asList);
}

function languageFigure({ code, isDetected }) {
  const name = code ? new Intl.DisplayNames("en", { type: "language" }).of(code) : "None";
  return [isDetected ? "Detected language" : "Language", name];
}

/** The model is not exact to a hundredth, let alone to all the digits of a float. */
function saved(score) {
  return score === null || score === undefined ? "" : Number(score.toFixed(2));
}

function listReport(words, results, language) {
  const rated = results.map((result, index) => ({ ...result, word: words[index] }));
  const isRated = ({ known, score }) => known !== false && typeof score === "number";
  const scores = rated.filter(isRated).map(({ score }) => score);
  const unknown = rated.filter(({ known }) => known === false).length;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  announce(`${scores.length} words rated, and ${unknown} not known.`);
  const reason = ({ error }) => error?.detail.replace(/^words\[\d+\]: /, "") ?? "";
  const row = (each) => [
    el("span.text", { lang: language.code }, each.word),
    isRated(each) ? bar(each.score) : each.error ? el("span.muted", reason(each)) : badge("Not a known word", "warning"),
    isRated(each) ? each.score.toFixed(1) : "",
  ];
  const known = (each) => String(each.known ?? "");
  const rows = () => [
    ["word", "score", "known", "language", "error"],
    ...rated.map((each) => [each.word, saved(each.score), known(each), language.code ?? "", reason(each)]),
  ];
  const summary = figures([
    ["Mean", scores.length ? mean.toFixed(1) : "None"],
    ["Words rated", scores.length.toLocaleString("en")],
    ["Not known", unknown.toLocaleString("en")],
    languageFigure(language),
  ]);
  return el(
    "section.card.stack.listed",
    { "aria-label": "Rated words" },
    el("div.row.spread", summary, saveTableButtons("concreteness", rows)),
    table(["Word", "From abstract to concrete", { label: "Score", number: true }], rated.map(row)),
  );
}

function textRows(points, words, sentences) {
  let at = 0;
  const row = ({ text, start, end, score }) => {
    while (sentences[at].end <= start) at++;
    return [text, start, end, saved(score), points.slice(sentences[at].start, sentences[at].end).replace(/\s+/g, " ")];
  };
  return [["word", "start", "end", "score", "sentence"], ...words.map(row)];
}

function report(points, { mean, words: spans, sentences }, shown) {
  if (mean === null) return el("p.card.empty", "This text has no content words to rate.");
  const language = shown.code;
  const words = spans.map((span) => ({ ...span, text: points.slice(span.start, span.end).replace(LINE_END_HYPHEN, "") }));
  announce(`${words.length} words rated. Their mean is ${mean.toFixed(1)}.`);
  const word = (piece, { score }) => coloured(piece, score);
  const text = el("p.rated.text", { lang: language }, points.marked(words, word));
  const numbers = el("input", { type: "checkbox", onchange: () => text.classList.toggle("numbered", numbers.checked) });
  const ranked = words.toSorted((a, b) => a.score - b.score);
  const summary = figures([
    ["Mean", mean.toFixed(1)],
    ["Words rated", words.length.toLocaleString("en")],
    languageFigure(shown),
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
        saveTableButtons("concreteness", () => textRows(points, words, sentences)),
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

function bar(score) {
  return el("span.bar", el("span", { class: pole(score), style: { width: place(score) } }));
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
      bar(score),
      el("span.number", score.toFixed(1)),
    );
  const list = distinct.size ? el("ol.ranking", [...distinct.values()].map(entry)) : el("p.muted", "None in this text.");
  return el("section.card.stack.tight", el("h2", title), list);
}
