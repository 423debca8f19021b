// The server's termbases, and the one that is chosen. It sends "change" when either may be different.

import { call, unlessAbsent } from "../../frame/api.js";
import { field } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { remembered } from "../../frame/preferences.js";
import { Task } from "../../frame/task.js";
import { localDomains } from "./domains.js";

const PATH = "/v1/terminology/termbases";
const STARTER = "starter";
const STARTER_NOTICE = "is model-compiled, is not bistro";
const PAGE_SIZE = 1000;
const DOMAIN_OFFSETS = [0, PAGE_SIZE];

export function termbasePath(name, part) {
  return [PATH, encodeURIComponent(name), part].filter(Boolean).join("/");
}

/** The server decodes an id twice, since a path cannot hold "a//b" or "..". */
export function conceptPath(name, id, part) {
  const encoded = encodeURIComponent(encodeURIComponent(id).replaceAll(".", "%2E"));
  return [termbasePath(name, "concepts"), encoded, part].filter(Boolean).join("/");
}

export function nameInput(words) {
  return el("input", { required: true, pattern: "[A-Za-z0-9][A-Za-z0-9._\\-]{0,63}", title: words.nameRule });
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

  /** Whether the chosen termbase is the shipped one, or was made from it by editing or copying. */
  get isStarter() {
    return this.current?.description.includes(STARTER_NOTICE) ?? false;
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
      this.#concepts.set(key, await unlessAbsent(call({ path: conceptPath(name, id) }, options)));
    }
    return this.#concepts.get(key);
  }

  /** The domains of the first concepts: enough to suggest from. */
  async domains(options) {
    const path = termbasePath(this.current.name, "concepts");
    const pages = await Promise.all(DOMAIN_OFFSETS.map((offset) => call({ path, query: { offset, limit: PAGE_SIZE } }, options)));
    const concepts = pages.flatMap((page) => page.concepts);
    return [...new Set(concepts.flatMap((concept) => localDomains(concept.domains, this.#language)))].sort(new Intl.Collator(this.#language).compare);
  }

  #choose(name) {
    this.#select.value = name;
    this.#chosen.set(name);
    this.dispatchEvent(new Event("change"));
  }
}
