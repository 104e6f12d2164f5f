/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

/** @param {string} id @param {string} text */
export function say(id, text) {
  element(id, HTMLElement).textContent = text;
}

/** @param {string} id @param {() => unknown} react */
export function onClick(id, react) {
  element(id, HTMLElement).addEventListener("click", react);
}

/**
 * Replaces the choices of a list, and keeps the one that is chosen if it is still there.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} choices
 */
export function offer(select, choices) {
  const chosen = select.value;
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/** @param {string} text @param {() => unknown} react */
export function button(text, react) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: text });
  made.addEventListener("click", react);
  return made;
}
