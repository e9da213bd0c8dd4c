// Draws the cards of emu/session/cards.py: a question, or the result of a match with its chart.

import { button, byId, element, faint } from "./dom.js";
import { focusScreen } from "./screen.js";

/** @import {Python} from "./python.js" */
/** @import {Card} from "./types.js" */

const QUIET_MILLISECONDS = 700;

/** @param {Python} python */
export function setUpCards(python) {
  const sheet = byId("card");
  python.on("card", (card) => {
    if (sheet.contains(document.activeElement)) focusScreen();
    sheet.hidden = !card;
    if (!card) return;
    const choices = card.choices.map(({ label, key, detail }, number) => {
      const choice = button(label, () => python.call("choose", number));
      if (key) choice.prepend(element("kbd", {}, key), " ");
      if (detail) choice.append(faint(detail));
      return choice;
    });
    if (card.closable) choices.push(button("Close", () => python.call("key", "\x1b", false)));
    const title = element("h2", { className: card.tone }, card.title);
    sheet.replaceChildren(title, ...cardBody(card), element("div", { className: "choices" }, ...choices));
    sheet.scrollIntoView({ block: "nearest" });
    // A card that cannot be closed came unasked. Any other takes the keys that its choices name.
    if (card.closable) focusScreen();
    else awaitQuiet(choices);
  });
}

/** Let buttons work only once the tapping that was meant for something else has stopped. @param {HTMLButtonElement[]} buttons */
function awaitQuiet(buttons) {
  const waiting = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      waiting.abort();
      for (const each of buttons) each.disabled = false;
    }, QUIET_MILLISECONDS);
  };
  for (const each of buttons) each.disabled = true;
  window.addEventListener("pointerdown", wait, { capture: true, signal: waiting.signal });
  wait();
}

/** @param {Card} card */
function cardBody({ body }) {
  return body.map((item) =>
    "values" in item ? chart(item.values) : element("p", { className: item.tone }, item.words),
  );
}

/**
 * Draw a bar for each value, up from a middle line or down from it.
 * @param {number[]} values
 * @param {number} room How many bars there will be in the end.
 */
export function chart(values, room = values.length) {
  const highest = Math.max(1, ...values);
  const span = highest - Math.min(-1, ...values);
  const bars = values.map((value) => {
    const bar = element("i", { className: value < 0 ? "bad" : "good" });
    bar.style.top = `${(100 * (highest - Math.max(value, 0))) / span}%`;
    bar.style.height = `${(100 * Math.abs(value)) / span}%`;
    bar.style.width = `${100 / room}%`;
    return bar;
  });
  const range = `between ${Math.min(0, ...values)} and ${Math.max(0, ...values)}`;
  const ariaLabel = `A chart of ${values.length} values ${range}, which ends at ${values.at(-1) ?? 0}`;
  const drawing = element("div", { className: "chart", role: "img", ariaLabel }, ...bars);
  drawing.style.setProperty("--zero", `${(100 * highest) / span}%`);
  return drawing;
}
