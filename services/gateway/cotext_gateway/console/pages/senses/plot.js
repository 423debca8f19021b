// The uses as dots. Each sense has a place on a ring, and a use lies between the places as its weights say.

import { svg } from "../../frame/elements.js";

const [WIDTH, HEIGHT] = [640, 300];
const LARGEST_STEP = 24;
const ROW_HEIGHT = Math.sqrt(3) / 2;
const MOST_LABELS = 12;

/** `senses` have a `label`, a `tone` and `uses`. `onpick` gets the use whose dot is clicked. */
export function plot(senses, onpick) {
  const places = new Map(senses.map(({ label }, index) => [label, placeOnRing(index, senses.length)]));
  const largest = Math.max(...senses.map(({ uses }) => uses.length));
  // A sense's dots must fit around its place, short of the next sense.
  const room = senses.length < 3 ? 95 : Math.min(50, 220 / senses.length);
  const step = Math.min(LARGEST_STEP, (1.7 * room) / Math.sqrt(largest));
  const seat = seating(step);
  const surestFirst = senses
    .flatMap((sense) => sense.uses.map((use) => ({ use, sense })))
    .sort((a, b) => b.use.weight - a.use.weight);
  const dots = surestFirst.map(({ use, sense }) => {
    const [cx, cy] = seat(weighted(use.weights, places));
    const attributes = { class: sense.tone, cx, cy, r: step * 0.42, "fill-opacity": use.weight, onclick: () => onpick(use) };
    return svg("circle", attributes, svg("title", `Line ${use.id}: ${use.before.slice(-60)}${use.target}${use.after.slice(0, 60)}`));
  });
  const ring = [...places.values()].join(" ");
  const labels = senses.slice(0, MOST_LABELS).map((sense) => label(sense, places.get(sense.label), step));
  const description = senses.map(({ label: name, uses }) => `${name} has ${uses.length}`).join(", ");
  return svg(
    "svg.plot",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `The uses by sense: ${description}.` },
    svg("polygon", { points: ring }),
    dots,
    labels,
  );
}

function placeOnRing(index, count) {
  const reach = count === 1 ? 0 : 1;
  const angle = Math.PI + (2 * Math.PI * index) / count;
  return [WIDTH * (0.5 + 0.29 * reach * Math.cos(angle)), HEIGHT * (0.5 + 0.25 * reach * Math.sin(angle))];
}

function weighted(weights, places) {
  const shares = Object.entries(weights);
  return [0, 1].map((axis) => shares.reduce((sum, [name, weight]) => sum + weight * places.get(name)[axis], 0));
}

/** Gives each point the nearest free seat of a honeycomb, so that no dot hides another. */
function seating(step) {
  const taken = new Set();
  const searches = new Map();
  return ([x, y]) => {
    const row = Math.round(y / (step * ROW_HEIGHT));
    const wanted = [Math.round(x / step - row / 2), row];
    // Most uses want one of a few seats. Going on where the last search ended keeps this linear.
    if (!searches.has(`${wanted}`)) searches.set(`${wanted}`, spiral(wanted));
    let seat;
    do seat = searches.get(`${wanted}`).next().value;
    while (taken.has(`${seat}`));
    taken.add(`${seat}`);
    return [(seat[0] + seat[1] / 2) * step, seat[1] * step * ROW_HEIGHT];
  };
}

function* spiral([column, row]) {
  yield [column, row];
  for (let ring = 1; ; ring++) {
    row--;
    for (const [right, down] of [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]]) {
      for (let count = 0; count < ring; count++) yield [(column += right), (row += down)];
    }
  }
}

function label({ label: name, tone, uses }, [x, y], step) {
  const radius = step * (Math.ceil(Math.sqrt(uses.length / 3)) * ROW_HEIGHT + 0.5);
  const baseline = y > HEIGHT / 2 + 1 ? Math.min(HEIGHT - 4, y + radius + 18) : Math.max(16, y - radius - 8);
  return svg("text", { class: tone, x, y: baseline }, name);
}
