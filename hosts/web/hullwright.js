// Hullwright in WebAssembly, for a browser or Node.

/** @typedef {{ type: string } & Record<string, any>} Plain A call, a reply or an event. */

/**
 * @typedef {object} Library
 * @property {WebAssembly.Memory} memory
 * @property {() => bigint} hullwright_open
 * @property {(length: number) => number} hullwright_scratch
 * @property {(handle: bigint, call: number, reply: number) => number} hullwright_call
 */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** A call that was not carried out. */
export class HullwrightError extends Error {
  /** @param {{ message: string } & Record<string, any>} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** One world with its content, and a planner. Each has a memory of its own, which goes when it does. */
export class Hullwright {
  /** @type {Library | undefined} */
  #library;
  #handle;

  /**
   * Opens one that has no content yet.
   * @param {BufferSource | WebAssembly.Module} wasm The bytes of `hullwright.wasm`, or those compiled.
   */
  static async open(wasm) {
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    return new Hullwright(await WebAssembly.instantiate(module));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#library = /** @type {Library} */ (/** @type {unknown} */ (instance.exports));
    this.#handle = this.#library.hullwright_open();
  }

  /**
   * Sends a command, a query or a call, and gives the reply.
   * @param {Plain} call
   * @returns {Plain}
   * @throws {HullwrightError} If it was not carried out.
   */
  send(call) {
    const [library, bytes] = [this.#library, encoder.encode(`${JSON.stringify(call)}\0`)];
    if (!library) throw new Error("an earlier call ran out of memory or hit a bug, so open another");
    // WebAssembly cannot unwind. If this call traps, the library stays out of use.
    this.#library = undefined;
    const at = library.hullwright_scratch(4 + bytes.length) >>> 0;
    new Uint8Array(library.memory.buffer).set(bytes, at + 4);
    library.hullwright_call(this.#handle, at + 4, at);
    this.#library = library;

    const start = new DataView(library.memory.buffer).getUint32(at, true);
    const text = new Uint8Array(library.memory.buffer, start);
    const reply = JSON.parse(decoder.decode(text.subarray(0, text.indexOf(0))));
    if (reply.type === "failed") throw new HullwrightError(reply.failure);
    return reply;
  }

  /**
   * Sends a command that makes an entity or a ghost, and gives that.
   * @param {Plain} command
   * @returns {number}
   */
  create(command) {
    return this.send(command).outcome.entity;
  }
}
