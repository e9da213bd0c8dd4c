// Fetches the packs, with a progress bar, and starts the first script. This file is written into the page.

/** @import {Bundle, Files, Settings} from "./types.js" */

(async () => {
  /** @type {Settings} */
  const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
  const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  const words = /** @type {HTMLElement} */ (document.getElementById("progress-words"));
  const needed = ["runtime", "python", "page", "data"];

  /**
   * Fetch a pack, as emu/web/bundle/packs.py makes them, and return its files.
   * @param {string} part
   * @returns {Promise<Files>}
   */
  async function fetchPack(part) {
    return unpack(part, "default")
      .catch(() => unpack(part, "reload")) // the browser may have kept a file that was half uploaded
      .catch(() => Promise.reject(new Error(`the file ${part}.bin is missing or damaged. Try again later`)));
  }

  /** @param {string} part @param {RequestCache} cache @returns {Promise<Files>} */
  async function unpack(part, cache) {
    const response = await fetch(settings.parts[part].url, { cache });
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const counter = new TransformStream({
      transform(chunk, onward) {
        progress.value += chunk.length;
        onward.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
    let end = bytes.indexOf(10) + 1;
    /** @type {[name: string, size: number][]} */
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    return new Map(index.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
  }

  /** Let the scripts import one another by name. @param {Files} page */
  function addImportMap(page) {
    const type = "text/javascript";
    const imports = [...page].map(([name, text]) => [name, URL.createObjectURL(new Blob([text], { type }))]);
    const map = document.createElement("script");
    map.type = "importmap";
    map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
    document.head.append(map);
  }

  try {
    if (!window.DecompressionStream) throw new Error("this browser is too old for it");
    const isOneFile = settings.parts.page.url.startsWith("data:");
    if (location.protocol === "file:" && !isOneFile) {
      throw new Error(
        "this folder needs a web server. For a page that opens from a file, build it as page.html",
      );
    }
    // The last fifth of the bar is for starting Python.
    progress.max = 1.25 * needed.reduce((sum, part) => sum + settings.parts[part].size, 0);
    const loads = new Map(needed.map((part) => [part, fetchPack(part)]));
    const [, , page] = await Promise.all(loads.values());
    words.textContent = "Switching on";
    addImportMap(page);
    /** @type {Bundle} */
    const bundle = { settings, page, load: (part) => loads.get(part) ?? fetchPack(part) };
    await (await import(settings.entry)).default(bundle);
    if (!isOneFile) {
      const parts = new URLSearchParams(Object.values(settings.parts).map(({ url }) => ["part", url]));
      // Without it the page still works offline, until it is reloaded.
      navigator.serviceWorker?.register(`offline.js?${parts}`).catch(() => {});
    }
  } catch (error) {
    progress.hidden = true;
    words.textContent = `The page could not start: ${error instanceof Error ? error.message : error}.`;
  }
})();
