// The matrix of requirements by runs, and a table of the requirements whose order its columns follow.
import { badge, button, el, fill } from "verge/dom";
import { count, number } from "verge/figures";
/** @import { Child } from "verge/dom" */

/** A page holds about so many cells, so that a large matrix sorts at once. */
const PAGE_CELLS = 5000;

/** @type {Record<string, [string, string]>} */
const MARKS = {
  error: ["bad", "!"],
  violated: ["bad", "✕"],
  inconclusive: ["doubt", "?"],
  open: ["warn", "…"],
  untested: ["none", "untested"],
  passed: ["good", "✓"],
};

const PRECEDENCE = ["violated", "error", "inconclusive", "open", "passed", "untested"];

const collator = new Intl.Collator("en", { numeric: true });

/** A margin to sort by. One that is not known comes first. @param {Real} margin */
const size = (margin) => (typeof margin === "number" ? margin : margin === "inf" ? Infinity : -Infinity);

/** @param {number} one @param {number} other */
const ascending = (one, other) => Number(one > other) - Number(one < other);

/** An order of rows or columns by their indices. To choose the same one again reverses it. */
class Order {
  name = "";
  sign = 1;
  /** @type {(one: number, other: number) => number} */
  compare = ascending;

  /** @param {string} name @param {(one: number, other: number) => number} compare */
  choose(name, compare) {
    this.sign = name === this.name ? -this.sign : 1;
    this.name = name;
    this.compare = compare;
  }

  /** The indices of the items that a test keeps, in order. @template T @param {T[]} items @param {(item: T) => boolean} test */
  of(items, test) {
    return items.flatMap((item, index) => (test(item) ? [index] : [])).sort((one, other) => this.sign * this.compare(one, other));
  }
}

