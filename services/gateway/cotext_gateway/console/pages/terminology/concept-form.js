// A concept's terms, domains and definitions as a form. Whatever the form does not show, it keeps.

import { button, field, select } from "../../frame/components.js";
import { el, fill } from "../../frame/elements.js";
import { SYSTEMS, languageName } from "./concept.js";
import { localDomains, storedDomains } from "./domains.js";
import { suggestDomains } from "./toolbar.js";

const NEW = { terms: [], domains: [], definitions: [], notes: [] };

export class ConceptForm {
  #concept = NEW;
  #rows = [];
  #list = el("div.terms");
  #domains = el("input");
  #definition = el("textarea", { rows: 2 });

  /** `added` are terms that are not stored yet. */
  constructor(words, termbaseList, concept, added) {
    this.words = words;
    if (concept) this.rebase(concept);
    const fresh = added.map((term) => this.#add(null, term));
    // A new concept needs both of its terms.
    if (!concept) for (const row of fresh) row.text.required = true;
    (fresh.find(({ text }) => !text.value) ?? this.#rows[0]).text.autofocus = true;
    const legend = ["ST", "AT", "DE", "CH", "INT"].map((system) => `${system} = ${words.systems[system]}`);
    const adder = (label, term) => button(label, () => this.#add(null, term).text.focus(), "small");
    this.element = el(
      "div.stack",
      this.#list,
      el("div.row", adder(words.addItalian, { language: "it" }), adder(words.addGerman, { language: "de", systems: ["ST"] })),
      el("p.hint", `${legend.join(", ")}. `, words.noSystem),
      el("div.columns", field(words.domains, this.#domains, words.domainsHint), field(words.definition, this.#definition)),
      suggestDomains(this.#domains, termbaseList),
      concept && el("p.hint", words.restIsKept),
    );
  }

  get value() {
    const { domains, definitions } = this.#concept;
    const typed = this.#domains.value.split(";").map((domain) => domain.trim()).filter(Boolean);
    const text = this.#definition.value.trim();
    return {
      ...this.#concept,
      terms: this.#rows.filter((row) => !row.isRemoved && row.text.value.trim()).map((row) => row.value),
      domains: isEdited(this.#domains) ? storedDomains(typed, domains, this.words.code) : domains,
      definitions: isEdited(this.#definition) ? [...(text ? [{ ...definitions[0], text }] : []), ...definitions.slice(1)] : definitions,
    };
  }

  /** Stand on the stored `concept`: what was edited here stays, and all else follows it. */
  rebase(concept) {
    const stored = this.#rows.filter((row) => row.stored);
    for (const term of concept.terms) {
      const position = stored.findIndex((row) => row.stored.language === term.language && row.stored.text === term.text);
      if (position < 0) this.#add(term, term);
      else stored.splice(position, 1)[0].rebase(term);
    }
    this.#rows = this.#rows.filter((row) => !stored.includes(row) || row.isEdited);
    this.#draw();
    follow(this.#domains, localDomains(concept.domains, this.words.code).join("; "));
    follow(this.#definition, concept.definitions[0]?.text ?? "");
    this.#concept = concept;
  }

  /** The first term of a language or a legal system is its main one, so a new term comes last among its language. */
  #add(stored, term) {
    const row = new TermRow(this.words, stored, term, () => this.#list.nextSibling.firstChild.focus());
    const last = stored && this.#concept === NEW ? -1 : this.#rows.findLastIndex(({ language }) => language === term.language);
    this.#rows.splice(last < 0 ? this.#rows.length : last + 1, 0, row);
    this.#draw();
    return row;
  }

  #draw() {
    fill(this.#list, this.#rows.map(({ element }) => element));
  }
}

class TermRow {
  isRemoved = false;

  constructor(words, stored, term, onremove) {
    const { language } = term;
    const name = languageName(language, words);
    Object.assign(this, { stored, language, systems: new Map() });
    this.text = el("input", { lang: language, "aria-label": words.termIn(name), spellcheck: "false" });
    this.status = select(Object.entries(words.statuses).map(([code, label]) => (code === "none" ? ["", words.noStatus] : [code, label])), { "aria-label": words.status });
    if (language === "de") for (const system of SYSTEMS) this.systems.set(system, el("input", { type: "checkbox", "aria-label": words.systems[system] }));
    const boxes = [...this.systems].map(([system, box]) => el("label", { title: words.systems[system] }, box, system === "OTHER" ? words.systems.OTHER : system));
    const remove = button("×", () => (onremove(), this.remove()), "quiet small");
    remove.ariaLabel = remove.title = words.removeTerm;
    this.element = el("div.term", { role: "group", "aria-label": term.text || name }, el("span.label", name), this.text, el("span.systems", boxes), this.status, remove);
    this.#show(term);
  }

  get isEdited() {
    return [this.text, this.status, ...this.systems.values()].some(isEdited);
  }

  get value() {
    const status = this.status.value || null;
    const systems = [...this.systems].filter(([, box]) => box.checked).map(([system]) => system);
    return {
      ...this.stored,
      text: this.text.value.trim(),
      language: this.language,
      systems: this.stored && ![...this.systems.values()].some(isEdited) ? this.stored.systems : systems,
      status,
      // The file's own word for the earlier status would bring that back at the next export and import.
      original_status: status === this.stored?.status ? this.stored.original_status : null,
    };
  }

  rebase(term) {
    this.stored = term;
    this.#show(term);
  }

  remove() {
    this.isRemoved = this.element.hidden = this.text.disabled = true;
  }

  #show({ text = "", status, systems = [] }) {
    follow(this.text, text);
    follow(this.status, status ?? "");
    for (const [system, box] of this.systems) follow(box, systems.includes(system));
  }
}

const baselines = new WeakMap();

function propertyOf(control) {
  return control.type === "checkbox" ? "checked" : "value";
}

function isEdited(control) {
  return control[propertyOf(control)] !== (baselines.get(control) ?? "");
}

/** Give a control its stored value, unless it was edited. */
function follow(control, value) {
  const [property, typed] = [propertyOf(control), control[propertyOf(control)]];
  const isKept = baselines.has(control) && isEdited(control);
  // Read back, since a control changes line breaks.
  control[property] = value;
  baselines.set(control, control[property]);
  if (isKept) control[property] = typed;
}
