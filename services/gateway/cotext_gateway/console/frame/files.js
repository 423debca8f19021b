// Files in and out.

import { received, send } from "./api.js";
import { button } from "./components.js";
import { el } from "./elements.js";
import { hasFiles } from "./gestures.js";
import { InputError } from "./task.js";

const BYTE_ORDER_MARKS = new Map([[0xfffe, "utf-16le"], [0xfeff, "utf-16be"], [0xefbb, "utf-8"]]);
const NOT_TEXT = /^%PDF|^\{\\rtf|[\0-\x06]/;
// A spreadsheet set to German or Italian starts a cell at each semicolon, and a Chinese one takes full-width signs.
const FORMULA = /(?:^|;)(?=\s*[=+\-@＝＋－＠]|[\t\r])/g;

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

/** The text of a file as Notepad and Word save it. Any other file is refused, rather than read with wrong letters. */
export async function readText(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(`“${file.name}” cannot be read. It may be a folder, or have been moved.`);
  });
  const text = decoded(new Uint8Array(bytes));
  if (text !== null && !NOT_TEXT.test(text)) return text;
  throw new InputError(`“${file.name}” is not plain text in a known encoding. Save it as UTF-8, or paste its text.`);
}

function decoded(bytes) {
  const marked = BYTE_ORDER_MARKS.get((bytes[0] << 8) | bytes[1]);
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Any bytes pass for Windows-1252, but no Western text is mostly accents.
    const isWestern = !marked && bytes.filter((byte) => byte > 127).length <= bytes.length / 2;
    return isWestern ? new TextDecoder("windows-1252").decode(bytes) : null;
  }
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

/** Save rows as CSV. The byte order mark tells Excel that it is UTF-8, and no text becomes a formula. */
export function saveTable(name, rows) {
  const cell = (value) =>
    typeof value === "number" ? value : `"${value.replace(FORMULA, "$&'").replaceAll('"', '""')}"`;
  save(name, `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`, "text/csv");
}

/** Buttons that save a table, whose header and rows `rows()` gives, under a name that starts with `stem`. */
export function saveTableButtons(stem, rows) {
  return button("Save as CSV", () => saveTable(`${stem}.csv`, rows()), "quiet small");
}

/** A button that puts a text file into a textarea. `task` shows why a file cannot be read. */
export function openButton(textarea, task, onopened, accept = ".txt,.md,text/plain") {
  const opened = (text) => {
    textarea.value = text;
    onopened();
  };
  const onfiles = ([file]) => task.perform(() => readText(file), opened);
  return fileButton({ label: "Open a text file", accept, kind: "quiet", onfiles });
}
