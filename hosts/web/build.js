// Packs the playground into one page. Usage: node build.js WASM TOOL PAGE
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [wasm = "", tool = "", page = ""] = process.argv.slice(2);

/** @param {string} path */
const near = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {string} entry @param {"esm" | "iife"} format */
function bundle(entry, format) {
  return buildSync({ entryPoints: [near(entry)], bundle: true, minify: true, write: false, format }).outputFiles[0]
    ?.text;
}

/** The files that the tutorial has its reader make. */
function example() {
  const tutorial = readFileSync(near("../../docs/tutorial.md"), "utf8");
  const texts = [...tutorial.matchAll(/as `([^`]+)`:\s+```\w+\n([\s\S]*?)```/g)].map(([, path, text]) => [path, text]);
  const pictures = [...tutorial.matchAll(/render (\w+) -o (Textures\S+)/g)].map(([, id = "", path]) => [
    path,
    { base64: execFileSync(tool, ["icon", id]).toString("base64") },
  ]);
  return Object.fromEntries([...texts, ...pictures].sort());
}

const bundled = {
  wasm: gzipSync(readFileSync(wasm)).toString("base64"),
  worker: bundle("playground/worker.js", "iife"),
  example: example(),
};
const licence = readFileSync(near("node_modules/codemirror/LICENSE"), "utf8");
const scripts = `<script id="bundled" type="application/json">${JSON.stringify(bundled).replaceAll("<", "\\u003c")}</script>
<!-- The editor is CodeMirror, with Lezer. ${licence} -->
<script type="module">${bundle("playground/main.js", "esm")}</script>`;
const html = readFileSync(near("playground/page.html"), "utf8")
  .replace("<!-- style -->", () => `<style>${bundle("playground/style.css", "esm")}</style>`)
  .replace("<!-- script -->", () => scripts);
writeFileSync(page, html);
