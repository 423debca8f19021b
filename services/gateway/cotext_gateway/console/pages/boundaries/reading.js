// A text as its passages: sentences, and between them the gaps with their rules.

import { badge, inPortions } from "../../frame/components.js";
import { el } from "../../frame/elements.js";
import { linkingWords, percent, ruleChips, ruleTable } from "./rules.js";

const ROWS_AT_ONCE = 150;

/**
 * The rows of a `segments` answer. A row is a sentence, with the gaps `before` and `after` it. Its `extent` also has
 * what is no speech, such as a speaker's label or a list's bullet.
 */
export function segmentRows({ segments, sentences = [], links = [] }) {
  return segments.flatMap(({ first_sentence: first, last_sentence: last, start, end, headings = [] }, number) =>
    sentences.slice(first, last + 1).map((span, place) => ({
      span,
      extent: { start: place ? sentences[first + place - 1].end : start, end: first + place < last ? span.end : end },
      before: links[first + place - 1],
      after: links[first + place],
      title: place === 0 && [`Passage ${number + 1}`, el("span.hint", counted(last - first + 1, "sentence"))],
      headings: place === 0 && headings,
      isCut: place === 0,
    })),
  );
}

/** The rows of a `passages` answer. */
export function passageRows({ passages }) {
  return passages.flatMap(({ topic, mentions, sentences, links = [] }, number) => {
    const isOutside = (place) => sentences[place]?.role === "outside";
    return sentences.map((span, place) => ({
      span,
      extent: span,
      before: links[place - 1],
      after: links[place],
      title: place === 0 && [`Passage ${number + 1}`, badge(topic, "accent")],
      isCut: isOutside(place) || isOutside(place - 1),
      isOutside: isOutside(place),
      mentions,
    }));
  });
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** `highlighted` holds the keys of the rules whose words are marked. */
export function reading(points, rows, highlighted, lang) {
  const container = el("div.reading");
  const draw = (row) =>
    el(
      "div",
      row.before && gap(row.before, row.isCut),
      row.title && el("h3.row", row.title),
      row.headings?.length > 0 && el("p.headings", { lang }, row.headings.join(" › ")),
      el("p.sentence.text", { class: row.isOutside ? "outside" : null, lang }, sentence(points, row, highlighted)),
    );
  inPortions(container, rows, draw, ROWS_AT_ONCE);
  return container;
}

function sentence(points, { span, extent, before, after, mentions = [], isOutside }, highlighted) {
  const words = [before, after].flatMap((link) => (link ? linkingWords(link.rules) : []));
  const spans = [...mentions, ...words.filter(({ rule }) => highlighted.has(rule.key))];
  const mark = (piece, { rule, role, topic }) =>
    rule
      ? el("mark", { class: rule.tone, title: `${rule.name}: ${role}` }, piece)
      : el("strong.mention", { title: `Topic: ${topic}` }, piece);
  const [lead, tail] = [points.slice(extent.start, span.start).trimStart(), points.slice(span.end, extent.end).trimEnd()];
  const aside = (text) => text && el("span.muted", text);
  return [isOutside && el("span.unseen", "Outside the passage: "), aside(lead), points.marked(spans, mark, span), aside(tail)];
}

function gap({ continues, probability, rules }, isCut) {
  const verdict = el(
    "span.verdict",
    { title: "How likely the second sentence is to continue the first, judged by these two alone" },
    `${continues ? "Linked" : "Loose"} ${percent(probability)}`,
  );
  const remark = !continues && !isCut && el("span.hint.bridged", "The wider text holds the passage together here.");
  const details = el("details.gap", { class: isCut ? "cut" : null }, el("summary", verdict, ruleChips(rules), remark));
  details.addEventListener("toggle", () => details.append(ruleTable(rules)), { once: true });
  return details;
}
