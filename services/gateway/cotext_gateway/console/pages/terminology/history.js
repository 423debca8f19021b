// A termbase's versions, each with what it changed.

import { badge, button, inPortions } from "../../frame/components.js";
import { el } from "../../frame/elements.js";

const VERSIONS_AT_ONCE = 8;
const UNDOABLE = new Set(["edited", "merged", "undone"]);

export function history(versions, { words, editing }) {
  const row = (each) => {
    const { name, version, created, origin, current, changes } = each;
    const date = new Date(created).toLocaleString(words.locale, { dateStyle: "medium", timeStyle: "short" });
    return el(
      "div.version",
      { role: "group", "aria-label": words.version(version) },
      el("div.grow", el("p", el("strong", words.version(version)), " ", el("time.hint", { datetime: created }, date)), el("p.hint", account(each, words))),
      el(
        "div.row",
        changes && UNDOABLE.has(origin) && button(words.undo, () => editing.undo(name, version), "quiet small"),
        current ? badge(words.inUse, "ok") : button(words.restore, () => editing.restore(name, version), "small"),
      ),
    );
  };
  const list = el("div.stack.tight");
  inPortions(list, versions, row, VERSIONS_AT_ONCE);
  return list;
}

function account({ origin, restored_from: restored, concepts, changes }, words) {
  const cause = words.origins[origin](restored ?? changes?.undoes);
  if (!changes?.previous_version) return `${cause} · ${words.conceptsFound(concepts)}`;
  const { concept_ids: ids, ignored_added: ignored, ignored_removed: flagged, added, updated, removed } = changes;
  const named = ids.length > 0 && ` (${ids.join(", ")}${ids.length < added + updated + removed ? ", …" : ""})`;
  const parts = [
    cause,
    added + updated + removed > 0 && changeCounts(changes, words) + (named || ""),
    ignored.length > 0 && `${words.ignoredTitle}: ${ignored.join(", ")}`,
    flagged.length > 0 && `${words.noLongerIgnored}: ${flagged.join(", ")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** "2 added, 1 removed". */
export function changeCounts(changes, words) {
  const kinds = ["added", "updated", "removed"].filter((kind) => changes[kind]);
  return kinds.map((kind) => words.changeKinds[kind](changes[kind])).join(", ") || words.noChange;
}
