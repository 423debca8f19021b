// Whole files: the server reads and checks them, and gives them back corrected.

import { call } from "../../frame/api.js";
import { button, notice } from "../../frame/components.js";
import { curlPanel } from "../../frame/curl.js";
import { announce, el, fill } from "../../frame/elements.js";
import { download } from "../../frame/files.js";
import { InputError, Task } from "../../frame/task.js";
import { isProblem } from "./checking.js";
import { documentFiles } from "./document-files.js";
import { DocumentView } from "./document-view.js";
import { domainField } from "./toolbar.js";

const PATH = "/v1/terminology/documents";
const PAUSE_MS = 600;

export function documents(context) {
  const { words, termbaseList, draft } = context;
  const curl = curlPanel();
  const [checking, saving] = [new Task(curl), new Task()];
  const view = new DocumentView(context);
  const status = el("div", { role: "status" });
  const saved = el("div", { role: "status" });
  const domain = domainField(context, () => {
    forget();
    timer = setTimeout(refresh, PAUSE_MS);
  });
  const slots = documentFiles(context, { onchange: choose, ondrop: drop });
  let timer;
  // The files and the termbase of the answer that is shown or awaited.
  let asked = null;

  function request({ file, source }, output) {
    const query = { termbase: termbaseList.current.name, domain: draft.domain.trim(), output };
    return { path: PATH, query, files: source ? { file, source } : { file } };
  }

  function choose(files) {
    draft.files = files;
    refresh();
  }

  /** One file or two begin a new job. Only the server can tell which of two is the Italian one. */
  function drop([file, source, ...others]) {
    element.focus({ preventScroll: true });
    const waiting = draft.files.file ? null : draft.files.source;
    choose(others.length ? {} : { file, source: source ?? waiting, isUnordered: Boolean(source) });
    if (others.length) checking.fail(new InputError(words.tooManyFiles));
  }

  function forget() {
    clearTimeout(timer);
    asked = null;
    for (const task of [checking, saving]) task.cancel();
    for (const element of [status, saved]) fill(element);
    view.clear();
  }

  function refresh() {
    const { files } = draft;
    domain.input.value = draft.domain;
    slots.show(files);
    const { name, version } = termbaseList.current ?? {};
    const isSameJob = asked?.files === files && asked.name === name && asked.domain === draft.domain;
    if (isSameJob && asked.version === version) return;
    // After an edit of the termbase, the reader keeps their place in the list.
    if (isSameJob) view.suspend();
    else forget();
    fill(saved);
    saving.cancel();
    if (!name) return fill(status, termbaseList.isLoaded && el("p.muted", words.noTermbase));
    if (!files.file) return fill(status, files.source && el("p.muted", words.sourceOnly));
    asked = { files, name, version, domain: draft.domain };
    checking.perform((options) => check(files, options), draw);
  }

  async function check(files, options) {
    const send = (each) => {
      curl.show(request(each));
      return call(request(each), options).then((answer) => ({ answer, files: each }));
    };
    const swapped = { file: files.source, source: files.file };
    fill(status, !view.isShown && el("p.muted", words.checkingFile(files.file.name)));
    try {
      return await send(files).catch((error) => {
        if (!files.isUnordered || error.code !== "wrong_language") throw error;
        return send(swapped).catch((second) => Promise.reject(second.code === error.code ? error : second));
      });
    } finally {
      if (!options.signal.aborted) fill(status);
    }
  }

  function draw({ answer, files }) {
    asked.files = draft.files = files;
    slots.show(files);
    const offer = (label, output, kind) => button(label, () => save(output), kind);
    const offers = [offer(words.saveCorrected, "corrected", "primary"), offer(words.saveHtml, "html"), offer(words.saveXlsx, "xlsx")];
    view.show(answer, el("div.row", offers), saving.element, saved);
    announce(words.problemsFound(answer.findings.filter(isProblem).length));
  }

  function save(output) {
    const sent = { ...request(draft.files, output), saveAs: output === "corrected" ? `corrected-${draft.files.file.name}` : `report.${output}` };
    curl.show(sent);
    fill(saved);
    saving.perform((options) => download(sent, options), (file) => fill(saved, savedNotice(file, output, words)));
  }

  const chooser = el("div.card.stack.workspace", slots.element, el("div.row.spread", domain.element, slots.buttons));
  const below = el("div.stack.below", status, checking.element, view.element, curl.element);
  const element = el("div.assistant.documents", { tabindex: -1, onkeydown: (event) => view.pressed(event) }, chooser, view.inspector.element, below);
  return { title: words.documents, element, refresh, drop };
}

function savedNotice({ name, headers }, output, words) {
  if (output !== "corrected") return notice("ok", words.savedAs(name));
  const [edited, noted, unmarked] = ["x-edited", "x-noted", "x-unmarked"].map((header) => Number(headers.get(header)));
  return notice(unmarked ? "warning" : "ok", words.savedAs(name), el("p", words.corrections(edited, noted)), unmarked > 0 && el("p", words.unmarked(unmarked)));
}
