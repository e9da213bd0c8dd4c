// The browser's storage. What goes into it is decided by emu/web/live/shelf.py.

import { byId, warn } from "./dom.js";

const PREFIX = "applesoft/";
const ADVICE = "so your work will be lost when you leave. Download it to keep it.";
const DENIED = `This browser does not let the page store anything, ${ADVICE}`;
const FULL = `This browser's storage is full, ${ADVICE} To make room, delete something under Your work.`;

/** The writes that have failed, which are tried again with the next. @type {Map<string, string | null>} */
const unsaved = new Map();

let hasAskedToPersist = false;

/** Return all that is stored. */
export function stored() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(ours.map(([key, value]) => [key.slice(PREFIX.length), value]));
  } catch {
    warn(DENIED);
    return {};
  }
}

/** @param {Record<string, string | null>} writes Null removes an entry. */
export function store(writes) {
  const hadFailed = unsaved.size > 0;
  for (const [key, value] of Object.entries(writes)) unsaved.set(key, value);
  const removalsFirst = [...unsaved].sort(([, one], [, other]) => Number(!!one) - Number(!!other));
  for (const [key, value] of removalsFirst) {
    try {
      if (value === null) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, value);
      unsaved.delete(key);
    } catch (error) {
      warn(error instanceof Error && error.name === "QuotaExceededError" ? FULL : DENIED);
    }
  }
  if (hadFailed && unsaved.size === 0) warn("");
  if (Object.keys(writes).some((key) => key.startsWith("file/"))) askToPersist();
}

/** Ask the browser never to clear the storage by itself. Firefox asks the user, so wait until there is work. */
async function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  byId("storage-note").hidden = Boolean(await navigator.storage?.persist?.().catch(() => false));
}

/** @param {(key: string, value: string | null) => void} listener Is told what other tabs store. */
export function watchStorage(listener) {
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), newValue);
  });
  window.addEventListener("beforeunload", (event) => {
    if (unsaved.size > 0) event.preventDefault();
  });
}
