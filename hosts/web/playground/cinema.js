// Plays a scenario, and shows its film at any time.
import { HullwrightError } from "../hullwright.js";
import { element, offer, onClick, say } from "./dom.js";

/** Seconds for which the end is shown before it starts again. */
const REST = 2;

export class Cinema {
  choice = element("scenario", HTMLSelectElement);
  #slider = element("time", HTMLInputElement);
  #time = 0;
  #isPaused = false;
  /** @type {{ seconds: number, verdict: string } | undefined} */
  #film;
  #shown = NaN;
  #engine;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    onClick("pause", () => this.#pause(!this.#isPaused));
    this.#slider.addEventListener("input", () => {
      this.#pause(true);
      this.#time = this.#slider.valueAsNumber;
    });
  }

  /** @param {boolean} isPaused */
  #pause(isPaused) {
    this.#isPaused = isPaused;
    say("pause", isPaused ? "Play" : "Pause");
  }

  /**
   * @param {import("./store.js").Files} files
   * @returns {Promise<import("./editor.js").Finding[]>} What is wrong with the scenario.
   */
  async load(files) {
    const paths = Object.keys(files).filter((path) => path.startsWith("Scenarios/"));
    offer(this.choice, [
      ...paths.map((path) => /** @type {[string, string]} */ ([path, path])),
      ["tour", "The built-in tour"],
    ]);
    const path = this.choice.value;
    [this.#film, this.#time, this.#shown] = [undefined, 0, NaN];
    try {
      const played = await this.#engine.send({
        type: "play",
        scenario: path in files ? { path, contents: files[path] } : null,
      });
      this.#film = {
        seconds: played.seconds,
        verdict: `${played.findings.length ? "Failed" : "Passed"}: ${played.name}`,
      };
      this.#slider.max = played.seconds;
      return played.findings;
    } catch (error) {
      if (!(error instanceof HullwrightError)) throw error;
      say("caption", "The scenario cannot be read. The findings say why.");
      return error.failure.findings;
    }
  }

  /** @param {number} elapsed @returns {Promise<ImageData | undefined>} */
  async frame(elapsed) {
    if (!this.#film) return undefined;
    const { seconds: length, verdict } = this.#film;
    if (!this.#isPaused) this.#time = (this.#time + elapsed) % (length + REST);
    const seconds = Math.min(this.#time, length);
    if (seconds === this.#shown) return undefined;
    this.#shown = seconds;
    if (!this.#isPaused) this.#slider.valueAsNumber = seconds;
    const { pixels, caption } = await this.#engine.send({ type: "render_film", seconds });
    say("caption", caption || verdict);
    say("clock", `${seconds.toFixed(1)} / ${length.toFixed(1)} s`);
    return pixels;
  }
}