/** @param {Evidence} evidence */
export function matrixCards({ outcomes, columns, rows }) {
  const rank = (/** @type {number} */ row, /** @type {number} */ column) => Number(rows[row].outcomes[column]);
  const margin = (/** @type {number} */ row, /** @type {number} */ column) => size(rows[row].margins[column]);
  const tallies = columns.map((_, column) => {
    const counts = outcomes.map(() => 0);
    let least = Infinity;
    rows.forEach((run, row) => {
      counts[rank(row, column)]++;
      if (run.margins[column] !== null) least = Math.min(least, margin(row, column));
    });
    // An unread log does not hide a violation, and a requirement is untested only if no run passed it.
    const worst = PRECEDENCE.map((it) => outcomes.indexOf(it)).find((at) => counts[at] > 0) ?? 0;
    return { counts, least, worst };
  });
  const occurring = outcomes.flatMap((_, at) => (tallies.some((it) => it.counts[at] > 0) ? [at] : []));
  const worstMargins = rows.map((run) => run.margins.reduce((/** @type {number} */ least, it) => Math.min(least, it === null ? Infinity : size(it)), Infinity));

  const [rowOrder, columnOrder] = [new Order(), new Order()];
  /** @param {number} one @param {number} other */
  const byStatus = (one, other) =>
    outcomes.indexOf(rows[one].status) - outcomes.indexOf(rows[other].status) || ascending(worstMargins[one], worstMargins[other]);
  /** @param {number} one @param {number} other */
  const byTally = (one, other) => tallies[one].worst - tallies[other].worst;
  rowOrder.choose("status", byStatus);
  columnOrder.choose("worst", byTally);

  let page = 0;
  const [list, grid, pager] = [el("div", "scroll"), el("div", "scroll grid"), el("span", "pager")];
  const [findColumns, findRows] = ["Find a requirement", "Find a run"].map((label) => {
    const input = el("input", { type: "search", placeholder: label, "aria-label": label });
    input.addEventListener("input", () => draw(0));
    return input;
  });
  const fits = (/** @type {string} */ text, /** @type {HTMLInputElement} */ input) => text.toLowerCase().includes(input.value.trim().toLowerCase());

  /**
   * A heading that sorts.
   * @param {Order} order @param {string} name @param {Order["compare"]} compare
   * @param {Child} content @param {Record<string, string>} attributes
   */
  function heading(order, name, compare, content, attributes = { scope: "col" }) {
    const sorter = button(content, () => {
      order.choose(name, compare);
      draw(order === rowOrder ? 0 : page, name);
    }, { "data-control": name });
    const sorted = order.name === name;
    return el("th", sorted ? { ...attributes, "aria-sort": order.sign > 0 ? "ascending" : "descending" } : attributes, sorter);
  }

  /** @param {number[]} shown */
  function drawList(shown) {
    const head = el(
      "tr",
      {},
      heading(columnOrder, "worst", byTally, "Outcome"),
      heading(columnOrder, "name", (one, other) => collator.compare(columns[one].name, columns[other].name), "Requirement"),
      el("th", { scope: "col" }, "Description"),
      ...occurring.map((at) =>
        heading(columnOrder, outcomes[at], (one, other) => tallies[other].counts[at] - tallies[one].counts[at], outcomes[at][0].toUpperCase() + outcomes[at].slice(1)),
      ),
      heading(columnOrder, "least", (one, other) => ascending(tallies[one].least, tallies[other].least), "Least margin"),
    );
    const body = shown.map((column) => {
      const [{ name, description, formula, unit }, { counts, least, worst }] = [columns[column], tallies[column]];
      const cells = [
        badge(outcomes[worst]),
        el("b", {}, name),
        description ? el("span", { title: formula }, description) : el("code", {}, formula),
        ...occurring.map((at) => counts[at] > 0 && counts[at].toLocaleString("en")),
        Number.isFinite(least) && `${number(least)} ${unit}`,
      ];
      return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
    });
    fill(list, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
  }

  /** @param {number} row @param {number} column */
  function cell(row, column) {
    const outcome = outcomes[rank(row, column)];
    const [tone, sign] = MARKS[outcome];
    const [value, seconds] = [rows[row].margins[column], rows[row].violated[column]];
    const title = `${columns[column].name}: ${outcome}${seconds > 0 ? ` for ${number(seconds)} s` : ""}`;
    return el("td", { class: tone, title }, typeof value === "number" && outcome !== "untested" ? `${number(value)} ${sign}` : sign);
  }

  /** @param {number[]} shownRows @param {number[]} shown */
  function drawGrid(shownRows, shown) {
    const head = el(
      "tr",
      {},
      heading(rowOrder, "title", (one, other) => collator.compare(rows[one].title, rows[other].title), "Run"),
      heading(rowOrder, "status", byStatus, "Outcome"),
      ...shown.map((column) => {
        const { name, description, formula, unit } = columns[column];
        /** @type {Order["compare"]} */
        const compare = (one, other) => rank(one, column) - rank(other, column) || ascending(margin(one, column), margin(other, column));
        return heading(rowOrder, `column ${column}`, compare, unit ? `${name} (${unit})` : name, { scope: "col", title: description || formula });
      }),
    );
    const body = shownRows.map((row) => {
      /** @type {Order["compare"]} */
      const compare = (one, other) => rank(row, one) - rank(row, other) || ascending(margin(row, one), margin(row, other));
      const title = heading(columnOrder, `row ${row}`, compare, "⇄", { scope: "row" });
      title.firstElementChild?.setAttribute("aria-label", "Sort the requirements by this run");
      title.append(el("span", {}, rows[row].title));
      return el(
        "tr",
        {},
        title,
        el("td", { title: rows[row].reason }, badge(rows[row].status)),
        ...shown.map((column) => cell(row, column)),
      );
    });
    fill(grid, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
  }

  /** Draws a page, and gives the focus back to the control that asked for it. @param {number} wanted */
  function draw(wanted, control = "") {
    const shown = columnOrder.of(columns, (it) => fits(`${it.name} ${it.description}`, findColumns));
    const kept = rowOrder.of(rows, (it) => fits(it.title, findRows));
    const length = Math.max(10, Math.floor(PAGE_CELLS / (shown.length + 10)));
    page = Math.max(0, Math.min(wanted, Math.ceil(kept.length / length) - 1));
    const [from, to] = [page * length, Math.min(kept.length, (page + 1) * length)];
    drawList(shown);
    drawGrid(kept.slice(from, to), shown);
    const turn = (/** @type {string} */ label, /** @type {number} */ step, /** @type {boolean} */ atEnd) =>
      kept.length > length && button(label, () => draw(page + step, label), { "data-control": label, "aria-disabled": String(atEnd) });
    const range = kept.length > length ? `${from + 1} to ${to} of ` : "";
    fill(pager, el("output", {}, range + count(kept.length, "run")), turn("Previous", -1, from === 0), turn("Next", 1, to === kept.length));
    for (const part of [list, grid, pager]) {
      /** @type {HTMLElement | null} */ (part.querySelector(`[data-control="${control}"]`))?.focus({ preventScroll: true });
    }
  }

  draw(0);
  return [
    el(
      "section",
      { class: "card requirements", "aria-label": "Requirements" },
      el("header", {}, badge(outcomes.find((it) => rows.some((run) => run.status === it)) ?? "passed"), el("h2", {}, `${count(columns.length, "requirement")} in ${count(rows.length, "run")}`), el("span", "spacer"), findColumns),
      list,
    ),
    el(
      "section",
      { class: "card matrix", "aria-label": "Matrix" },
      el("header", {}, el("h2", {}, "Margins"), el("span", "hint", "Click a requirement to sort the runs, or ⇄ to sort the requirements by one run."), el("span", "spacer"), pager, findRows),
      grid,
    ),
  ];
}
