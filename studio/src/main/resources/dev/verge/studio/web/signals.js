import { button, el, fill, svg } from "verge/dom";
import { bytesOf, count, number } from "verge/figures";

const MOST_SHOWN = 200;

/** The search outlasts edits. */
let sought = "";

/** The band between a signal's least and greatest values, over the whole log. @param {Signal} signal */
function sparkline(signal) {
  const bytes = bytesOf(signal.envelope);
  const edge = (/** @type {number} */ side) => Array.from({ length: bytes.length / 3 }, (_, at) => `${bytes[3 * at]} ${255 - bytes[3 * at + side]}`);
  const outline = bytes.length > 0 && svg("path", { d: `M${[...edge(1), ...edge(2).reverse()].join("L")}z` });
  return svg("svg", { viewBox: "0 0 255 255", preserveAspectRatio: "none", "aria-hidden": "true" }, outline);
}

/** @param {Signal} signal */
function facts({ type, unit, values, min, max, texts }) {
  const range = min === null ? [] : [(min === max ? number(min) : `${number(min)} to ${number(max)}`) + (unit ? ` ${unit}` : "")];
  return [[...range, ...texts.map((it) => `“${it}”`)].join(", "), type, count(values, "value")].filter(Boolean).join(" · ");
}

/**
 * The signals of each log, to search and to click.
 * @param {Survey[]} surveys @param {string[]} names of their logs
 * @param {{insert(signal: Signal): void, declare(statement: string): void}} editor
 */
export function signalsView(surveys, names, editor) {
  const search = el("input", { id: "search", type: "search", placeholder: "Search", "aria-label": "Search the signals", value: sought });
  const lists = surveys.map(() => el("div"));

  function list() {
    const words = (sought = search.value).toLowerCase().split(/[\s*]+/);
    surveys.forEach(({ signals, declarations }, index) => {
      const found = signals.filter((it) => words.every((word) => it.name.toLowerCase().includes(word)));
      // A bag may define hundreds of fields that have no values.
      const rows = found.sort((a, b) => Number(a.values === 0) - Number(b.values === 0)).slice(0, MOST_SHOWN).map((it) =>
        fill(button("", () => editor.insert(it), "signal"), el("code", {}, it.name), sparkline(it), el("span", "muted", facts(it))),
      );
      const more = found.length > rows.length && `${count(found.length - rows.length, "more signal")}: search to find them.`;
      const sets = sought.trim() ? [] : declarations.map((it) => button(el("code", {}, it), () => editor.declare(it), "declaration"));
      const offer = sets.length > 0 && el("p", "muted", "It has objects. To write rules about all of them, click a declaration:");
      fill(lists[index], offer, ...sets, ...rows, (more || found.length === 0) && el("p", "muted", more || "No signal matches."));
    });
  }

  search.addEventListener("input", list);
  list();
  const cards = surveys.map(({ samples, signals, notes }, index) =>
    el(
      "section",
      "card",
      el("header", {}, el("h3", {}, names[index]), el("span", "muted", `${count(signals.length, "signal")}, ${count(samples, "sample")}`)),
      ...notes.map((note) => el("p", "note", note)),
      lists[index],
    ),
  );
  return el("div", "cards", el("div", "card", el("div", "choices", search, el("span", "muted", "Click a signal to insert its name."))), ...cards);
}
