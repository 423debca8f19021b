// The terminology page: a writing assistant, a check of whole documents, and the termbases that both use.

import { choice, heading, tabs } from "../frame/components.js";
import { el, fill } from "../frame/elements.js";
import { takeDrops } from "../frame/files.js";
import { remembered } from "../frame/preferences.js";
import { assistant } from "./terminology/assistant.js";
import { Dismissals } from "./terminology/dismissals.js";
import { documents } from "./terminology/documents.js";
import { Editing } from "./terminology/editing.js";
import { EXAMPLE } from "./terminology/example.js";
import { management } from "./terminology/management.js";
import { search } from "./terminology/search.js";
import { TermbaseList } from "./terminology/termbase-list.js";
import de from "./terminology/words-de.js";
import en from "./terminology/words-en.js";
import it from "./terminology/words-it.js";

const WORDS = { de, it, en };
const VIEWS = [assistant, documents, search, management];
const LANGUAGES = Object.values(WORDS).map(({ code, name }) => [code, el("span", { lang: code }, name)]);

export function create(page) {
  const chosen = remembered("language");
  const wishes = [chosen.get(), ...navigator.languages.map((tag) => tag.split("-")[0]), "en"];
  // What outlasts a change of language, for which the page is built anew.
  const draft = { ...EXAMPLE, domain: "", query: "", tab: 0, isExample: true, dismissals: new Dismissals(), files: {} };
  let ondrop;

  function setLanguage(language) {
    chosen.set(language);
    build(language);
    page.root.querySelector(".page-heading .choice :checked").focus();
  }

  function build(language) {
    const words = WORDS[language];
    page.language = language;
    const termbaseList = new TermbaseList(words);
    const editing = new Editing(words, termbaseList);
    const views = VIEWS.map((view) => view({ words, termbaseList, editing, draft }));
    const refresh = () => termbaseList.isLoaded && views[draft.tab].refresh();
    const onselect = (index) => {
      draft.tab = index;
      refresh();
    };
    const panels = tabs(views.map(({ title, element }) => [title, element]), { selected: draft.tab, onselect });
    termbaseList.addEventListener("change", refresh);
    // A file goes to the view that takes files, and never into a draft.
    ondrop = (files) => {
      if (!views[draft.tab].drop) panels.show(VIEWS.indexOf(documents));
      views[draft.tab].drop(files);
    };
    const tools = el("div.row.fields", termbaseList.picker, choice(words.language, LANGUAGES, language, setLanguage));
    fill(page.root, heading(words.title, words.lead, tools), termbaseList.task.element, panels, editing.element);
    termbaseList.load();
  }

  // The draft is stored nowhere, since it may be confidential. So the browser asks before it is thrown away.
  addEventListener("beforeunload", (event) => draft.text.trim() && draft.text !== EXAMPLE.text && event.preventDefault());
  takeDrops(page.root, (files) => ondrop(files));
  build(wishes.find((language) => Object.hasOwn(WORDS, language)));
}
