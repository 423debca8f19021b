// What a browser would do with a gesture that the user did not mean that way.

/** A double click or a held Enter acts once, though another button has taken the first one's place. */
function ignoreRepeat(event) {
  const isRepeat = event.type === "keydown" ? event.repeat && event.key === "Enter" : event.detail > 1;
  if (!isRepeat || !event.target.closest?.("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function hasFiles(event) {
  return event.dataTransfer.types.includes("Files");
}

export function guardGestures() {
  for (const type of ["mousedown", "click", "keydown"]) addEventListener(type, ignoreRepeat, { capture: true });
  // The browser would open a dropped file in place of the page, or write its path into a draft.
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => hasFiles(event) && event.preventDefault());
}
