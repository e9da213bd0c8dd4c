// Shows one part of the inspector. Of a long part, only the rows in sight are asked for and made.

import { element } from "./dom.js";

/** @import {Python} from "./python.js" */
/** @import {Cell, Part, Row} from "./types.js" */

const SPARE_ROWS = 4; // above and below those in sight
const HEADING = -1; // in place of a row's number
const REST_MILLISECONDS = 1000; // between two jumps at full speed, or nothing could be read

/** @param {Python} python @param {HTMLElement} box */
export function setUpPart(python, box) {
  const name = box.dataset.part ?? "";
  const scrolls = box.classList.contains("scrolls");
  const heading = element("div", { className: "row heading-row" });
  const list = element("div", { className: "rows" });
  /** The rows that are made, by number. @type {Map<number, HTMLElement>} */
  const made = new Map();
  /** @type {WeakMap<HTMLElement, string>} */
  const contents = new WeakMap();
  const rowHeight = () => parseFloat(getComputedStyle(list).lineHeight);
  let followed = "";
  let choice = 0;
  let restsUntil = 0;
  let isHeld = false;

  /** @param {HTMLElement} row @param {number} number @param {Row} content */
  function fill(row, number, content) {
    if (contents.get(row) === content) return;
    contents.set(row, content);
    /** @type {Cell[]} */
    const cells = JSON.parse(content);
    const focused = [...row.children].indexOf(/** @type {Element} */ (document.activeElement));
    /** @param {number} index @param {boolean} other */
    const click = (index, other) => python.call("inspection.click", name, number, index, other);
    row.replaceChildren(
      ...cells.map((cell, index) => drawCell(cell, scrolls, (other) => click(index, other))),
    );
    if (focused >= 0) {
      const successor = row.children[focused];
      (successor instanceof HTMLButtonElement ? successor : box).focus({ preventScroll: true });
    }
  }

  /** @param {Part} part */
  function show(part) {
    fill(heading, HEADING, part.heading);
    list.style.height = `${part.length}lh`;
    for (const [number, row] of made) {
      if (number >= part.first && number < part.first + part.rows.length) continue;
      if (row.contains(document.activeElement)) box.focus({ preventScroll: true });
      row.remove();
      made.delete(number);
    }
    part.rows.forEach((content, offset) => {
      const number = part.first + offset;
      const row = made.get(number) ?? element("div", { className: "row" });
      if (!made.has(number)) {
        row.style.top = `${number}lh`;
        list.insertBefore(row, list.children[offset] ?? null);
        made.set(number, row);
      }
      fill(row, number, content);
    });
    if (scrolls) follow(part);
  }

  /** Scroll to the rows most worth seeing, when they have changed. @param {Part} part */
  function follow({ focus: [start, stop], choice: latest }) {
    if (latest !== choice) [choice, followed, restsUntil, box.scrollTop] = [latest, "", 0, 0];
    if (followed === `${start} ${stop}` || (!isHeld && performance.now() < restsUntil)) return;
    followed = `${start} ${stop}`;
    const [top, bottom, room] = [
      start * rowHeight(),
      stop * rowHeight(),
      box.clientHeight - heading.offsetHeight,
    ];
    if (start === stop || (top >= box.scrollTop && bottom <= box.scrollTop + room)) return;
    box.scrollTop = top - Math.max(room - (bottom - top), 0) / 3;
    restsUntil = performance.now() + REST_MILLISECONDS;
    measure();
  }

  function measure() {
    const first = Math.max(0, Math.floor(box.scrollTop / rowHeight()) - SPARE_ROWS);
    python.sights[name] = [first, Math.ceil(box.clientHeight / rowHeight()) + 2 * SPARE_ROWS];
  }

  box.append(heading, list);
  python.on(`part ${name}`, show);
  python.on("transport", ({ held, rate }) => (isHeld = held || rate !== null));
  if (scrolls) {
    Object.assign(box, { tabIndex: 0, role: "group", onscroll: measure, onkeydown: moveFocus });
    box.onwheel =
      box.ontouchmove =
      box.onpointermove =
        () => (restsUntil = performance.now() + 3 * REST_MILLISECONDS);
    new ResizeObserver(measure).observe(box);
  }
}

/**
 * @param {Cell} cell
 * @param {boolean} byArrows Whether the arrow keys reach it, and not Tab.
 * @param {(other: boolean) => void} click Is told whether the cell's other action is wanted.
 */
function drawCell(cell, byArrows, click) {
  if ("width" in cell) {
    const meter = element("span", { className: `meter ${cell.ink}` });
    meter.style.cssText = `width: ${cell.width}ch; --start: ${100 * cell.start}%; --end: ${100 * cell.end}%`;
    return meter;
  }
  const spans = cell.spans.map(([text, ink]) => element("span", { className: ink }, text));
  if (!cell.clicks) return element("span", {}, ...spans);
  const control = element("button", { type: "button", tabIndex: byArrows ? -1 : 0 }, ...spans);
  if (cell.spans.some(([, ink]) => ink === "breakpoint" || ink === "pressed")) control.ariaPressed = "true";
  control.onclick = (event) => click(event.shiftKey);
  control.oncontextmenu = (event) => {
    event.preventDefault();
    click(true);
  };
  return control;
}

/** Let the arrow keys go from button to button. At either end they scroll. @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const box = /** @type {HTMLElement} */ (event.currentTarget);
  if (!step) return;
  const buttons = [...box.querySelectorAll("button")];
  const at = buttons.findIndex((each) => each === document.activeElement);
  const isInSight = (/** @type {Element} */ each) =>
    each.getBoundingClientRect().top >= box.getBoundingClientRect().top;
  const next = at < 0 ? buttons.find(isInSight) : buttons[at + step];
  if (!next) return;
  event.preventDefault();
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}
