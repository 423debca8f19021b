// Which sentences of the two texts were compared.

import { badge, inPortions } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";

const PAIRS_AT_ONCE = 50;

/** `show` takes the `pairs` that `located` gives. They are drawn only while they can be seen. */
export function alignmentPanel(words) {
  const [summary, list] = [el("summary"), el("div.stack.tight")];
  const element = el("details.card.alignment", { hidden: true, ontoggle: draw }, summary, list);
  let latest = [];

  function draw() {
    const side = (lang, text) => (text === null ? el("p", badge(words.noCounterpart, "warning")) : el("p.text", { lang, translate: "no" }, text));
    const row = ({ italian, german }) => el("div.pair", side("it", italian), side("de", german));
    if (element.open) inPortions(list, latest, row, PAIRS_AT_ONCE);
    else fill(list);
  }

  function show(pairs) {
    latest = pairs;
    const unpaired = pairs.filter(({ italian, german }) => italian === null || german === null).length;
    fill(summary, words.compared(pairs.length - unpaired), unpaired > 0 && [" ", badge(words.unpaired(unpaired), "warning")]);
    element.hidden = !pairs.length;
    draw();
  }

  return { element, show };
}
