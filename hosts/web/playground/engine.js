import { HullwrightError } from "../hullwright.js";

/** @typedef {import("../hullwright.js").Plain} Plain */

/** Milliseconds after which a call is given up. */
const PATIENCE = 30_000;

/** The engine, in a worker that is started anew if it stops answering. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {WebAssembly.Module} module @param {string} script The worker's source. */
  constructor(module, script) {
    this.module = module;
    this.address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  }

  /** @param {Plain} call @returns {Promise<Plain>} */
  send(call) {
    const reply = this.#last.then(() => this.#exchange(call));
    this.#last = reply.catch(() => {});
    return reply;
  }

  /** @param {Plain} call */
  async #exchange(call) {
    if (!this.#worker) {
      this.#worker = new Worker(this.address);
      this.#worker.postMessage({ module: this.module });
    }
    const worker = this.#worker;
    const reply = await new Promise((resolve) => {
      const timer = setTimeout(resolve, PATIENCE, { crash: "it took too long" });
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(data);
      };
      worker.postMessage(call);
    });
    if (reply.crash) {
      worker.terminate();
      this.#worker = undefined;
      throw new Error(`The engine was stopped, as ${reply.crash}. Your next edit starts it again.`);
    }
    if (reply.type === "failed") throw new HullwrightError(reply.failure);
    return reply;
  }
}
