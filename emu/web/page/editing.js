// Joins the editor to Python: the text goes one way, and findings and replacements come back.

import { button, byId, element, setPressed } from "./dom.js";

/** @import {Python} from "./python.js" */
/** @import {Editor, Port, Report} from "./types.js" */

const PAUSE_MILLISECONDS = 450; // in the typing, after which the program is checked

/** @param {Python} python */
export function setUpEditing(python) {
  /** @type {Promise<Editor> | undefined} */
  let loading;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** The editor is loaded when it is first wanted, since the page may open on something else. */
  const editor = () => (loading ??= load());

  async function load() {
    const { makeEditor } = await import("./editor.js");
    return makeEditor(byId("editor"), {
      colours: (rows) => python.call("workshop.editor.colours", rows),
      changed(text) {
        python.call("workshop.editor.edit", text);
        checkSoon();
      },
    });
  }

  function checkSoon() {
    clearTimeout(timer);
    const mine = (timer = setTimeout(async () => {
      /** @type {Report} */
      const report = await python.call("workshop.editor.check");
      if (timer !== mine) return;
      showReport(report, await editor());
      if (!byId("python").hidden) translate();
    }, PAUSE_MILLISECONDS));
  }

  async function translate() {
    /** @type {Port} */
    const { text, note } = await python.call("workshop.editor.as_python");
    byId("python-text").textContent = text;
    byId("python-note").textContent = note;
    return text;
  }

  byId("as-python").onclick = async () => {
    const isShown = Boolean(byId("python").hidden);
    byId("python").hidden = !isShown;
    setPressed(byId("as-python"), isShown);
    if (!isShown) return;
    const pane = byId("python-text");
    const row = (await translate()).split("\n").findIndex((text) => text.startsWith("def main"));
    pane.scrollTop = row * parseFloat(getComputedStyle(pane).lineHeight); // past the imports
  };

  python.on("document", async ({ text, afresh, row }) => {
    (await editor()).setText(text, afresh);
    if (row !== null) (await editor()).reveal({ row, start: text.length, end: text.length });
    checkSoon();
  });

  for (const [id, action] of Object.entries({ repair: "editor.repair", new: "new" })) {
    byId(id).onclick = async () => {
      await python.call(`workshop.${action}`);
      (await editor()).focus();
    };
  }
}

/** @param {Report} report @param {Editor} editor */
function showReport({ findings, tally, repairs }, editor) {
  editor.mark(findings);
  byId("tally").textContent = tally;
  Object.assign(byId("repair"), { hidden: !repairs, textContent: repairs });
  const items = findings.map((finding) => {
    const item = button(finding.message, () => editor.reveal(finding));
    const place = finding.line === null ? finding.severity : `${finding.severity} in line ${finding.line}`;
    item.prepend(element("b", { className: finding.severity }, `${place}: `));
    return element("li", {}, item);
  });
  byId("findings").replaceChildren(...items);
}
