// The server's termbases, and the one that is chosen. It sends "change" when either may be different.

import { call } from "../../frame/api.js";
import { field } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { remembered } from "../../frame/preferences.js";
import { Task } from "../../frame/task.js";

const PATH = "/v1/terminology/termbases";
export const STARTER = "starter";
const PAGE_SIZE = 1000;
const DOMAIN_OFFSETS = [0, PAGE_SIZE];
// The shipped termbase names each domain in these languages, in this order.
const SHIPPED_DOMAIN_LANGUAGES = ["en", "de", "it"];

export function termbasePath(name, part) {
  return [PATH, encodeURIComponent(name), part].filter(Boolean).join("/");
}

export class TermbaseList extends EventTarget {
  task = new Task();
  termbases = [];
  deleted = [];
  isLoaded = false;
  #chosen = remembered("termbase");
  #select = el("select", { disabled: true, onchange: () => this.#choose(this.#select.value) });
  #concepts = new Map();
  #language;

  constructor(words) {
    super();
    this.#language = words.code;
    this.picker = field(words.termbase, this.#select);
  }

  /** The chosen termbase's description. There is none before the list has come, or if it is empty. */
  get current() {
    return this.termbases.find(({ name }) => name === this.#select.value);
  }

  /** Fetch the list, and choose `wanted` from it. */
  load(wanted = this.#chosen.get()) {
    const take = ({ termbases, deleted }) => {
      Object.assign(this, { termbases, deleted, isLoaded: true });
      const names = termbases.map(({ name }) => name);
      fill(this.#select, names.map((name) => el("option", { value: name }, name)));
      this.#select.disabled = !names.length;
      this.#choose([wanted, STARTER, ...names].find((name) => names.includes(name)) ?? null);
    };
    return this.task.run({ path: PATH }, take, { unasked: true });
  }

  /** A concept of the termbase `{ name, version }`, or nothing if it has left the termbase since. */
  async concept({ name, version }, id, options) {
    const key = JSON.stringify([name, version, id]);
    if (!this.#concepts.has(key)) {
      // Terms that are spelt like the id rank as high as it does.
      const { concepts } = await call({ path: termbasePath(name, "concepts"), query: { q: id, limit: 50 } }, options);
      this.#concepts.set(key, concepts.map((concept) => this.localised(concept)).find((concept) => concept.id === id));
    }
    return this.#concepts.get(key);
  }

  /** The domains of the first concepts: enough to suggest from. */
  async domains(options) {
    const path = termbasePath(this.current.name, "concepts");
    const pages = await Promise.all(DOMAIN_OFFSETS.map((offset) => call({ path, query: { offset, limit: PAGE_SIZE } }, options)));
    const concepts = pages.flatMap((page) => page.concepts);
    return [...new Set(concepts.flatMap((concept) => this.localised(concept).domains))].sort(new Intl.Collator(this.#language).compare);
  }

  /** A concept of the chosen termbase, without the domain names that are known to be in another language than the page. */
  localised(concept) {
    if (this.current?.origin !== "shipped") return concept;
    const languageAt = (index) => SHIPPED_DOMAIN_LANGUAGES[index % SHIPPED_DOMAIN_LANGUAGES.length];
    return { ...concept, domains: concept.domains.filter((_, index) => languageAt(index) === this.#language) };
  }

  #choose(name) {
    this.#select.value = name;
    this.#chosen.set(name);
    this.dispatchEvent(new Event("change"));
  }
}
