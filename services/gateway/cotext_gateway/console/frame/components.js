// The controls and blocks that pages have in common.

import { announce, el, fill, uniqueId } from "./elements.js";
import { frameWords } from "./messages.js";

export function heading(title, lead, ...tools) {
  return el("header.page-heading", el("div", el("h1", title), el("p", lead)), tools);
}

/** `kind` is classes such as "primary", "quiet small" or "danger". */
export function button(label, onclick, kind) {
  return el("button", { type: "button", class: kind, onclick }, label);
}

/** A control under its label. */
export function field(label, control, hint) {
  control.id ||= uniqueId();
  const note = hint && el("span.hint", { id: uniqueId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return el("div.field", el("label", { for: control.id }, label), control, note);
}

/** `options` are [value, label] pairs. */
export function select(options, attributes = {}) {
  return el("select", attributes, options.map(([value, label]) => el("option", { value }, label)));
}

/** A few [value, label] options side by side. */
export function choice(label, options, chosen, onchange) {
  const name = uniqueId();
  const radio = (value) => el("input", { type: "radio", name, checked: value === chosen, onchange: () => onchange(value) });
  const labels = options.map(([value, text]) => el("label", radio(value), text));
  return el("div.choice", { role: "radiogroup", "aria-label": label }, labels);
}

/** Submitted by its button, by Enter in a one-line field, and by Ctrl+Enter anywhere. */
export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  };
  const element = el("form.stack", { onsubmit: submit, onkeydown }, children);
  element.addEventListener("invalid", ({ target }) => explainFault(target), { capture: true });
  return element;
}

/** The browser would explain it in its own language, which may not be the page's. */
function explainFault(control) {
  const { valueMissing, patternMismatch, customError } = control.validity;
  const message = valueMissing ? frameWords().required : patternMismatch && control.title;
  if (customError || !message) return;
  control.setCustomValidity(message);
  const heard = new AbortController();
  const withdraw = () => {
    control.setCustomValidity("");
    heard.abort();
  };
  for (const type of ["input", "blur"]) control.addEventListener(type, withdraw, { signal: heard.signal });
}

/** Copies `text()`. There is no clipboard over plain HTTP: there, `select` must select the text. */
export function copyButton(text, select, kind) {
  const words = frameWords();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      select();
      if (!document.execCommand("copy")) return;
      control.focus();
    }
    control.textContent = words.copied;
    announce(words.copied);
    setTimeout(() => (control.textContent = words.copy), 1500);
  }
  const control = button(words.copy, copy, kind);
  return control;
}

/** `panels` are [label, element] pairs. `onselect` gets the position of the panel that is shown. The result has `show(position)`. */
export function tabs(panels, { selected = 0, onselect } = {}) {
  const buttons = panels.map(([label, panel], index) => {
    const tab = el("button", { type: "button", role: "tab", id: uniqueId(), onclick: () => show(index) }, label);
    panel.id ||= uniqueId();
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", tab.id);
    tab.setAttribute("aria-controls", panel.id);
    return tab;
  });
  function show(index) {
    selected = index;
    buttons.forEach((tab, position) => {
      tab.setAttribute("aria-selected", position === index);
      tab.tabIndex = position === index ? 0 : -1;
      panels[position][1].hidden = position !== index;
    });
    onselect?.(index);
  }
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    show((selected + step + buttons.length) % buttons.length);
    buttons[selected].focus();
  }
  show(selected);
  return Object.assign(el("div.stack", el("div", { role: "tablist", onkeydown }, buttons), panels.map(([, panel]) => panel)), { show });
}

/** `tone` is ok, warning, error, accent, neutral, or series-1 to series-6. */
export function badge(label, tone = "neutral") {
  return el("span.badge", { class: tone }, label);
}

export function notice(tone, title, ...detail) {
  return el("div.notice", { class: tone }, el("p", el("strong", title)), detail);
}

/** Large numbers, from [label, value] pairs. */
export function figures(entries) {
  return el("dl.figures", entries.map(([label, value]) => el("div", el("dt", label), el("dd", value))));
}

/** `rows` hold cells' contents. A column is a label, or { label, number: true } to align it right. */
export function table(columns, rows) {
  const kind = (index) => ({ class: columns[index].number ? "number" : null });
  const head = columns.map((column, index) => el("th", { scope: "col", ...kind(index) }, column.label ?? column));
  const body = rows.map((cells) => el("tr", cells.map((cell, index) => el("td", kind(index), cell))));
  return el("div.scroll", el("table", el("thead", el("tr", head)), el("tbody", body)));
}

/** A link to an address that a user gave. Anything but http and https stays plain text. */
export function externalLink(address, label = address) {
  if (!/^https?:\/\//i.test(address)) return el("span", label);
  return el("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, label);
}

/** Fill `container` with the first `size` items, and a button for the next. `reveal(index)` draws up to an item. */
export function inPortions(container, items, draw, size) {
  let drawn = 0;
  const more = button("", () => reveal(drawn), "small more");
  function reveal(index) {
    if (index < drawn) return;
    const end = Math.min(items.length, (Math.floor(index / size) + 1) * size);
    for (; drawn < end; drawn++) more.before(draw(items[drawn], drawn));
    more.textContent = frameWords().more(items.length - drawn);
    more.hidden = drawn === items.length;
  }
  fill(container, more);
  reveal(0);
  return { reveal };
}
