// The search, the switch between light and dark, and lists that stay unfolded. The pages can be read without them.

/**
 * @typedef {[name: string, id: string, kind: string, page: string, icon: string | null, weight: number, aliases: string[]]} Entry
 * @typedef {{id: number, score: number}} Hit
 * @typedef {{addAll(documents: object[]): void, search(query: string, options: object): Hit[]}} Engine
 */

/** @type {Entry[] | undefined} Given its value by search-index.js. */
var searchIndex;
/** @type {(new (options: object) => Engine) | undefined} Given its value by minisearch.js. */
var MiniSearch;

const MOST_RESULTS = 12;
/** A "plain burger" is what is meant by "burger". */
const PLAIN = ["plain", "basic", "simple"];
const page = document.documentElement;
const root = page.dataset.root ?? "";

/** @param {string} [theme] The choice to keep. Without it, the one that was kept is used. */
function useTheme(theme) {
  if (theme) page.dataset.theme = theme;
  try {
    if (theme) localStorage.setItem("theme", theme);
    else page.dataset.theme = localStorage.getItem("theme") ?? "";
  } catch {
    // Some browsers keep nothing for a page from a folder.
  }
}

/**
 * A word as it is looked up: with no accents or capitals, and in the singular.
 * @param {string} word
 */
function stem(word) {
  const plain = word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  // "Batteries" and "cookies" both end as their singulars do.
  return plain
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=..)(ie|y)$/, "i")
    .replace(/(?<=.(x|ch|sh|ss|o))e$/, "")
    .replace(/(?<=..)(ve|fe)$/, "f");
}

/** @param {string} text */
function split(text) {
  return text.split(/[^\p{L}\p{M}\p{N}]+/u).filter(Boolean);
}

/** @param {string} path */
function load(path) {
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src: root + path, onload, onerror })),
  );
}

/** @type {Promise<Engine> | undefined} */
let engine;

function openEngine() {
  engine ??= Promise.all([load("minisearch.js"), load("search-index.js")]).then(() => {
    if (!MiniSearch || !searchIndex) throw new Error("The index is missing.");
    const made = new MiniSearch({ fields: ["name", "code", "aliases"], tokenize: split, processTerm: stem });
    made.addAll(
      searchIndex.map(([name, code, , , , , aliases], id) => ({
        id,
        name,
        code: `${code} ${code.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")}`,
        aliases: aliases.join(" "),
      })),
    );
    return made;
  });
  return engine;
}

/**
 * Sorts lower for what a player is more likely to mean.
 * @param {Entry} entry
 * @param {string} typed
 */
function rank([name, code, kind, , , weight, aliases], typed) {
  const wanted = split(typed).map(stem);
  const names = [name, ...aliases].map((own) =>
    split(own)
      .map(stem)
      .filter((word) => !PLAIN.includes(word) || wanted.includes(word)),
  );
  const extra = names
    .filter((words) => wanted.every((word) => words.includes(word)))
    .map(({ length }) => length - wanted.length);
  const fewest = Math.min(...extra);
  const isExact =
    [name, ...aliases].some((own) => own.toLowerCase() === typed.trim().toLowerCase()) ||
    (code === typed.trim() && fewest > 0);
  const tier = kind === "graph" ? 4 : [isExact, fewest === 0, extra.length > 0, true].indexOf(true);
  return [tier, 6 * (extra.length > 0 ? fewest : split(name).length) - weight];
}

/**
 * The entries that have every word, the plainest first. Near misses count only if nothing matches as typed.
 * @param {string} typed
 */
async function find(typed) {
  const found = await openEngine();
  const options = { combineWith: "AND", prefix: true, boost: { name: 3 } };
  const hits = [false, 0.2, 0.4].reduce(
    (sofar, fuzzy) => (sofar.length > 0 ? sofar : found.search(typed, { ...options, fuzzy })),
    /** @type {Hit[]} */ ([]),
  );
  const ranked = hits.flatMap(({ id, score }) => {
    const entry = searchIndex?.[id];
    return entry ? [{ entry, rank: [...rank(entry, typed), -score, entry[1].length] }] : [];
  });
  ranked.sort((a, b) => a.rank.map((value, n) => value - (b.rank[n] ?? 0)).find(Boolean) ?? 0);
  return ranked.map(({ entry }) => entry);
}

