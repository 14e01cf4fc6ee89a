import { Axis } from "verge/axis";
import { band } from "verge/band";
import { badge, button, el, fill, table } from "verge/dom";
import { count, number } from "verge/figures";
import { plot } from "verge/plot";
import { Figure } from "verge/tracks";

const PAGE = 100;

/** @param {unknown} it */
const real = (it) => (it === "inf" ? Infinity : it === "-inf" ? -Infinity : typeof it === "number" ? it : NaN);

/** @param {LiveLine[]} lines @param {string} kind @param {string} name @param {(line: LiveLine) => unknown} read @returns {Curve} */
function curve(lines, kind, name, read) {
  const given = lines.map((line) => read(line) ?? null);
  const times = lines.map((line) => line.time - lines[0].time);
  // Each change of verdict makes a line. Of anything else, nothing is known between lines.
  const shape = kind === "verdict" ? undefined : /** @type {const} */ ("dots");
  const caption = { kind, name, group: name, requirements: [], times, shape };
  if (given.every((it) => it === null || !Number.isNaN(real(it)))) return { ...caption, values: given.map(real) };
  const flags = given.some((it) => typeof it === "boolean");
  const labels = flags ? ["false", "true"] : [...new Set(given.filter((it) => it !== null).map(String))];
  const codes = new Map(labels.map((label, code) => [label, code]));
  return { ...caption, labels, values: given.map((it) => (it === null ? NaN : (codes.get(String(it)) ?? NaN))) };
}

/** @param {LiveLine[]} lines @param {Axis} axis */
function tracks(lines, axis) {
  const last = lines[lines.length - 1];
  /** @param {string} kind @param {(line: LiveLine) => Record<string, unknown> | undefined} field */
  const curves = (kind, field) => Object.keys(field(last) ?? {}).map((name) => curve(lines, kind, name, (line) => field(line)?.[name]));
  /** @param {string} title @param {Curve} it */
  const single = (title, it) => (it.labels ? band(it.name, it, axis) : plot(title, [it], axis));
  const chances = Object.keys(last.probabilities ?? {}).map((name) => [
    curve(lines, "probability", name, (line) => line.probabilities?.[name].probability),
    ...["low", "high"].map((end, place) => curve(lines, "probability", end, (line) => line.probabilities?.[name].interval[place])),
  ]);
  return [
    ...curves("verdict", (line) => line.verdicts).map((it) => single("", it)),
    ...curves("margin", (line) => line.margins).flatMap((it) => (it.values.some(Number.isFinite) ? [plot("Margin", [it], axis, { always: [0] })] : [])),
    ...chances.map((some) => plot("Probability", some, axis)),
    ...curves("output", (line) => line.outputs).map((it) => single("Output", it)),
    ...curves("input", (line) => line.inputs).map((it) => single("Input", it)),
  ];
}

/** Rows, which are made only when shown. @param {LiveLine} line @param {LiveLine | undefined} before @returns {(() => (Node | string)[])[]} */
function events(line, before) {
  const at = `${line.time} s`;
  const text = (/** @type {unknown} */ it) => (typeof it === "number" ? number(it) : String(it ?? "unknown"));
  const margin = (/** @type {Real} */ it) => (typeof it === "number" ? `, margin ${number(it)}` : "");
  const about = (/** @type {{objects?: Record<string, string>}} */ { objects }) => (objects ? ` for ${Object.entries(objects).map((it) => it.join("=")).join(" ")}` : "");
  return [
    ...Object.entries(line.verdicts).flatMap(([name, it]) => (before?.verdicts[name] === it ? [] : [() => [at, name, badge(it)]])),
    ...(line.episodes ?? []).map((it) => () => [at, it.requirement + about(it), it.end === null ? `Episode starts at ${it.start} s` : `Episode ends at ${it.end} s${margin(it.margin)}`]),
    ...line.actions.map((it) => () => [at, "Action", el("code", {}, `${it.name}(${it.arguments.map(text).join(", ")})${about(it)}`)]),
  ];
}

/** The plots and events of one key. The zoom and the page of events outlast an update. */
export class LiveRunView {
  constructor() {
    /** @type {Axis | undefined} */
    this.axis = undefined;
    this.page = 0;
  }

  /** @param {LiveLine[]} lines @param {AbortSignal} signal */
  draw(lines, signal) {
    const [before, origin] = [this.axis, lines[0].time];
    const duration = lines[lines.length - 1].time - origin;
    const axis = (this.axis = new Axis({ clock: "seconds", origin: String(origin), duration }, [curve(lines, "time", "", () => null)]));
    axis.cursor = duration;
    if (before && before.to - before.from < before.end) {
      const shift = Number(before.run.origin) - origin;
      axis.zoom(before.from + shift, before.to + shift);
      axis.cursor = axis.snap(before.cursor + shift);
    }
    return [new Figure("Live plots", tracks(lines, axis), axis, signal).element, this.listing(lines)];
  }

  /** @param {LiveLine[]} lines */
  listing(lines) {
    const all = lines.flatMap((line, index) => events(line, lines[index - 1])).reverse();
    const element = el("div", "cards");
    /** @param {number} step */
    const turn = (step) => {
      this.page = Math.max(0, Math.min(this.page + step, Math.ceil(all.length / PAGE) - 1));
      const [first, end] = [this.page * PAGE, Math.min(all.length, (this.page + 1) * PAGE)];
      const place = el("span", "muted spacer", `${first + 1} to ${end} of ${count(all.length, "event")}`);
      const pager = all.length > PAGE && el("div", "choices", place, button("Newer", () => turn(-1)), button("Older", () => turn(1)));
      fill(element, pager, table(["Time", "What", "Event"], all.slice(first, end).map((row) => row())));
    };
    turn(0);
    return element;
  }
}
