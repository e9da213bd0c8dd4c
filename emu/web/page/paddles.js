// The two paddles and their buttons follow the pointer over the screen, or their own controls.

import { byId } from "./dom.js";

/** @import {Python} from "./python.js" */

const SHORTEST_PRESS_MILLISECONDS = 140; // a tap is over before a BASIC loop can look

/** @param {Python} python */
export function setUpPaddles(python) {
  const screen = byId("screen");
  const sliders = [0, 1].map((number) => byId(`paddle-${number}`, HTMLInputElement));
  const presses = [0, 0]; // how many things hold each button down
  const send = () =>
    python.call(
      "controls",
      sliders.map((slider) => slider.valueAsNumber),
      presses.map(Boolean),
    );

  /** Hold a button down until an event, and a little longer. @param {number} number @param {string[]} endings */
  function hold(number, ...endings) {
    const held = new AbortController();
    const release = () => {
      held.abort();
      setTimeout(() => {
        presses[number]--;
        send();
      }, SHORTEST_PRESS_MILLISECONDS);
    };
    for (const ending of [...endings, "blur"])
      window.addEventListener(ending, release, { signal: held.signal });
    presses[number]++;
    send();
  }

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const { left, top, width, height } = byId("picture").getBoundingClientRect();
    sliders[0].valueAsNumber = (255 * (clientX - left)) / width;
    sliders[1].valueAsNumber = (255 * (clientY - top)) / height;
    send();
  }

  screen.onpointermove = follow;
  screen.onpointerdown = (event) => {
    follow(event);
    hold(event.button === 0 ? 0 : 1, "pointerup", "pointercancel");
  };
  screen.oncontextmenu = (event) => event.preventDefault();
  sliders.forEach((slider, number) => {
    slider.oninput = send;
    byId(`button-${number}`).onpointerdown = () => hold(number, "pointerup", "pointercancel");
    byId(`button-${number}`).onkeydown = ({ key, repeat }) => {
      if (!repeat && (key === " " || key === "Enter")) hold(number, "keyup");
    };
  });
}
