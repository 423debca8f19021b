// Calls to the gateway. A request is { path, method?, query?, json?, file?, files?, headers?, saveAs? }.
// `file` is the whole body, and `files` maps each field of a form to a file, or to an array of them.

import { askForKey, currentKey, keyWasDeclined, recordAcceptance, recordRefusal } from "./key.js";
import { frameWords, spokenLanguage } from "./messages.js";

/** `status` is 0 where no answer came. `message` is the server's own account, and may be empty. */
export class ApiError extends Error {
  constructor(status, { code, detail } = {}) {
    super(detail ?? "");
    this.status = status;
    this.code = code;
  }
}

/** A fault in what the user entered, found without the server. */
export class InputError extends Error {}

export function methodOf({ method, json, file, files }) {
  return method ?? (json !== undefined || file || files ? "POST" : "GET");
}

/** Relative to the console's own address, so that it also works under a proxy's prefix. */
export function urlOf({ path, query = {} }) {
  const url = new URL(`.${path}`, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "") url.searchParams.set(name, value);
  }
  return url.href;
}

/** The answer's JSON, or null where it has no body. */
export async function call(request, options) {
  const response = await send(request, options);
  return response.status === 204 ? null : received(response.json());
}

/** The answer's JSON as `value`, and the `etag` to send with a change of it. */
export async function callWithETag(request, options) {
  const response = await send(request, options);
  return { value: await received(response.json()), etag: response.headers.get("etag") };
}

/**
 * The successful response. Where a key is wanted, this asks for it and sends the request again.
 * An `unasked` call is one that no click started: it stops asking once the user has declined.
 */
export async function send(request, { signal, unasked = false } = {}) {
  for (;;) {
    const key = currentKey();
    for (const file of request.file ? [request.file] : Object.values(request.files ?? {}).flat()) await requireUnchanged(file);
    const response = await received(fetch(urlOf(request), { ...outgoing(request, key), signal }));
    if (response.ok || response.status === 403) recordAcceptance(key);
    if (response.ok) return response;
    const error = new ApiError(response.status, await response.json().catch(() => ({})));
    signal?.throwIfAborted();
    if (error.status !== 401 && error.status !== 403) throw error;
    if (key !== currentKey()) continue;
    if (error.status === 401) recordRefusal(key);
    const isGiven = !(unasked && keyWasDeclined()) && (await askForKey(whyAKeyIsWanted(error, key)));
    // What the page does by itself goes on with the earlier key. An action that the user gave up does not.
    if (!isGiven && !(unasked && key !== currentKey())) throw error;
  }
}

/** What a call resolves to, or null if the server has no such thing. */
export function unlessAbsent(answer) {
  return answer.catch((error) => (error.status === 404 ? null : Promise.reject(error)));
}

/** A broken connection, as an ApiError. */
export async function received(transfer) {
  try {
    return await transfer;
  } catch (error) {
    throw error.name === "AbortError" ? error : new ApiError(0);
  }
}

/** Browsers refuse to send a file that was saved again after it was chosen, and blame the network. */
async function requireUnchanged(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new InputError(frameWords().fileChanged);
  }
}

function outgoing(request, key) {
  const headers = { "accept-language": spokenLanguage(), ...request.headers };
  if (key) headers.authorization = `Bearer ${key}`;
  if (request.json !== undefined) headers["content-type"] = "application/json";
  else if (request.file) headers["content-type"] = "application/octet-stream";
  return { method: methodOf(request), headers, body: bodyOf(request), cache: "no-store" };
}

/** A [name, file] pair for each of a request's `files`. */
export function formFields(files = {}) {
  return Object.entries(files).flatMap(([name, own]) => [own].flat().map((file) => [name, file]));
}

function bodyOf({ json, file, files }) {
  if (!files) return file ?? JSON.stringify(json);
  const form = new FormData();
  for (const [name, each] of formFields(files)) form.append(name, each);
  return form;
}

function whyAKeyIsWanted(error, key) {
  const words = frameWords();
  if (error.status === 403) return words.keyTooWeak;
  return key ? words.keyRefused : words.keyNeeded;
}
