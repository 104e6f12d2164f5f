// The engine has a thread of its own, so that typing never waits for it.
import { Hullwright, HullwrightError } from "../hullwright.js";

/** @type {Promise<Hullwright>} */
let opened;

addEventListener("message", async ({ data }) => {
  if (data.module) {
    opened = Hullwright.open(data.module);
    return;
  }
  try {
    const reply = (await opened).send(data);
    if (reply.pixels) {
      const text = atob(reply.pixels.rgba.base64);
      const bytes = new Uint8ClampedArray(text.length);
      for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
      reply.pixels = new ImageData(bytes, reply.pixels.width);
    }
    postMessage(reply);
  } catch (error) {
    postMessage(
      error instanceof HullwrightError ? { type: "failed", failure: error.failure } : { crash: String(error) },
    );
  }
});
