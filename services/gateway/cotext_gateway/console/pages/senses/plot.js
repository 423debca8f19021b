// The uses as a scatter plot, coloured by sense.

import { el, fill, svg } from "../../frame/elements.js";

const [WIDTH, HEIGHT, MARGIN] = [640, 300, 28];
const MOST_NUMBERED = 40;
const CAPTION = "Each dot is a use, and similar uses lie close together. Click a dot to find it in the concordance.";

/** `senses` have a `title`, a `tone`, a `name` and `uses`. `onpick` gets the use whose dot is clicked. */
export function plot(senses, onpick) {
  const positions = senses.flatMap(({ uses }) => uses.map(({ position }) => position));
  const place = fitting(positions);
  const isNumbered = positions.length <= MOST_NUMBERED && !senses.some(({ uses }) => uses[0]?.file);
  const radius = isNumbered ? 9 : Math.max(2, Math.min(6, 70 / Math.sqrt(positions.length)));
  const caption = el("p.hint", CAPTION);

  const dot = (use, tone) => {
    const excerpt = () => [[...use.before].slice(-45).join(""), el("mark", tone, use.target), [...use.after].slice(0, 45).join("")];
    const attributes = {
      transform: `translate(${place(use.position)})`,
      onclick: () => onpick(use),
      onpointerenter: () => fill(caption, `${use.place}: `, excerpt()),
      onpointerleave: () => fill(caption, CAPTION),
    };
    return svg("g.use-dot", attributes, svg("circle", { r: radius }), isNumbered && svg("text", use.line));
  };
  const clouds = senses.map(({ tone, uses }) => {
    const outline = hull(uses.map(({ position }) => place(position)));
    return outline.length > 0 && svg("path", { ...tone, d: `M${outline.join("L")}Z`, "stroke-width": radius * 2 + 14 });
  });
  const dots = senses.map(({ tone, uses }) => svg("g", tone, uses.map((use) => dot(use, tone))));
  const key = ({ title, tone, name }) => el("span", tone, el("span.dot"), el("strong", title), " ", el("span.muted", name));
  const description = `The uses by sense: ${senses.map(({ title, uses }) => `${title} has ${uses.length}`).join(", ")}.`;
  return el(
    "figure.stack.tight",
    svg("svg.plot", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description }, clouds, dots),
    el("figcaption.stack.tight", el("div.row.key", senses.map(key)), caption),
  );
}

/** Each axis fills the picture's side. */
function fitting(positions) {
  const scales = [WIDTH, HEIGHT].map((size, axis) => {
    const values = positions.map((position) => position[axis]).sort((a, b) => a - b);
    const [least, range] = [values[0], values.at(-1) - values[0]];
    return (value) => (range ? MARGIN + ((value - least) / range) * (size - 2 * MARGIN) : size / 2);
  });
  return (position) => position.map((value, axis) => scales[axis](value));
}

/** The convex hull, as its lower and its upper chain. */
function hull(points) {
  const turnsLeft = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const chain = (ordered) => {
    const kept = [];
    for (const point of ordered) {
      while (kept.length > 1 && !turnsLeft(kept.at(-2), kept.at(-1), point)) kept.pop();
      kept.push(point);
    }
    return kept;
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...chain(sorted), ...chain(sorted.toReversed())];
}
