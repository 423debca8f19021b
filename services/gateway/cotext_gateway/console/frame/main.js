// Navigation. A page is built on its first visit and then kept, so that a draft survives a look at another page.

import { notice } from "./components.js";
import { el, fill } from "./elements.js";
import { guardGestures } from "./gestures.js";
import { askForKey } from "./key.js";
import { frameWords, spokenLanguage } from "./messages.js";

// Each page, and the service that it needs.
const SERVICES = { terminology: "terminology", boundaries: "boundary", review: "boundary", concreteness: "concreteness", senses: "wsi", corpus: "corpus", status: null };
const NAMES = Object.keys(SERVICES);
const SERVED = NAMES.filter((name) => !SERVICES[name] || document.body.dataset.services.split(" ").includes(SERVICES[name]));

const main = document.querySelector("main");
const [nav, skip, key] = ["nav", ".skip", "#key"].map((selector) => document.querySelector(selector));
const links = new Map(NAMES.map((name) => [name, el("a", { href: `#/${name}` })]));
const pages = new Map();

/** What `create` in pages/NAME.js is given. It sends the events "show" and "hide". */
class Page extends EventTarget {
  constructor(name) {
    super();
    this.name = name;
    this.root = el("div.page", { id: name, hidden: true });
  }

  get shown() {
    return !this.root.hidden;
  }

  /** The frame and the server speak this language while the page is in view. */
  set language(code) {
    this.root.lang = code;
    labelFrame();
  }

  /** The query in the address, as in #/review?collection=speeches. */
  get query() {
    return new URLSearchParams(addressed().name === this.name ? addressed().query : "");
  }

  set query(values) {
    this.#address(values, "replaceState");
  }

  /** Set the query as a step that Back returns from. Back and Forward then send "show". */
  visit(values) {
    this.#address(values, "pushState");
  }

  #address(values, method) {
    const query = String(new URLSearchParams(values));
    const address = `#/${this.name}${query && "?"}${query}`;
    links.get(this.name).href = address;
    if (this.shown) history[method](null, "", address);
  }

  /** Key presses while this page is in view and no dialog is open. */
  onKey(listener) {
    document.addEventListener("keydown", (event) => {
      if (this.shown && !document.querySelector("dialog[open]")) listener(event);
    });
  }
}

function addressed() {
  const [, name, query] = /^#\/([a-z]+)(?:\?(.*))?$/.exec(location.hash) ?? [];
  return NAMES.includes(name) ? { name, query } : { name: SERVED[0] };
}

function labelFrame() {
  const words = frameWords();
  document.documentElement.lang = spokenLanguage();
  document.title = `${words.titles[addressed().name]} · cotext`;
  for (const [name, link] of links) link.textContent = words.titles[name];
  nav.ariaLabel = words.pages;
  skip.textContent = words.skip;
  key.textContent = words.keyButton;
}

function stylesheet(name) {
  return new Promise((onload, onerror) => {
    document.head.append(el("link", { rel: "stylesheet", href: `console/pages/${name}.css`, onload, onerror }));
  });
}

async function build(page) {
  const loading = Promise.all([import(`../pages/${page.name}.js`), stylesheet(page.name)]);
  const [module] = await loading.catch(() => []);
  if (module) module.create(page);
  else fill(page.root, notice("error", "This page could not be loaded. Check your connection, and reload."));
}

async function navigate() {
  const { name } = addressed();
  for (const [other, link] of links) link.ariaCurrent = other === name ? "page" : null;
  for (const page of pages.values()) {
    if (page.name === name || !page.shown) continue;
    page.root.hidden = true;
    page.dispatchEvent(new Event("hide"));
  }
  const isNew = !pages.has(name);
  if (isNew) pages.set(name, new Page(name));
  const page = pages.get(name);
  page.root.hidden = false;
  if (isNew) main.append(page.root);
  labelFrame();
  if (isNew) await build(page);
  if (page.shown) page.dispatchEvent(new Event("show"));
}

guardGestures();
fill(nav, SERVED.map((name) => links.get(name)));
skip.addEventListener("click", () => main.focus());
key.addEventListener("click", () => askForKey());
addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  navigate();
});
navigate();
