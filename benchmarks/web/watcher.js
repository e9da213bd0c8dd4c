// Added to a page before it loads. It counts the frames, and can start a second worker on the same bundle.

const APP = `
import json

class App:
    def answer(self, request):
        function, *values = json.loads(request)
        return json.dumps(globals()[function](*values))
`;

const RealWorker = Worker;
/** @type {{address: string | URL, files: Map<string, Uint8Array>} | undefined} */
let started;
/** @type {Worker} */
let probe;

const watcher = {
  frames: 0,
  firstFrameAt: 0,

  /** @param {string} source */
  async startProbe(source) {
    if (!started) throw new Error("the page has not started");
    probe = new RealWorker(started.address, { type: "module" });
    const files = new Map([...started.files, ["/app/probe.py", new TextEncoder().encode(source + APP)]]);
    await watcher.ask({ files, app: "probe" });
  },

  /** @param {unknown} message */
  ask(message) {
    probe.postMessage(message);
    return new Promise((resolve, reject) => {
      probe.onmessage = ({ data }) => (data instanceof Error ? reject(data) : resolve(data));
    });
  },
};

class WatchedWorker extends RealWorker {
  /** @param {string | URL} address @param {WorkerOptions} [options] */
  constructor(address, options) {
    super(address, options);
    this.address = address;
  }

  /** @param {any} message */
  postMessage(message) {
    if (message.app) started = { address: this.address, files: message.files };
    if (typeof message === "string" && message.startsWith('["tick"')) watcher.frames++;
    super.postMessage(message);
  }
}

new MutationObserver((_, observer) => {
  if (!document.getElementById("screen-text")?.textContent) return;
  watcher.firstFrameAt = performance.now();
  observer.disconnect();
}).observe(document, { childList: true, subtree: true });

Object.assign(window, { watcher, Worker: WatchedWorker });
