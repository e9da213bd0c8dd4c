// Shows the Apple's picture, and gives its text to screen readers.

import { byId, download, fromBase64 } from "./dom.js";

/** @import {Python} from "./python.js" */

const [ACROSS, DOWN] = [560, 192];
const SETTLING_MILLISECONDS = 700; // for which the text must stand still before it is read out

/** @param {Python} python */
export function setUpScreen(python) {
  setUpPicture(python);
  setUpText(python);
}

/** @param {Python} python */
function setUpPicture(python) {
  const canvas = byId("picture", HTMLCanvasElement);
  const small = new OffscreenCanvas(ACROSS, DOWN);
  const image = new ImageData(ACROSS, DOWN);
  const dots = new Uint32Array(image.data.buffer);

  function draw() {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    context.imageSmoothingEnabled = false;
    context.drawImage(small, 0, 0, canvas.width, canvas.height);
  }

  python.on("picture", ({ bands, palette }) => {
    const colours = new Uint32Array(Uint8Array.from(palette.flatMap((rgb) => [...rgb, 255])).buffer);
    for (const [start, band] of bands) {
      const numbers = fromBase64(band);
      for (let index = 0; index < numbers.length; index++) dots[start + index] = colours[numbers[index]];
    }
    small.getContext("2d")?.putImageData(image, 0, 0);
    draw();
  });

  // We enlarge by a whole number and the browser smooths the rest, so that dots are both sharp and even.
  new ResizeObserver(() => {
    const scale = Math.min(Math.max(Math.round((canvas.clientWidth * devicePixelRatio) / ACROSS), 1), 3);
    Object.assign(canvas, { width: scale * ACROSS, height: 2 * scale * DOWN });
    draw();
  }).observe(byId("screen"));

  byId("save-picture").onclick = () =>
    download({ name: "screen.png", data: canvas.toDataURL().split(",")[1] });
}

/** @param {Python} python */
function setUpText(python) {
  /** @type {string[]} */
  let spoken = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  python.on("text", (text) => {
    byId("screen-text").textContent = text;
    clearTimeout(timer);
    timer = setTimeout(() => {
      const rows = text.split("\n");
      byId("screen-news").textContent = rows.filter((row) => !spoken.includes(row)).join("\n");
      spoken = rows;
    }, SETTLING_MILLISECONDS);
  });
}

/** Give the keyboard to the Apple. */
export function focusScreen() {
  byId("screen").focus({ preventScroll: true });
}

/** Give the keyboard to the Apple, and scroll to it if the page is too narrow to have kept it in sight. */
export function showScreen() {
  focusScreen();
  byId("screen").scrollIntoView({ block: "nearest" });
}
