// Files in and out.

import { InputError, call, received, send } from "./api.js";
import { button } from "./components.js";
import { el, fill } from "./elements.js";
import { hasFiles } from "./gestures.js";
import { Task } from "./task.js";

/** A button that opens the file chooser. `onfiles` gets an array. */
export function fileButton({ label, accept, multiple = false, kind, onfiles }) {
  const input = el("input", { type: "file", accept, multiple, hidden: true });
  input.addEventListener("change", () => {
    const files = [...input.files];
    // Or else choosing the same file again, after mending it, would go unnoticed.
    input.value = "";
    if (files.length) onfiles(files);
  });
  return el("span", button(label, () => input.click(), kind), input);
}

/** The same button, in an area that also takes dropped files. */
export function dropZone({ hint, ...options }) {
  const zone = el("div.drop", fileButton(options), el("span.hint", hint));
  takeDrops(zone, (files) => options.onfiles(options.multiple ? files : files.slice(0, 1)));
  return zone;
}

/** Give `onfiles` the files that are dropped on `area`, unless an area inside it takes them. */
export function takeDrops(area, onfiles) {
  area.addEventListener("dragover", (event) => area.classList.toggle("over", hasFiles(event)));
  area.addEventListener("dragleave", () => area.classList.remove("over"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("over");
    if (event.defaultPrevented || !event.dataTransfer.files.length) return;
    event.preventDefault();
    onfiles([...event.dataTransfer.files]);
  });
}

/** The `text` of a text file or a Word document, as the server reads it. There is a `warning` if letters may be wrong. */
export async function readDocument(file, options) {
  const { text, guessed_encoding: guess } = await call({ path: "/v1/text", files: { file } }, options).catch((error) => {
    const isOfFile = error.status === 400 || error.status === 413;
    throw isOfFile ? new InputError(error.message.includes(file.name) ? error.message : `${file.name}: ${error.message}`) : error;
  });
  return { text, warning: guess && `“${file.name}” was read as ${guess}. If its letters are wrong, save it as UTF-8.` };
}

export async function readText(file, options) {
  return (await readDocument(file, options)).text;
}

/** Pasted text, for an endpoint that reads a file. */
export function pastedFile(text) {
  return new File([text], "pasted.txt");
}

/** Save a string or a Blob. */
export function save(name, content, type = "text/plain") {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Save a request's answer under the server's name for it, or else `saveAs`, and resolve to its `name` and `headers`.
 * A plain link could not send the key.
 */
export async function download(request, options) {
  const response = await send(request, options);
  const name = attachmentName(response.headers.get("content-disposition")) ?? request.saveAs;
  save(name, await received(response.blob()));
  return { name, headers: response.headers };
}

function attachmentName(disposition) {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
}

/**
 * Buttons that save a table, whose header and rows `rows()` gives, under a name that starts with `stem`.
 * The server writes the file, so that no text becomes a formula. The element then sends the event "saved".
 */
export function saveTableButtons(stem, rows) {
  const saveAs = (format) => {
    const task = new Task();
    function saveTable() {
      const [columns, ...body] = rows().map((row) => row.map((cell) => (typeof cell === "boolean" ? String(cell) : cell)));
      const request = { path: "/v1/table", query: { format }, json: { columns, rows: body }, saveAs: `${stem}.${format}` };
      task.perform((options) => download(request, options), () => element.dispatchEvent(new Event("saved")));
    }
    return [button(`Save as ${format === "csv" ? "CSV" : format}`, saveTable, "quiet small"), task.element];
  };
  const [[csv, csvTask], [xlsx, xlsxTask]] = ["csv", "xlsx"].map(saveAs);
  const element = el("span.saving", csv, xlsx, csvTask, xlsxTask);
  return element;
}

/** A button that puts a file's text into a textarea. `task` shows why a file cannot be read. */
export function openButton(textarea, task, onopened, accept = ".txt,.md,.docx,text/plain") {
  const note = el("span.hint", { role: "status" });
  const opened = ({ text, warning }) => {
    textarea.value = text;
    fill(note, warning);
    onopened();
  };
  textarea.addEventListener("input", () => fill(note));
  const onfiles = ([file]) => task.perform((options) => readDocument(file, options), opened);
  return el("span", fileButton({ label: "Open a text file", accept, kind: "quiet", onfiles }), note);
}
