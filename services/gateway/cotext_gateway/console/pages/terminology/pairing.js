// Which part of the German translates which part of the Italian. A wrong pair would give false errors, so the
// texts are cut only where both agree.

const LINE = /\S[^\n]*/g;
const PARAGRAPH = /\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*/g;
const SENTENCE_END = /[.!?:;][\p{Pi}\p{Pf}"')\]]*\s*$/u;

/** Pairs { text, source? } of ranges { start, end }, and whether the texts' paragraphs failed to match. */
export function pair(text, source) {
  const whole = (each) => ({ start: 0, end: each.length });
  if (!source.trim()) return { pairs: [{ text: whole(text) }] };
  const [german, italian] = [text, source].map((each) => ranges(each, PARAGRAPH));
  if (german.length === italian.length) {
    return { pairs: german.flatMap((paragraph, index) => byLines(text, paragraph, source, italian[index])) };
  }
  const pairs = byLines(text, whole(text), source, whole(source));
  return { pairs, isUneven: pairs.length === 1 };
}

/** Where both have as many lines, they are cut after each line that ends a sentence in both. */
function byLines(text, textRange, source, sourceRange) {
  const [german, italian] = [ranges(text, LINE, textRange), ranges(source, LINE, sourceRange)];
  if (german.length !== italian.length) return [{ text: textRange, source: sourceRange }];
  const ends = (each, { start, end }) => SENTENCE_END.test(each.slice(start, end).trimEnd().slice(-8));
  const pairs = [];
  let first = 0;
  german.forEach((line, last) => {
    if (last < german.length - 1 && !(ends(text, line) && ends(source, italian[last]))) return;
    const joined = (lines) => ({ start: lines[first].start, end: lines[last].end });
    pairs.push({ text: joined(german), source: joined(italian) });
    first = last + 1;
  });
  return pairs;
}

function ranges(text, pattern, { start, end } = { start: 0, end: text.length }) {
  const matches = [...text.slice(start, end).matchAll(pattern)];
  return matches.map(({ 0: found, index }) => ({ start: start + index, end: start + index + found.length }));
}
