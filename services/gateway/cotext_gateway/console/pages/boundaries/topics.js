// Topics as they are typed, one a line. `cotext_boundary.formats.topics` reads the command's in the same way.

// The colons of a link, of "wd:Q42" and of "50:50" separate nothing.
const SEPARATOR = /[,;|\t]|(?<!\bwd):(?!\/\/|(?<=\d:)\d)/i;
const ENTITY = /^(?:\S*wikidata\.org\/\w+\/|wd:)?Q\d+\/?$/i;

/** Each has a `name`, `aliases`, and perhaps `wikidata`. */
export function topicsOf(lines) {
  return lines.split("\n").flatMap((line) => {
    const phrases = line.split(SEPARATOR).map((phrase) => phrase.trim()).filter(Boolean);
    const [name = phrases[0], ...aliases] = phrases.filter((phrase) => !ENTITY.test(phrase));
    return name ? [{ name, aliases, wikidata: phrases.find((phrase) => ENTITY.test(phrase)) }] : [];
  });
}
