// The address bar, and links to share. Python makes and reads the part after the #.

import { byId } from "./dom.js";

/** @import {Python} from "./python.js" */

const LOCAL = " It leads to this computer. To send the work to someone else, download it.";

/** @param {Python} python */
export function setUpSharing(python) {
  const link = byId("link", HTMLInputElement);
  const page = location.href.split("#")[0];
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);

  byId("share").onclick = async () => {
    /** @type {{fragment: string, words: string} | undefined} */
    const shared = await python.call("share");
    if (!shared) return;
    link.value = `${page}#${shared.fragment}`;
    byId("link-words").textContent = shared.words + (isLocal ? LOCAL : "");
    byId("copied").textContent = "";
    byId("sharing", HTMLDialogElement).showModal();
  };

  byId("copy-link").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      byId("copied").textContent = "Copied.";
    } catch {
      byId("copied").textContent = "Press Ctrl-C to copy it.";
    }
  };

  python.on("address", (fragment) =>
    history.replaceState(history.state, "", fragment ? `${page}#${fragment}` : page),
  );
  window.addEventListener("hashchange", () => followAddress(python));
}

/** Open what the address asks for. @param {Python} python */
export function followAddress(python) {
  return python.call("follow", location.hash.slice(1));
}
