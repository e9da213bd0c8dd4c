// Puts the page together, and switches the Apple on.

import { setUpCards } from "./cards.js";
import { button, byId, setPressed, toBase64 } from "./dom.js";
import { setUpEditing } from "./editing.js";
import { setUpInspector } from "./inspector.js";
import { setUpKeys, showKeyboard } from "./keys.js";
import { setUpPaddles } from "./paddles.js";
import { Python } from "./python.js";
import { focusScreen, setUpScreen } from "./screen.js";
import { followAddress, setUpSharing } from "./sharing.js";
import { setUpSound } from "./sound.js";
import { stored, watchStorage } from "./storage.js";
import { setUpWorkshop } from "./workshop.js";

/** @import {Bundle} from "./types.js" */

const FEATURES = [
  setUpTabs,
  setUpSwitches,
  setUpScreen,
  setUpSound,
  setUpKeys,
  setUpPaddles,
  setUpCards,
  setUpInspector,
  setUpEditing,
  setUpWorkshop,
  setUpSharing,
];

/**
 * @param {Bundle} bundle
 * @param {((python: Python) => void)[]} more The features that a site adds.
 */
export default async function main(bundle, more = []) {
  const { settings, page } = bundle;
  const python = new Python(bundle);
  await python.start();
  const file = settings.file ? [settings.file, await toBase64(new Blob([page.get("file") ?? ""]))] : null;
  python.call("start", settings.id, stored(), file, Object.keys(settings.parts));
  for (const setUp of [...FEATURES, ...more]) setUp(python);
  watchStorage((key, value) => python.call("stored_elsewhere", key, value));
  byId("help").onclick = () => {
    byId("notices").textContent = new TextDecoder().decode(page.get("notices"));
    byId("helping", HTMLDialogElement).showModal();
  };
  await followAddress(python);
  await python.frame();
  document.body.classList.remove("loading");
  focusScreen();
  python.run();
}

/** Each panel that has a data-tab gets a button, which shows it and its machine. @param {Python} python */
function setUpTabs(python) {
  const panels = [...byId("side").querySelectorAll("section")].filter((panel) => panel.dataset.tab);
  const tabs = panels.map(({ id, dataset }) =>
    button(dataset.tab ?? "", () => {
      python.call("show", id);
      focusScreen();
    }),
  );
  if (tabs.length > 1) byId("tabs").append(...tabs);
  python.on("tab", (shown) => {
    document.body.dataset.tab = shown;
    panels.forEach((panel, index) => {
      panel.hidden = panel.id !== shown;
      tabs[index].ariaCurrent = panel.hidden ? null : "page";
    });
    showKeyboard(shown === "program" && matchMedia("(pointer: coarse)").matches);
  });
}

/** @param {Python} python */
function setUpSwitches(python) {
  for (const name of ["inspect", "turbo", "colour", "reset"]) {
    byId(name).onclick = () => python.call("flip", name);
  }
  python.on("switches", ({ turbo, inspector, colour }) => {
    setPressed(byId("turbo"), turbo);
    setPressed(byId("inspect"), inspector);
    byId("colour").title = `Now: ${colour}`;
  });
  python.on("message", (message) => (byId("message").textContent = message));
}
