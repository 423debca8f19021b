// A request as a command for a POSIX shell.

import { formFields, methodOf, urlOf } from "./api.js";
import { copyButton } from "./components.js";
import { el } from "./elements.js";
import { currentKey } from "./key.js";
import { frameWords, spokenLanguage } from "./messages.js";

// JSON leaves these as they are, but a terminal would act on them or hide them.
const UNSEEN = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function curlCommand(request) {
  const method = methodOf(request);
  const parts = [`curl ${method === "GET" ? "" : `-X ${method} `}${quoted(urlOf(request))}`];
  if (currentKey()) parts.push('-H "Authorization: Bearer $COTEXT_API_KEY"');
  if (spokenLanguage() !== "en") parts.push(`-H 'Accept-Language: ${spokenLanguage()}'`);
  for (const [name, value] of Object.entries(request.headers ?? {})) parts.push(`-H ${quoted(`${name}: ${value}`)}`);
  if (request.saveAs) parts.push(`-o ${quoted(`./${request.saveAs}`)}`);
  // Within double quotes, curl takes no comma or semicolon of a file's name for its own syntax.
  for (const [name, file] of formFields(request.files)) parts.push(`-F ${quoted(`${name}=@"./${file.name.replace(/["\\]/g, "\\$&")}"`)}`);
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
    el("div", command, copyButton(() => `${curlCommand(latest)}\n`, () => getSelection().selectAllChildren(command), "small")),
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

function quoted(word) {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function escaped(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
