// The API key, and asking for it. The document gets the event "key" when one is entered.

import { button, field } from "./components.js";
import { ask } from "./dialogs.js";
import { el } from "./elements.js";
import { remembered } from "./preferences.js";
import { frameWords } from "./messages.js";

const stored = remembered("key", { tabOnly: true });
const accepted = remembered("accepted-key", { tabOnly: true });
let question = null;
let declined = false;

export const currentKey = stored.get;

/** The server knows this key, though it may not allow everything. */
export function recordAcceptance(key) {
  if (key === stored.get()) accepted.set(key);
}

/** A mistyped key gives way to the one that worked before it. */
export function recordRefusal(key) {
  if (key === accepted.get()) accepted.set(null);
  if (key === stored.get()) stored.set(accepted.get());
}

/** Whether the last question for a key was turned down. */
export function keyWasDeclined() {
  return declined;
}

/** Resolves to whether a key was given. Calls that fail together share one question. */
export function askForKey(reason) {
  question ??= prompt(reason).finally(() => (question = null));
  return question;
}

async function prompt(reason) {
  const words = frameWords();
  const input = el("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    pattern: "\\s*[!-~]+\\s*",
    title: words.keyLetters,
  });
  const forget = () => {
    stored.set(null);
    accepted.set(null);
    input.closest("dialog").close();
  };
  const content = [
    reason && el("p", reason),
    field(words.key, input, words.keyHint),
    currentKey() && el("p", button(words.forgetKey, forget, "danger small")),
  ];
  const given = await ask({ title: words.enterKey, content, action: words.useKey });
  declined = !given;
  if (given) {
    stored.set(input.value.trim());
    document.dispatchEvent(new Event("key"));
  }
  return given;
}
