// Ties the editor to the engine: each edit is loaded, checked, drawn and played.
import { Cinema } from "./cinema.js";
import { element, offer, onClick, say } from "./dom.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import * as store from "./store.js";
import { Yard } from "./yard.js";

/** Milliseconds without a key after which an edit is checked. */
const QUIET = 250;

/** @param {unknown} error */
const words = (error) => (error instanceof Error ? error.message : String(error));

/** @type {{ wasm: string, worker: string, example: store.Files }} */
const bundled = JSON.parse(element("bundled", HTMLScriptElement).text);
const module = await WebAssembly.compile(await (await store.gunzip(bundled.wasm)).arrayBuffer());
const engine = new Engine(module, bundled.worker);
const [cinema, yard, graph] = [new Cinema(engine), new Yard(engine), element("graph", HTMLSelectElement)];
const canvas = element("canvas", HTMLCanvasElement);

/** When the page is next to be brought up to date. */
let due = 0;
let isBuilding = false;
/** Whether what the stage shows can be gone on with. */
let isSound = false;

const editor = new Editor(() => {
  due = performance.now() + QUIET;
  try {
    store.keep(editor.files);
  } catch {
    say("notice", "This browser does not keep your work. Copy a link to it.");
  }
});

/** @param {string} kind @returns {Promise<string[]>} */
const ids = async (kind) => (await engine.send({ type: "get_ids", kind })).ids;

async function original() {
  try {
    return (await store.linked()) ?? structuredClone(bundled.example);
  } catch {
    say("notice", "The link is cut short or damaged, so this is the example.");
    return structuredClone(bundled.example);
  }
}

async function drawGraph() {
  const picture = element("svg", HTMLImageElement);
  try {
    const { text } = await engine.send({ type: "draw_graph", graph: graph.value });
    picture.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
    picture.hidden = false;
    say("graph-error", "");
  } catch (error) {
    picture.hidden = true;
    say("graph-error", words(error));
  }
}

async function refresh() {
  const files = { ...editor.files };
  await engine.send({ type: "load_content", packs: ["built_in", { type: "files", files }], is_forced: true });
  const { findings } = await engine.send({ type: "check" });
  if (findings.length) editor.report(findings);
  const graphs = await ids("constructionGraph");
  // While a file is broken, the last picture of its graph is of more use than that of another.
  if (graphs.includes(graph.value) || !graph.value || !findings.length) {
    graphs.sort((a, b) => Number(builtInGraphs.has(a)) - Number(builtInGraphs.has(b)));
    offer(
      graph,
      graphs.map((id) => [id, id]),
    );
    await drawGraph();
  }
  if (isBuilding) await yard.load(builtInRecipes);
  else findings.push(...(await cinema.load(files)));
  editor.report(findings);
}

/** @param {boolean} builds */
function setMode(builds) {
  [isBuilding, yard.isOpen, due] = [builds, false, 0];
  element("watch", HTMLElement).ariaPressed = String(!builds);
  element("build", HTMLElement).ariaPressed = String(builds);
  yard.choice.hidden = !builds;
  cinema.choice.hidden = builds;
  element("transport", HTMLElement).hidden = builds;
}

/** @param {number} elapsed */
async function drawStage(elapsed) {
  const pixels = await (isBuilding ? yard.isOpen && yard.frame(elapsed) : cinema.frame(elapsed));
  const context = canvas.getContext("2d");
  if (!pixels || !context) return;
  [canvas.width, canvas.height] = [pixels.width, pixels.height];
  context.putImageData(pixels, 0, 0);
  if (yard.isOpen) yard.drawCursor(context);
}

onClick("watch", () => setMode(false));
onClick("build", () => setMode(true));
cinema.choice.addEventListener("change", () => setMode(false));
graph.addEventListener("change", drawGraph);
addEventListener("hashchange", () => location.reload());
onClick("reset", async () => {
  if (!confirm("Give up your edits, and start over?")) return;
  editor.show(await original());
  setMode(false);
  store.keep(editor.files);
});
onClick("share", async () => {
  try {
    const address = await store.link(editor.files);
    await navigator.clipboard.writeText(address).then(
      () => say("notice", "A link to this pack is copied."),
      () => prompt("Copy this link:", address),
    );
  } catch (error) {
    say("notice", words(error));
  }
});

editor.show(
  (await Promise.resolve()
    .then(store.kept)
    .catch(() => undefined)) ?? (await original()),
);
await engine.send({ type: "load_content" });
const [builtInGraphs, builtInRecipes] = [new Set(await ids("constructionGraph")), new Set(await ids("construction"))];

// One thing at a time, so that no frame is asked of content that is half loaded.
for (let last = performance.now(); ; ) {
  const now = await new Promise(requestAnimationFrame);
  try {
    if (now >= due) {
      due = Infinity;
      await refresh();
      isSound = true;
    } else if (isSound) {
      await drawStage(Math.min(Math.max(now - last, 0) / 1000, 0.25));
    }
  } catch (error) {
    [isSound, yard.isOpen] = [false, false];
    say("caption", words(error));
  }
  last = now;
}
