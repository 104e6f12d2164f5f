// Plays, times and tests through WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** @type {typeof import("../../web/hullwright.js")} */
const { Hullwright, HullwrightError } = await import(
  new URL("node_modules/hullwright/hullwright.js", import.meta.url).href
);
const world = await Hullwright.open(readFileSync(new URL("node_modules/hullwright/hullwright.wasm", import.meta.url)));
const [task, path = ""] = process.argv.slice(2);
const hash = () => world.send({ type: "get_state" }).hash;
world.send({ type: "load_content" });

if (task === "tour") {
  world.send({ type: "play" });
  console.log(hash());
} else if (task === "bench") {
  world.send({ type: "play", scenario: { path, contents: readFileSync(path, "utf8") } });
  world.send({ type: "step", ticks: 0 });
  let [start, built, moves] = [performance.now(), 0, 0];
  for (let tick = 0; tick < 600; tick++) {
    const { events, moved } = world.send({ type: "step" });
    for (const event of events) built += Number(event.type === "built");
    for (const { position } of moved) moves += Number(position.length === 2);
  }
  console.log(`${Math.round(performance.now() - start)} ${built} ${moves} ${hash()}`);
} else {
  assert.throws(() => world.send({ type: "spawn", prototype: "Wal", place: [0, 0] }), /did you mean `Wall`/);
  assert.throws(() => world.send({ type: "save", folder: "saves" }), HullwrightError);
  assert.deepEqual(world.send({ type: "check" }).findings, []);
  assert.match(world.send({ type: "draw_graph", graph: "Furniture" }).text, /<svg/);
  assert.equal(world.send({ type: "solve", want: { SteelRod: 1 }, have: { Steel: 5 } }).status, "optimal");
  console.log("passed");
}
