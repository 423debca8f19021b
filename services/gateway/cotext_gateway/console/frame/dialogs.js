// Questions that hold the page until they are answered.

import { button, form } from "./components.js";
import { el, uniqueId } from "./elements.js";
import { frameWords, spokenLanguage } from "./messages.js";

/**
 * Resolves to true when the action is taken, and to false on Cancel or Escape. With `onaction`, the dialog stays open,
 * with all that was typed in it, until that resolves to true. `other` is a further button: { label, kind, onaction }.
 */
export function ask({ title, content, action, kind, onaction = () => true, other }) {
  const name = el("h2", { id: uniqueId() }, title);
  const cancel = button(frameWords().cancel, () => dialog.close());
  // Closed meanwhile, the dialog would leave it unknown whether the action was taken.
  async function act(work) {
    if (cancel.disabled) return;
    cancel.disabled = true;
    if (await work()) dialog.close("yes");
    else dialog.querySelector("[role=alert]:not(:empty)")?.scrollIntoView({ block: "nearest" });
    cancel.disabled = false;
  }
  const buttons = el("div.row.actions", el("button.primary", action), cancel, other && button(other.label, () => act(other.onaction), other.kind));
  const dialog = el(
    "dialog",
    { class: kind, "aria-labelledby": name.id, lang: spokenLanguage(), oncancel: (event) => cancel.disabled && event.preventDefault() },
    form(() => act(onaction), name, content, buttons),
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
