// Shows a lesson, with a button for each step, and with its answers shut away.

import { button, byId, element } from "../../../emu/web/page/dom.js";

/** @import {Python} from "../../../emu/web/page/python.js" */
/** @import {Lesson, Parts} from "./types.js" */

/** @param {Python} python */
export function setUpLessons(python) {
  const chooser = byId("lessons", HTMLSelectElement);
  /** @type {Lesson[]} */
  let lessons = [];

  /** @param {Parts} parts */
  const drawn = (parts) =>
    parts.map((part) => (typeof part === "string" ? prose(part) : step(python, part.label, part.step)));
  /** @param {string} summary @param {Parts} parts */
  const shut = (summary, parts) => element("details", {}, element("summary", {}, summary), ...drawn(parts));

  chooser.onchange = () => python.call("learning.choose", chooser.selectedIndex);
  python.on("lessons", (all) => {
    lessons = all;
    chooser.replaceChildren(...lessons.map(({ title }) => new Option(title)));
  });
  python.on("lesson", (number) => {
    const { parts, exercises, notes } = lessons[number];
    chooser.selectedIndex = number;
    byId("lesson").replaceChildren(...drawn(parts));
    if (exercises.length === 0) return;
    const items = exercises.map(({ question, answer }) =>
      element("li", {}, prose(question), shut("Show the answer", answer)),
    );
    byId("lesson").append(
      element("h2", {}, "Exercises"),
      element("ol", {}, ...items),
      shut("For the teacher", notes),
    );
  });
}

/** This is the only HTML that the page takes from Python, and no user's text can reach it. @param {string} innerHTML */
function prose(innerHTML) {
  const block = element("div", { innerHTML });
  for (const wide of block.querySelectorAll("pre, table")) wide.setAttribute("tabindex", "0"); // so that keys scroll it
  return block;
}

/** @param {Python} python @param {string} label @param {number} number */
function step(python, label, number) {
  const printed = element("pre", { hidden: true, tabIndex: 0 });
  const control = button(label, async () => {
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    const text = await python.call("learning.do", number).finally(() => (control.ariaBusy = null));
    Object.assign(printed, { hidden: !text, textContent: text ?? "" });
    control.classList.add("done");
  });
  return element("div", { className: "step" }, control, element("div", { role: "status" }, printed));
}
