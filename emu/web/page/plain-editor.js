// Stands in for editor.js in a page that was built where CodeMirror could not be installed.

/** @import {Editor, EditorHooks} from "./types.js" */

/**
 * @param {HTMLElement} parent
 * @param {EditorHooks} hooks
 * @returns {Editor}
 */
export function makeEditor(parent, hooks) {
  const area = parent.appendChild(document.createElement("textarea"));
  Object.assign(area, {
    ariaLabel: "The listing",
    spellcheck: false,
    oninput: () => hooks.changed(area.value),
  });
  return {
    setText: (text) => void (area.value = text),
    mark() {}, // the list under the editor shows the findings
    reveal({ row, start, end }) {
      const offset = area.value.split("\n", row).reduce((sum, text) => sum + text.length + 1, 0);
      const { length } = area.value.split("\n")[row] ?? "";
      area.setSelectionRange(offset + Math.min(start, length), offset + Math.min(end, length));
      area.focus();
    },
    focus: () => area.focus(),
  };
}
