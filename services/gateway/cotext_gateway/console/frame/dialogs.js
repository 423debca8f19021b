// Questions that hold the page until they are answered.

import { button, form } from "./components.js";
import { el, uniqueId } from "./elements.js";
import { frameWords, spokenLanguage } from "./messages.js";

/** Resolves to true when the action is taken, and to false on Cancel or Escape. */
export function ask({ title, content, action }) {
  const name = el("h2", { id: uniqueId() }, title);
  const cancel = button(frameWords().cancel, () => dialog.close());
  const buttons = el("div.row", el("button.primary", action), cancel);
  const dialog = el(
    "dialog",
    { "aria-labelledby": name.id, lang: spokenLanguage() },
    form(() => dialog.close("yes"), name, content, buttons),
  );
  // Where there is nothing to fill in, a stray Enter must not confirm.
  cancel.autofocus = !dialog.querySelector("input, textarea, select");
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
