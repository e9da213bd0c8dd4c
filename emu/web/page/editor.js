// The editor is CodeMirror. Python supplies its colours and its findings.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, keymap, placeholder } from "@codemirror/view";

/** @import {DecorationSet} from "@codemirror/view" */
/** @import {Editor, EditorHooks, Place} from "./types.js" */

const fromPython = Annotation.define();
/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const recolour = StateEffect.define();
const colours = StateField.define({
  create: () => Decoration.none,
  update: (old, { changes, effects }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {HTMLElement} parent
 * @param {EditorHooks} hooks
 * @returns {Editor}
 */
export function makeEditor(parent, hooks) {
  const extensions = [
    history(),
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
    highlightActiveLine(),
    lintGutter(),
    colours,
    placeholder('10 PRINT "HELLO"'),
    EditorView.lineWrapping,
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({
      "aria-label": "The listing",
      autocapitalize: "characters",
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, viewportChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromPython)))
        hooks.changed(String(state.doc));
      if (docChanged || viewportChanged) paint();
    }),
  ];
  const view = new EditorView({ parent, extensions });

  /** Colour the rows that are in sight. */
  async function paint() {
    const { doc } = view.state;
    const [first, last] = [view.viewport.from, view.viewport.to].map((place) => doc.lineAt(place).number);
    const rows = Array.from({ length: last - first + 1 }, (_, offset) => doc.line(first + offset));
    const found = await hooks.colours(rows.map(({ text }) => text));
    if (!found || view.state.doc !== doc) return;
    const marks = rows.flatMap(({ from }, index) =>
      found[index].map(([start, end, ink]) =>
        Decoration.mark({ class: ink }).range(from + start, from + end),
      ),
    );
    view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
  }

  /** @param {Place} place */
  function placeOf({ row, start, end }) {
    const { from, to } = view.state.doc.line(Math.min(row + 1, view.state.doc.lines));
    return { from: Math.min(from + start, to), to: Math.min(from + end, to) };
  }

  return {
    setText(text, afresh) {
      if (afresh) view.setState(EditorState.create({ doc: text, extensions }));
      else
        view.dispatch({
          changes: { from: 0, to: view.state.doc.length, insert: text },
          annotations: fromPython.of(true),
        });
      paint();
    },
    mark(findings) {
      const marks = findings.map((each) => ({
        ...placeOf(each),
        severity: each.severity,
        message: each.message,
      }));
      view.dispatch(setDiagnostics(view.state, marks));
    },
    reveal(place) {
      const { from, to } = placeOf(place);
      const effects = EditorView.scrollIntoView(from, { y: "center" });
      view.dispatch({ selection: { anchor: from, head: to }, effects });
      view.focus();
    },
    focus: () => view.focus(),
  };
}
