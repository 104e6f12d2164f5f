// A visitor edits, sees a finding, watches, builds, reloads and shares. Usage: node playground.js PAGE
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Browser } from "./browser.js";

const [BACKSPACE, END, ENTER, RIGHT] = ["\ue003", "\ue010", "\ue007", "\ue014"];
const [url, browser] = [pathToFileURL(process.argv[2] ?? "").href, new Browser()];

/** @param {string} id @param {string} text */
const shows = (id, text) =>
  browser.until(`document.getElementById("${id}")?.textContent.includes(${JSON.stringify(text)})`);

/** @param {string} address */
async function open(address) {
  await browser.post("/url", { url: "about:blank" });
  await browser.post("/url", { url: address });
}

await browser.start();
try {
  await browser.resize(1280, 800);
  await open(url);
  await shows("verdict", "0 errors, 0 warnings");
  await shows("caption", "Passed: A deckhand finishes the barrier");
  await browser.until(`decodeURIComponent(svg.src).includes("frame") && svg.naturalWidth > 0`);
  await browser.until(`canvas.toDataURL() !== (window.first ??= canvas.toDataURL())`);

  // The third line is `start: start`.
  await browser.click(".cm-line:nth-child(3)");
  await browser.type(`${END}t`);
  await shows("findings", "Prototypes/barrier_graph.yml:3");
  await browser.until(`document.querySelector(".cm-lintRange")?.textContent === "startt"`);

  await browser.value(`void (navigator.clipboard.writeText = async (text) => { window.copied = text; })`);
  await browser.click("#share");
  await shows("notice", "copied");
  const link = await browser.value("copied");

  await open(url);
  await shows("findings", "startt");
  await browser.click(".cm-line:nth-child(3)");
  await browser.type(END + BACKSPACE);
  await shows("verdict", "0 errors, 0 warnings");

  await open(link);
  await shows("findings", "startt");
  await browser.click(".cm-line:nth-child(3)");
  await browser.type(`${END}<b>`);
  await shows("findings", "startt<b>");
  await open(link.slice(0, -40));
  await shows("notice", "cut short");

  // The visitor's own work is as they left it.
  await open(url);
  await shows("verdict", "0 errors, 0 warnings");
  await browser.resize(360, 740);
  await browser.click("#build");
  await shows("caption", "Click a tile");
  await browser.click("#canvas");
  await shows("caption", "Done.");
  await browser.type(RIGHT + ENTER);
  await shows("caption", "To ");
  assert.ok(await browser.value("document.documentElement.scrollWidth <= innerWidth"));
  assert.deepEqual(await browser.post("/se/log", { type: "browser" }), []);
  console.log("ok: the playground");
} finally {
  await browser.stop();
}
