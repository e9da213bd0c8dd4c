// Runs Python away from the page, so that no program can freeze it. Each message gets one reply, in order.

/** @import {Files} from "./types.js" */
/** @import {PyodideAPI} from "pyodide" */

const FOLDER = "/app";
const NOWHERE = "http://runtime.invalid/";

/** @type {PyodideAPI} */
let pyodide;
/** @type {(request: string) => string} */
let answer;
let queue = Promise.resolve();

/** @param {MessageEvent<string | {files: Files, app?: string}>} event */
onmessage = ({ data }) => {
  queue = queue.then(async () => {
    try {
      if (typeof data === "string") return postMessage(answer(data));
      if (data.app) await start(data.files, data.app);
      else install(data.files);
      postMessage("{}");
    } catch (error) {
      postMessage(new Error(String(error)));
    }
  });
};

/**
 * @param {Files} files
 * @param {string} app The module that has the class App.
 */
async function start(files, app) {
  // Pyodide fetches its own parts. It gets them from the pack, and has no other way to the network.
  self.fetch = async (address) => {
    const file = files.get(String(address).replace(NOWHERE, ""));
    return new Response(file, { status: file ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const [loader, runtime] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(addressOf(files.get(name)))),
  );
  pyodide = await loader.loadPyodide({
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    createPyodideModule: runtime.default,
    env: { PYTHONPATH: FOLDER },
  });
  install(files);
  answer = pyodide.pyimport(app).App().answer;
}

/** Write the files of a pack that are Python's. @param {Files} files */
function install(files) {
  for (const [path, data] of files) {
    if (!path.startsWith(FOLDER)) continue;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, data);
  }
  pyodide.runPython("import sys; sys.path_importer_cache.clear()"); // or it may not see them
}

/**
 * Return a data: address for a script. It is the one kind that loads in a page that was opened from a file.
 * @param {Uint8Array<ArrayBuffer> | undefined} script
 */
function addressOf(script) {
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(script))}`;
}
