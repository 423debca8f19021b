// Storing an imported file. The server refuses to touch a termbase other than the one that the user was told about.

import { call } from "../../frame/api.js";
import { notice } from "../../frame/components.js";
import { ask } from "../../frame/dialogs.js";
import { el } from "../../frame/elements.js";
import { changeCounts } from "./history.js";
import { skippedList } from "./report.js";

const MODES = ["merge", "replace"];

/** `request(query)` is the upload. Resolves to its report, or to null if the user withdraws. */
export async function storeFile(request, words, curl, options) {
  const dryRun = (mode) => call(request({ mode, dry_run: true }), options);
  let [mode, headers] = [null, { "If-None-Match": "*" }];
  for (;;) {
    const upload = { ...request({ mode }), headers };
    curl.show(upload);
    try {
      return await call(upload, options);
    } catch (error) {
      if (error.status !== 412) throw error;
    }
    const reports = { merge: await dryRun("merge"), replace: await dryRun("replace") };
    // The earlier of the two: if the termbase changed between them, the question is asked again.
    const version = reports.merge.previous_version;
    headers = version ? { "If-Match": `"${version}"` } : { "If-None-Match": "*" };
    mode = version ? await askForMode(reports, words) : "replace";
    if (!mode) return null;
  }
}

async function askForMode(reports, words) {
  const radios = MODES.map((value) => el("input", { type: "radio", name: "mode", value, checked: value === "merge" }));
  const option = (radio) => {
    const { changes } = reports[radio.value];
    const outcome = `${words.beforeAndAfter(changes.before, changes.after)} (${changeCounts(changes, words)})`;
    return el("label.mode", radio, el("strong", words.modes[radio.value]), el("span", { class: changes.removed ? "loss" : "muted" }, outcome));
  };
  // What both runs report is about the file, and is in the preview already.
  const ofTheFile = new Set(reports.replace.skipped.map((remark) => JSON.stringify(remark)));
  const ofTheMerge = reports.merge.skipped.filter((remark) => !ofTheFile.has(JSON.stringify(remark)));
  const content = [
    el("div.stack.tight", { role: "radiogroup", "aria-label": words.importTitle }, radios.map(option)),
    ofTheMerge.length > 0 && notice("warning", words.ifMerged, skippedList(ofTheMerge)),
    el("p.hint", words.versionsAreKept),
  ];
  const isConfirmed = await ask({ title: words.existsTitle(reports.merge.name), content, action: words.importFile });
  return isConfirmed ? radios.find((radio) => radio.checked).value : null;
}
