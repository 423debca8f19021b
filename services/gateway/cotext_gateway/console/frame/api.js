// Calls to the gateway. A request is { path, method?, query?, json?, file?, headers?, saveAs? }.

import { askForKey, currentKey, keyWasDeclined } from "./key.js";
import { frameWords } from "./messages.js";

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

export function methodOf({ method, json, file }) {
  return method ?? (json !== undefined || file ? "POST" : "GET");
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

/**
 * The successful response. Where a key is wanted, this asks for it and sends the request again.
 * An `unasked` call is one that no click started: it stops asking once the user has declined.
 */
export async function send(request, { signal, unasked = false } = {}) {
  for (;;) {
    const key = currentKey();
    if (request.file) await requireUnchanged(request.file);
    const response = await received(fetch(urlOf(request), { ...outgoing(request, key), signal }));
    if (response.ok) return response;
    const error = new ApiError(response.status, await response.json().catch(() => ({})));
    signal?.throwIfAborted();
    if (error.status !== 401 && error.status !== 403) throw error;
    if (key !== currentKey()) continue;
    if ((unasked && keyWasDeclined()) || !(await askForKey(whyAKeyIsWanted(error, key)))) throw error;
  }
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
  const headers = { ...request.headers };
  if (key) headers.authorization = `Bearer ${key}`;
  if (request.json !== undefined) headers["content-type"] = "application/json";
  else if (request.file) headers["content-type"] = "application/octet-stream";
  return { method: methodOf(request), headers, body: request.file ?? JSON.stringify(request.json), cache: "no-store" };
}

function whyAKeyIsWanted(error, key) {
  const words = frameWords();
  if (error.status === 403) return words.keyTooWeak;
  return key ? words.keyRefused : words.keyNeeded;
}
