// Building elements. Strings become text nodes, so nothing that a user wrote can become markup.

const PROPERTIES = new Set(["checked", "selected", "value"]);
let lastId = 0;

/**
 * el("button.primary.small", { type: "submit", onclick }, "Run"). The attributes may be left out.
 * Children are nodes, strings, numbers or arrays of them; null, undefined and false are dropped.
 */
export function el(selector, ...content) {
  return build((tag) => document.createElement(tag || "div"), selector, content);
}

export function svg(selector, ...content) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, content);
}

/** Replace an element's children. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) fragment.append(child);
  }
  element.replaceChildren(fragment);
  return element;
}

export function uniqueId() {
  return `id-${++lastId}`;
}

/** Have screen readers say something. */
export function announce(message) {
  document.getElementById("announcements").textContent = message;
}

function build(create, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  // Children come first: a select takes its value only once it has its options.
  const element = fill(create(tag), content);
  for (const [name, value] of Object.entries(attributes)) assign(element, name, value);
  if (classes.length) element.classList.add(...classes);
  return element;
}

function assign(element, name, value) {
  if (value == null) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  // The content security policy forbids the style attribute, but not this.
  else if (name === "style") Object.entries(value).forEach((entry) => element.style.setProperty(...entry));
  else if (PROPERTIES.has(name)) element[name] = value;
  else if (name.startsWith("aria-")) element.setAttribute(name, value);
  else if (value !== false) element.setAttribute(name, value === true ? "" : value);
}
