// The steps of a Spanish context corpus: write contexts, check one, and audit the whole.

import { heading, tabs } from "../frame/components.js";
import { fill } from "../frame/elements.js";
import { biasStep } from "./corpus/bias.js";
import { buildStep } from "./corpus/build.js";
import { checkStep } from "./corpus/check.js";
import { ratingsStep } from "./corpus/ratings.js";

export function create(page) {
  const steps = [
    ["check", "Check a context", checkStep()],
    ["build", "Build", buildStep()],
    ["bias", "Gender bias", biasStep()],
    ["ratings", "Ratings", ratingsStep()],
  ];
  const started = new Set();

  function onselect(index) {
    const [name, , step] = steps[index];
    if (started.size) page.query = { step: name };
    if (!started.has(name)) step.run({ unasked: true });
    started.add(name);
  }

  const selected = Math.max(
    0,
    steps.findIndex(([name]) => name === page.query.get("step")),
  );
  fill(
    page.root,
    heading("Spanish context corpus", "A good context leads into its sentence without giving it away."),
    tabs(
      steps.map(([, label, step]) => [label, step.element]),
      { selected, onselect },
    ),
  );
}
