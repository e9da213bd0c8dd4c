// Sends keys to the Apple, from a real keyboard or from the one on the screen.

import { button, byId, element, setPressed } from "./dom.js";
import { focusScreen } from "./screen.js";

/** @import {Python} from "./python.js" */

/** @type {Record<string, string>} */
const NAMED = { Enter: "\r", Escape: "\x1b", Backspace: "\b", Delete: "\b" };
/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const BROWSERS_OWN = "FLNOPQRTVW"; // with Ctrl: find, reload, paste and the like

const ROWS = ["1234567890", "QWERTYUIOP", 'ASDFGHJKL"', "ZXCVBNM,.:"];
const SHIFTED_ROWS = ["1234567890", "+-*/^=<>()", "$%;?!#&'@\"", "[]\\_=;-,.:"];
/** @type {[label: string, key: string, name: string][]} */
const SPECIAL_KEYS = [
  ["Esc", "\x1b", "Escape"],
  ["Space", " ", "Space"],
  ["←", "left", "Rub out"],
  ["→", "right", "Right arrow"],
  ["Return", "\r", "Return"],
];

/** @param {Python} python */
export function setUpKeys(python) {
  window.addEventListener("keydown", (event) => {
    const key = appleKey(event);
    if (!key) return;
    event.preventDefault();
    python.call("key", key, event.repeat);
  });
  window.addEventListener("paste", (event) => {
    if (!takesText(event.target)) python.call("paste", event.clipboardData?.getData("text") ?? "");
  });
  // After a click on a control of the Apple's, Return must go to the Apple and not press that control again.
  window.addEventListener("click", ({ target, detail: clicks }) => {
    if (clicks > 0 && target instanceof Element && target.closest("[data-works-the-apple] button"))
      focusScreen();
  });
  setUpKeysOnScreen((key) => python.call("key", key, false));
}

/** @param {boolean} shown */
export function showKeyboard(shown) {
  byId("keyboard").hidden = !shown;
  setPressed(byId("show-keyboard"), shown);
}

/**
 * Return what a key types on the Apple. Wherever the focus is, it gets the keys that nothing else would use.
 * @param {KeyboardEvent} event
 */
function appleKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isOurs = target === byId("screen") || target === document.body;
  const withAltGr = event.ctrlKey && event.altKey; // as Windows reports it
  if (event.defaultPrevented || event.metaKey || takesText(target)) return undefined;
  if (event.ctrlKey && !withAltGr) {
    // On a layout with other letters, go by where the key is.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : /^Key(.)$/.exec(event.code)?.[1];
    const isCopying = letter === "C" && target === document.body && String(getSelection()) !== "";
    if (!isOurs || !letter || event.shiftKey || isCopying || BROWSERS_OWN.includes(letter)) return undefined;
    return control(letter);
  }
  if (event.key in ARROWS) return target === byId("screen") && !event.altKey ? ARROWS[event.key] : undefined;
  if (event.key === " ") return isOurs ? " " : undefined;
  if (event.key === "Enter" && target.matches("a, button, summary, select, input")) return undefined;
  if (event.altKey && !withAltGr && /^\w$/.test(event.key)) return undefined; // a shortcut of the browser's
  return NAMED[event.key] ?? (event.key.length === 1 ? event.key : undefined);
}

/** @param {EventTarget | null} target */
function takesText(target) {
  const fields =
    "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable], dialog";
  return target instanceof Element && target.closest(fields) !== null;
}

/** @param {string} letter */
function control(letter) {
  return String.fromCharCode(letter.charCodeAt(0) % 32);
}

/** @param {(key: string) => void} press */
function setUpKeysOnScreen(press) {
  const held = { Signs: false, Ctrl: false };
  const toggles = /** @type {const} */ (["Signs", "Ctrl"]).map((name) =>
    button(name, () => {
      held[name] = !held[name];
      relabel();
    }),
  );
  const keys = [...ROWS.join("")].map(() => button("", () => {}));
  for (const key of keys) {
    key.onclick = () => {
      press(held.Ctrl ? control(key.textContent) : key.textContent);
      held.Ctrl = held.Signs = false;
      relabel();
    };
  }
  const specials = SPECIAL_KEYS.map(([label, key, ariaLabel]) =>
    button(label, () => press(key), { ariaLabel }),
  );

  function relabel() {
    const labels = (held.Signs ? SHIFTED_ROWS : ROWS).join("");
    keys.forEach((key, index) => (key.textContent = labels[index]));
    Object.values(held).forEach((isHeld, index) => setPressed(toggles[index], isHeld));
  }

  relabel();
  byId("keyboard").append(...keys, element("div", { className: "buttons" }, ...toggles, ...specials));
  byId("keyboard").onmousedown = (event) => event.preventDefault(); // so that the focus stays where it is
  byId("show-keyboard").onclick = () => showKeyboard(Boolean(byId("keyboard").hidden));
}
