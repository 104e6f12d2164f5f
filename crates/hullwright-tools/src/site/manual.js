// The search and the switch between light and dark. The pages can be read without them.

/** @typedef {[name: string, id: string, kind: string, page: string, picture: string | null]} Entry */

/** @type {Entry[] | undefined} Given its value by search-index.js. */
var searchIndex;

const MOST_RESULTS = 30;
const page = document.documentElement;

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

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @type {{entry: Entry, name: string, id: string}[] | undefined} */
let foldedIndex;

/**
 * The entries that have every word, those that are closest to the whole first.
 * @param {string} typed
 */
function find(typed) {
  foldedIndex ??= searchIndex?.map((entry) => ({ entry, name: folded(entry[0]), id: folded(entry[1]) }));
  const query = folded(typed).trim();
  const words = query.split(/\s+/);
  /** @param {{name: string, id: string}} row */
  const rank = ({ name, id }) =>
    [name === query || id === query, name.startsWith(query), name.includes(query), true].indexOf(true);
  return (query && foldedIndex ? foldedIndex : [])
    .filter(({ name, id }) => words.every((word) => name.includes(word) || id.includes(word)))
    .sort((a, b) => rank(a) - rank(b) || a.name.length - b.name.length)
    .slice(0, MOST_RESULTS)
    .map(({ entry }) => entry);
}

/**
 * @param {Entry} entry
 * @param {number} number
 */
function option([name, id, kind, path, picture], number) {
  const root = page.dataset.root ?? "";
  const link = Object.assign(document.createElement("a"), {
    id: `result-${number}`,
    href: root + path,
    role: "option",
    tabIndex: -1,
  });
  const icon = Object.assign(
    document.createElement(picture ? "img" : "span"),
    { className: "icon" },
    picture && { src: root + picture, alt: "" },
  );
  const label = document.createElement("span");
  label.append(name, Object.assign(document.createElement("small"), { textContent: `${kind} · ${id}` }));
  link.append(icon, label);
  return link;
}

/**
 * @param {HTMLInputElement} input
 * @param {HTMLElement} results
 */
function setUpSearch(input, results) {
  /** @type {HTMLAnchorElement[]} */
  let options = [];
  let chosen = 0;

  /** @param {number} number */
  function choose(number) {
    chosen = (number + options.length) % options.length;
    for (const link of options) link.ariaSelected = String(link === options[chosen]);
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    options[chosen]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isOpen */
  function show(isOpen) {
    options = isOpen ? find(input.value).map(option) : [];
    results.replaceChildren(...(options.length > 0 ? options : ["Nothing was found."]));
    results.hidden = !isOpen || input.value.trim() === "";
    input.ariaExpanded = String(!results.hidden);
    choose(0);
  }

  input.addEventListener("input", () => show(true));
  input.addEventListener("focus", () => show(true));
  input.addEventListener("blur", () => show(false));
  // The box keeps the focus, so that the list is still there when the click lands.
  results.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter") options[chosen]?.click();
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
  });
}

useTheme();
document.addEventListener("DOMContentLoaded", () => {
  const input = document.getElementById("search");
  const results = document.getElementById("results");
  if (input instanceof HTMLInputElement && results) setUpSearch(input, results);
  document.getElementById("theme")?.addEventListener("click", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    useTheme((page.dataset.theme || usual) === "dark" ? "light" : "dark");
  });
  const canvas = document.querySelector(".canvas");
  const start = canvas?.querySelector(".start");
  if (canvas && start) {
    canvas.scrollTop = start.getBoundingClientRect().top - canvas.getBoundingClientRect().top - canvas.clientHeight / 2;
  }
});
