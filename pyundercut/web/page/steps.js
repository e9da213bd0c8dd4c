// The buttons that do a lesson's steps, and what came of each.

import { chart } from "../../../emu/web/page/cards.js";
import { button, byId, element, faint } from "../../../emu/web/page/dom.js";
import { focusScreen } from "../../../emu/web/page/screen.js";

/** @import {Python} from "../../../emu/web/page/python.js" */
/** @import {Outcome} from "./types.js" */

const SETTLING_MILLISECONDS = 1000; // in which a step may open the inspector, and so move the text

/** Return a function that makes a step. @param {Python} python */
export function setUpSteps(python) {
  /** @type {Map<number, (outcome: Outcome | undefined) => void>} */
  const shows = new Map();
  /** @type {HTMLElement | undefined} */
  let lastPressed;

  python.on("steps", (outcomes) => shows.forEach((show, number) => show(outcomes[number])));
  // On a phone, the line that says why a step failed may have scrolled away.
  python.on("message", (message) => {
    if (message && !byId("learn").hidden) byId("message").scrollIntoView({ block: "nearest" });
  });
  // A step hands the keyboard to the Apple. Tab then goes on from that step, and not from the screen.
  byId("screen").addEventListener("keydown", ({ key, shiftKey }) => {
    if (key !== "Tab" || shiftKey || byId("learn").hidden) return;
    lastPressed?.focus({ preventScroll: true });
    lastPressed = undefined;
  });

  /** @param {string} label @param {number} number */
  return (label, number) => {
    const control = button(label, async () => {
      lastPressed = control;
      focusScreen();
      control.ariaBusy = "true";
      step.classList.add("latest");
      await python.call("learning.do", number).finally(() => (control.ariaBusy = null));
      setTimeout(() => step.classList.remove("latest"), SETTLING_MILLISECONDS);
    });
    const bar = element("progress", { ariaLabel: "How much is done" });
    const cancel = button("Cancel", () => {
      python.call("learning.cancel");
      control.focus();
    });
    const working = element("span", { className: "buttons", hidden: true }, bar, cancel);
    const result = element("div", { role: "status" });
    const step = element("div", { className: "step" }, control, working, result);
    let shown = "";

    shows.set(number, (outcome) => {
      if (shown === (shown = JSON.stringify(outcome) ?? "")) return;
      working.hidden = outcome?.progress === undefined;
      bar.value = outcome?.progress ?? 0;
      control.classList.toggle("done", Boolean(outcome && working.hidden));
      result.replaceChildren(...drawn(outcome ?? {}));
      if (outcome?.printed) step.scrollIntoView({ block: "nearest" });
    });
    return step;
  };
}

/** @param {Outcome} outcome */
function* drawn({ remark, printed, leads }) {
  if (remark) yield faint(remark);
  if (printed) {
    const text = element("pre", { tabIndex: 0 }, printed);
    text.style.setProperty("--columns", String(Math.max(...printed.split("\n").map((row) => row.length))));
    yield text;
  }
  if (leads?.length) yield* [faint("Your version's average lead, round by round:"), chart(leads)];
}
