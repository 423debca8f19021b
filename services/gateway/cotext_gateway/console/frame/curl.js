// A request as a command for a POSIX shell.

import { methodOf, urlOf } from "./api.js";
import { button } from "./components.js";
import { announce, el } from "./elements.js";
import { currentKey } from "./key.js";
import { frameWords } from "./messages.js";

// JSON leaves these as they are, but a terminal would act on them or hide them.
const UNSEEN = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function curlCommand(request) {
  const method = methodOf(request);
  const parts = [`curl ${method === "GET" ? "" : `-X ${method} `}${quoted(urlOf(request))}`];
  if (currentKey()) parts.push('-H "Authorization: Bearer $COTEXT_API_KEY"');
  for (const [name, value] of Object.entries(request.headers ?? {})) parts.push(`-H ${quoted(`${name}: ${value}`)}`);
  if (request.saveAs) parts.push(`-o ${quoted(`./${request.saveAs}`)}`);
  if (request.file) {
    parts.push("-H 'Content-Type: application/octet-stream'", `--data-binary ${quoted(`@./${request.file.name}`)}`);
  } else if (request.json !== undefined) {
    // A quoted here-document expands nothing and has no limit on its size. No line of JSON can end it.
    const body = JSON.stringify(request.json, null, 2).replace(UNSEEN, escaped);
    parts.push("-H 'Content-Type: application/json'", `--data-binary @- <<'JSON'\n${body}\nJSON`);
  }
  return parts.join(" \\\n  ");
}

/** Shows the latest request that it was given. */
export function curlPanel() {
  const words = frameWords();
  const command = el("pre", { tabindex: 0, lang: "en", translate: "no" });
  let latest = null;
  // A long text is checked at every pause in typing, so the command is written only while it can be seen.
  const draw = () => (command.textContent = element.open && latest ? curlCommand(latest) : "");
  const element = el(
    "details.curl",
    { hidden: true, ontoggle: draw },
    el("summary", words.curl),
    el("div", command, copyButton(() => `${curlCommand(latest)}\n`, words)),
  );
  return {
    element,
    show(request) {
      latest = request;
      element.hidden = false;
      draw();
    },
  };
}

function copyButton(text, words) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // There is no clipboard over plain HTTP. Selected, the command is one key press from it.
      return getSelection().selectAllChildren(control.previousSibling);
    }
    control.textContent = words.copied;
    announce(words.copied);
    setTimeout(() => (control.textContent = words.copy), 1500);
  }
  const control = button(words.copy, copy, "small");
  return control;
}

function quoted(word) {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function escaped(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
