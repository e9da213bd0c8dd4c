// Small helpers for the page. Text is only ever put into it as text.

/** @import {Base64, Download} from "./types.js" */

/**
 * Return the element with an id, which must be there.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** @param {string} words */
export function faint(words) {
  return element("span", { className: "faint" }, words);
}

/** @param {number} seconds Since 1970. */
export function dated(seconds) {
  return new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {HTMLElement} toggle @param {boolean} pressed */
export function setPressed(toggle, pressed) {
  toggle.setAttribute("aria-pressed", String(pressed));
}

/** Show a warning that stays across the top of the page, or with no words remove it. @param {string} words */
export function warn(words) {
  if (byId("warning").textContent !== words) byId("warning").textContent = words;
}

/** @param {Base64} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/** @param {Blob} blob @returns {Promise<Base64>} */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {Download | undefined} file */
export function download(file) {
  if (!file) return;
  const href = URL.createObjectURL(new Blob([fromBase64(file.data)], { type: "application/octet-stream" }));
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
