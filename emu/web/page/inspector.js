// The inspector's controls and parts. Python decides all that they show.

import { byId, setPressed } from "./dom.js";
import { setUpPart } from "./parts.js";

/** @import {Python} from "./python.js" */

/** @param {Python} python */
export function setUpInspector(python) {
  const history = byId("history", HTMLInputElement);
  // A seek takes a while, so a drag sends only where it has got to when the last one is done.
  let isSeeking = false;

  for (const control of byId("inspector").querySelectorAll("button")) {
    control.onclick = () => python.call("inspection.press", control.dataset.key);
  }
  // The window's function keys work too.
  window.addEventListener("keydown", (event) => {
    if (
      byId("inspector").hidden ||
      !/^F[5-8]$/.test(event.key) ||
      (event.key === "F5" && (event.ctrlKey || event.shiftKey))
    )
      return;
    event.preventDefault();
    python.call("inspection.press", (event.ctrlKey ? "Ctrl-" : event.shiftKey ? "Shift-" : "") + event.key);
  });
  for (const part of document.querySelectorAll("[data-part]")) {
    setUpPart(python, /** @type {HTMLElement} */ (part));
  }

  history.oninput = async () => {
    if (isSeeking) return;
    isSeeking = true;
    for (let sought; sought !== history.valueAsNumber;) {
      await python.call("inspection.seek", (sought = history.valueAsNumber));
    }
    isSeeking = false;
  };

  python.on("switches", ({ inspector }) => {
    byId("inspector").hidden = byId("views").hidden = !inspector;
    document.body.classList.toggle("inspecting", inspector);
  });

  python.on("transport", ({ held, rate, reveal, moment }) => {
    byId("pause").textContent = held ? "Go on" : "Pause";
    byId("slow").textContent = rate ? `${rate}/s` : "Slow";
    byId("reveal").hidden = reveal === null;
    setPressed(byId("reveal"), Boolean(reveal));
    // While the user holds it, snapping to the nearest statement would fight their hand or their arrow keys.
    if (!isSeeking && !(held && document.activeElement === history)) history.valueAsNumber = moment;
  });
}
