// The page's end of the line to Python. It calls the methods of App, and passes on what each frame changes.

import { warn } from "./dom.js";
import { store } from "./storage.js";

/** @import {Bundle, Files, Reply, State} from "./types.js" */

const FRAME_MILLISECONDS = 1000 / 60;

export class Python {
  #bundle;
  #worker;
  /** @type {((reply: string | Error) => void)[]} */
  #waiting = [];
  /** @type {Map<string, ((value: any) => void)[]>} */
  #listeners = new Map();
  /** The rows of each part of the inspector that are in sight. @type {Record<string, [number, number]>} */
  sights = {};

  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.#bundle = bundle;
    // From a file, no other kind of address will start a worker.
    const script = encodeURIComponent(new TextDecoder().decode(bundle.page.get("worker")));
    this.#worker = new Worker(`data:text/javascript,${script}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#worker.onerror = () => this.#waiting.shift()?.(new Error("this browser cannot run its worker"));
  }

  async start() {
    const packs = await Promise.all(["runtime", "python", "data"].map(this.#bundle.load));
    await this.#send({ files: new Map(packs.flatMap((pack) => [...pack])), app: this.#bundle.settings.app });
  }

  /**
   * Call a method such as "key" or "workshop.run". If Python refuses, it says why on the status line,
   * and the result is undefined.
   * @param {string} method
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  async call(method, ...values) {
    const reply = await this.#send(JSON.stringify([method, ...values]));
    if (reply.store) store(reply.store);
    if (!reply.needs) return reply.result;
    const { part, retry } = reply.needs;
    const files = await this.#bundle.load(part).catch(() => undefined);
    if (!files) return this.call("tell", `That needs ${part}, which could not be loaded. Are you offline?`);
    await this.#send({ files });
    this.call("tell", "");
    return this.call(...retry);
  }

  /**
   * Call a function with an item of the state, whenever it changes.
   * @template {keyof State} Item
   * @param {Item} item
   * @param {(value: State[Item]) => void} listener
   */
  on(item, listener) {
    this.#listeners.set(item, [...(this.#listeners.get(item) ?? []), listener]);
  }

  async frame() {
    for (const [item, value] of Object.entries((await this.call("tick", this.sights)) ?? {})) {
      for (const listener of this.#listeners.get(item) ?? []) listener(value);
    }
  }

  /** Ask for frames for ever, one at a time, and at about 60 a second on a display of any speed. */
  async run() {
    for (let due = 0; ;) {
      const repaint = new Promise(requestAnimationFrame);
      if (performance.now() >= due) {
        due = Math.max(due + FRAME_MILLISECONDS, performance.now() - FRAME_MILLISECONDS);
        await this.frame().catch(async (error) => {
          reportError(error);
          await new Promise((resolve) => setTimeout(resolve, 1000));
        });
      }
      await repaint;
    }
  }

  /**
   * @param {string | {files: Files, app?: string}} message
   * @returns {Promise<Reply>}
   */
  async #send(message) {
    this.#worker.postMessage(message);
    /** @type {string | Error} */
    const reply = await new Promise((resolve) => this.#waiting.push(resolve));
    if (typeof reply === "string") return JSON.parse(reply);
    warn(
      `The page has a fault of its own, and not in your program: ${reply.message.trim().split("\n").at(-1)}`,
    );
    throw reply;
  }
}
