// Keeps a pack in the browser, and in links.

/** @typedef {Record<string, string | { base64: string }>} Files By path: text, or a picture. */

const MARK = "#pack=";

/** The most that a link may unpack to. */
const MOST_BYTES = 4_000_000;

// Edits to a pack that came by a link are kept apart, so that opening one never costs the visitor their own work.
const key = `hullwright-playground${location.hash.startsWith(MARK) ? location.hash : ""}`;

/** @param {string} text @returns {Files} */
function parse(text) {
  const entries = Object.entries(JSON.parse(text));
  const isFile = (/** @type {any} */ it) => typeof it === "string" || typeof it?.base64 === "string";
  if (entries.length === 0 || !entries.every(([, contents]) => isFile(contents))) throw new Error("it holds no pack");
  return Object.fromEntries(entries);
}

/** @param {Blob} blob @returns {Promise<string>} */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} base64 @param {number} limit */
export async function gunzip(base64, limit = Infinity) {
  const packed = await (await fetch(`data:;base64,${base64}`)).blob();
  let length = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      length += chunk.length;
      if (length > limit) throw new Error("it is too large");
      output.enqueue(chunk);
    },
  });
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(counter));
}

/** @returns {Promise<Files | undefined>} What the link holds, if the page was opened by one. */
export async function linked() {
  if (!location.hash.startsWith(MARK)) return undefined;
  const base64 = location.hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/");
  return parse(await (await gunzip(base64, MOST_BYTES)).text());
}

/** @param {Files} files */
export async function link(files) {
  const text = new Blob([JSON.stringify(files)]);
  if (text.size > MOST_BYTES) throw new Error("The pack is too large for a link.");
  const base64 = await toBase64(await new Response(text.stream().pipeThrough(new CompressionStream("gzip"))).blob());
  return new URL(MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** @returns {Files | undefined} */
export function kept() {
  const text = localStorage.getItem(key);
  return text ? parse(text) : undefined;
}

/** @param {Files} files */
export function keep(files) {
  localStorage.setItem(key, JSON.stringify(files));
}