/** @param {Entry} entry */
function card([name, id, kind, path, icon]) {
  const link = Object.assign(document.createElement("a"), { href: root + path });
  const isPicture = icon?.startsWith("pictures/");
  const picture = Object.assign(
    document.createElement(isPicture ? "img" : "span"),
    { className: icon && !isPicture ? "icon swatch" : "icon" },
    isPicture && { src: root + icon, alt: "", loading: "lazy" },
  );
  if (icon && !isPicture) picture.style.color = icon;
  const label = document.createElement("span");
  label.append(name, Object.assign(document.createElement("small"), { textContent: `${kind} · ${id}` }));
  link.append(picture, label);
  return link;
}

/**
 * The first few entries, one for each name, and a link to all of them if that leaves any out.
 * @param {Entry[]} entries
 * @param {string} typed
 */
function shortList(entries, typed) {
  const names = new Set();
  const distinct = entries.filter(([name, , kind]) => {
    const key = `${kind === "reagent"} ${name.toLowerCase()}`;
    return !names.has(key) && names.add(key);
  });
  const links = distinct.slice(0, MOST_RESULTS).map(card);
  if (links.length < entries.length) {
    const href = `${root}search.html?q=${encodeURIComponent(typed)}`;
    const textContent = `See all ${entries.length} results`;
    links.push(Object.assign(document.createElement("a"), { href, textContent, className: "all" }));
  }
  return links.map((link, number) => Object.assign(link, { id: `result-${number}`, role: "option", tabIndex: -1 }));
}

/**
 * @param {HTMLInputElement} input
 * @param {HTMLElement} results
 */
function setUpSearch(input, results) {
  /** @type {HTMLAnchorElement[]} */
  let options = [];
  let chosen = 0;
  let shown = Promise.resolve();

  /** @param {number} number */
  function choose(number) {
    chosen = (number + options.length) % options.length;
    for (const link of options) link.ariaSelected = String(link === options[chosen]);
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    options[chosen]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    results.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  }

  async function show() {
    const typed = input.value;
    setOpen(typed.trim() !== "");
    if (!searchIndex) results.replaceChildren("Loading…");
    const entries = await find(typed).catch(() => undefined);
    if (typed !== input.value) return;
    options = shortList(entries ?? [], typed);
    const nothing = entries ? "Nothing was found." : "The search could not be loaded.";
    results.replaceChildren(...(options.length > 0 ? options : [nothing]));
    choose(0);
  }

  const update = () => {
    shown = show();
  };
  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => setOpen(false));
  // The box keeps the focus, so that the list is still there when the click lands.
  results.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const isList = !results.hidden && options.length > 0;
    if (event.isComposing) return;
    if (event.key === "Enter") shown.then(() => options[chosen]?.click());
    else if (event.key === "Escape" && !results.hidden) setOpen(false);
    else if (event.key === "ArrowDown" && results.hidden) update();
    else if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Tab" && isList) choose(chosen + (event.shiftKey ? -1 : 1));
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  if (document.activeElement === input) update();
}

/** @param {HTMLElement} list The list on the page of all results. */
async function showAll(list) {
  const typed = new URLSearchParams(location.search).get("q") ?? "";
  const entries = await find(typed);
  const summary = `${entries.length} result${entries.length === 1 ? "" : "s"} for “${typed}”`;
  document.querySelector("h1")?.replaceChildren(summary);
  for (const entry of entries) list.appendChild(document.createElement("li")).append(card(entry));
  // The list was not there yet when the browser tried to go back to the same place.
  scrollTo(0, history.state?.top ?? 0);
  list.addEventListener("click", () => history.replaceState({ top: scrollY }, ""));
}

/** A reload, or going back, finds the lists as they were left, and so the same place on the page. */
function keepFolds() {
  const folds = [...document.querySelectorAll("details")];
  for (const fold of folds) {
    fold.open = history.state?.open?.includes(fold.id) ?? fold.open;
    fold.addEventListener("toggle", () =>
      history.replaceState({ open: folds.filter(({ open }) => open).map(({ id }) => id) }, ""),
    );
  }
}

useTheme();
document.addEventListener("DOMContentLoaded", () => {
  const [input, results, all] = ["search", "results", "all-results"].map((id) => document.getElementById(id));
  if (input instanceof HTMLInputElement && results) setUpSearch(input, results);
  if (all) showAll(all);
  keepFolds();
  document.getElementById("theme")?.addEventListener("click", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    useTheme((page.dataset.theme || usual) === "dark" ? "light" : "dark");
  });
});
