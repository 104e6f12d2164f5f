// A floor on which a click has a deckhand build something, or take it apart.
import { HullwrightError } from "../hullwright.js";
import { element, offer, say } from "./dom.js";

const [WIDTH, HEIGHT, TEXELS, TICK_RATE] = [11, 7, 32, 20];
const ALL = { from: [0, 0], to: [WIDTH - 1, HEIGHT - 1] };
const TOOLS = ["Wrench", "Screwdriver", "Crowbar", "Cutter", "Welder"];
const HINT = "Click a tile to have it built there. Click what stands to have it taken apart.";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Yard {
  choice = element("recipe", HTMLSelectElement);
  isOpen = false;
  #canvas = element("canvas", HTMLCanvasElement);
  #deckhand = 0;
  #lead = 0;
  /** @type {[number, number]} */
  #cursor = [5, 3];
  #news = HINT;
  #engine;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#canvas.addEventListener("pointermove", (event) => this.#point(event));
    this.#canvas.addEventListener("click", (event) => this.#point(event) && this.#click());
    this.#canvas.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!this.isOpen || !(step || event.key === "Enter")) return;
      event.preventDefault();
      if (step) this.#aim(this.#cursor[0] + step[0], this.#cursor[1] + step[1]);
      else this.#click();
    });
  }

  /** @param {Set<string>} builtIn The recipes to list last. */
  async load(builtIn) {
    /** @type {{ recipe: string, name: string, is_structure: boolean }[]} */
    const recipes = (await this.#engine.send({ type: "get_recipes" })).recipes;
    recipes.sort((a, b) => Number(builtIn.has(a.recipe)) - Number(builtIn.has(b.recipe)));
    offer(
      this.choice,
      recipes.filter((it) => it.is_structure).map((it) => [it.recipe, it.name]),
    );
    if (this.isOpen) return;
    await this.#engine.send({ type: "start" });
    await this.#engine.send({ type: "set_floor", ...ALL, floor: "Plating" });
    for (const [n, prototype] of TOOLS.entries())
      await this.#engine.send({ type: "spawn", prototype, place: [0, n + 2] });
    this.#deckhand = (
      await this.#engine.send({ type: "spawn_actor", prototype: "Deckhand", at: [2, 3] })
    ).outcome.entity;
    [this.isOpen, this.#news] = [true, HINT];
  }

  /** @param {number} elapsed @returns {Promise<ImageData>} */
  async frame(elapsed) {
    const due = (this.#lead + elapsed) * TICK_RATE;
    this.#lead = (due % 1) / TICK_RATE;
    /** @type {import("../hullwright.js").Plain[]} */
    const events = (await this.#engine.send({ type: "step", ticks: Math.floor(due) })).events;
    if (events.some((event) => event.type === "job_ended" && event.is_done)) this.#news = `Done. ${HINT}`;
    const [job] = (await this.#engine.send({ type: "get_jobs" })).jobs;
    say("caption", job ? `To ${job.description}${job.stall ? `: ${job.stall}` : "…"}` : this.#news);
    return (await this.#engine.send({ type: "render", viewport: ALL, lead: this.#lead })).pixels;
  }

  /** @param {CanvasRenderingContext2D} context */
  drawCursor(context) {
    context.strokeStyle = "#8fe3ff";
    context.strokeRect(
      this.#cursor[0] * TEXELS + 0.5,
      (HEIGHT - 1 - this.#cursor[1]) * TEXELS + 0.5,
      TEXELS - 1,
      TEXELS - 1,
    );
  }

  /** @param {MouseEvent} event */
  #point({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.#canvas;
    const side = Math.min(clientWidth / WIDTH, clientHeight / HEIGHT);
    const [x, y] = [(offsetX - clientWidth / 2) / side + WIDTH / 2, HEIGHT / 2 - (offsetY - clientHeight / 2) / side];
    return this.isOpen && this.#aim(Math.floor(x), Math.floor(y));
  }

  /** @param {number} x @param {number} y */
  #aim(x, y) {
    const isInside = x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
    if (isInside) this.#cursor = [x, y];
    return isInside;
  }

  async #click() {
    const [engine, at, recipe, user] = [this.#engine, this.#cursor, this.choice.value, this.#deckhand];
    try {
      for (const entity of (await engine.send({ type: "get_entities_on", tile: at })).entities) {
        const { view } = (await engine.send({ type: "get_entity", entity })).info;
        if (view.ghost) return await engine.send({ type: "delete", entity });
        if (view.pose.anchored) return await engine.send({ type: "assign", to: entity, request: "dismantle" });
      }
      const { requisites } = await engine.send({ type: "get_requisites", recipe });
      const ghost = (await engine.send({ type: "act", user, act: { type: "place_ghost", recipe, at } })).outcome.entity;
      for (const { prototype, count } of requisites) {
        if (count || !TOOLS.includes(prototype))
          await engine.send({ type: "stock", prototype, count: count ?? 1, place: [0, 0] });
      }
      return await engine.send({ type: "assign", to: ghost, request: "build" });
    } catch (error) {
      this.#news = error instanceof HullwrightError ? (error.failure.player_message ?? error.message) : String(error);
      return undefined;
    }
  }
}
