// A worker that starts Pyodide as it comes, and does nothing else.

const address = new URL("pyodide.mjs", location.href).href;
const { loadPyodide } = await import(address);
await loadPyodide({ indexURL: location.origin, packageBaseUrl: location.origin });
postMessage("ready");
