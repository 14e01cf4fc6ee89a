// Elements are only ever built from text nodes, so that names and values stay text.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Record<string, string>} attributes a string is the class
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @param {Child} content
 * @param {() => void} action
 * @param {string | Record<string, string>} attributes
 */
export function button(content, action, attributes = {}) {
  const element = el("button", attributes, content);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {HTMLElement} E
 * @param {string} id
 * @param {new () => E} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  return el("div", "scroll", el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
}

/** @type {Record<string, [string, string, string]>} */
const BADGES = {
  passed: ["good", "✓", "Passed"],
  violated: ["bad", "✕", "Violated"],
  error: ["bad", "!", "Error"],
  inconclusive: ["doubt", "?", "Inconclusive"],
  open: ["warn", "…", "Open"],
  untested: ["warn", "–", "Untested"],
  satisfied: ["good", "✓", "Satisfied"],
  currently_satisfied: ["good", "○", "Currently satisfied"],
  currently_violated: ["warn", "…", "Currently violated"],
  unknown: ["doubt", "?", "Unknown"],
  true: ["good", "✓", "true"],
  false: ["bad", "✕", "false"],
  boundary: ["doubt", "=", "boundary"],
};

/** A status, verdict or truth, in colour, sign and word. @param {string} name */
export function badge(name) {
  const [tone, sign, word] = BADGES[name] ?? ["doubt", "?", name];
  return el("span", `badge ${tone}`, el("span", { "aria-hidden": "true" }, sign), word);
}
