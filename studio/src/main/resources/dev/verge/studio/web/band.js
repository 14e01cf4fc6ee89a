import { el } from "verge/dom";
import { indexAt, reading } from "verge/figures";
import { colour } from "verge/theme";
/** @import { Axis } from "verge/axis" */

const HEIGHT = 22;
/** The value of a stretch in which the state changes at samples that were not kept. */
const MIXED = -1;

/** The colours of the labels that Verge itself gives. @type {Record<string, string>} */
const TONES = {
  holds: "band-good",
  fails: "band-bad",
  satisfied: "band-best",
  violated: "band-bad",
  currently_satisfied: "band-good",
  currently_violated: "band-warn",
  unknown: "band-none",
};

/** Whether a curve is of events or actions, which last no time. @param {Curve} curve */
function momentary(curve) {
  return [",occurs", ",raised"].includes(String(curve.labels));
}

/** @param {Curve} curve @param {number} value @returns {string} */
function tone(curve, value) {
  const label = curve.labels?.[value] ?? "unknown";
  if (curve.kind === "state" && label.includes(" (error)")) return "band-bad";
  if (curve.kind === "state" && label.startsWith("probably ")) return tone(curve, curve.labels?.indexOf(label.slice(9)) ?? NaN);
  if (Number.isNaN(value) || curve.kind === "truth" || curve.kind === "verdict") return TONES[label] ?? "band-none";
  if (momentary(curve) || curve.labels?.join() === "false,true") return value ? "band-on" : "band-none";
  // A state called "red" must not be green.
  const named = ["green", "yellow", "amber", "red"].indexOf(label.toLowerCase());
  return ["band-good", "band-warn", "band-6", "band-4"][named] ?? `band-${value % 8}`;
}

/** The stretches in view in which a curve keeps one value. @param {Curve} curve @param {Axis} axis */
function stretches(curve, axis) {
  /** @type {{from: number, to: number, value: number}[]} */
  const found = [];
  const { times, values } = curve;
  const mixed = new Set(curve.mixed);
  for (let index = Math.max(0, indexAt(times, axis.from)); index < times.length && times[index] <= axis.to; index++) {
    const [from, to] = [Math.max(0, axis.place(times[index])), Math.min(1, axis.place(times[index + 1] ?? axis.end))];
    const last = found.at(-1);
    if (mixed.has(index) || curve.shape === "dots") {
      if (times[index] >= axis.from) found.push({ from, to: from, value: values[index] });
      if (mixed.has(index)) found.push({ from, to, value: MIXED });
    } else if (last && Object.is(last.value, values[index])) last.to = to;
    else found.push({ from, to, value: values[index] });
  }
  // Unless every sample was kept, one mark may stand for a whole stretch of events.
  if (!momentary(curve) || !("exact" in axis.run && axis.run.exact)) return found;
  const marks = Array.from(times, (at, index) => ({ from: axis.place(at), to: axis.place(at), value: values[index] }));
  return [{ from: 0, to: 1, value: 0 }, ...marks.filter((it) => it.value !== 0 && it.from >= 0 && it.from <= 1)];
}

/**
 * States over time, each with its name in it where that fits.
 * @param {string} title @param {Curve} curve @param {Axis} axis @returns {Track}
 */
export function band(title, curve, axis) {
  const canvas = el("canvas", { class: "band", role: "img", "aria-label": `${title} over time` });
  const value = el("b");
  const words = (/** @type {string} */ text) => (curve.kind === "verdict" ? text.replace("_", " ") : text);
  const legend = el("div", "legend", el("span", { class: "title", title }, title), value);

  function draw() {
    const width = canvas.clientWidth;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    [canvas.width, canvas.height] = [width * devicePixelRatio, HEIGHT * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${colour("sans")}`;
    pen.textBaseline = "middle";
    /** @type {Map<number, string>} */
    const paints = new Map();
    const alarming = (/** @type {number} */ code) => Number(code !== MIXED && ["band-bad", "band-on"].includes(tone(curve, code)));
    // The shortest go on top, alarms above all, and none is narrower than two pixels.
    const layers = stretches(curve, axis).map((it) => ({ ...it, alarm: alarming(it.value) }));
    for (const it of layers.sort((a, b) => a.alarm - b.alarm || b.to - b.from - (a.to - a.from))) {
      const size = Math.max(2, (it.to - it.from) * width);
      const left = Math.min(it.from * width, width - size);
      if (it.value === MIXED) {
        pen.fillStyle = colour("muted");
        for (let y = 4; y < HEIGHT - 4; y += 3) pen.fillRect(left, y, size, 1);
        continue;
      }
      paints.set(it.value, paints.get(it.value) ?? colour(tone(curve, it.value)));
      pen.fillStyle = paints.get(it.value) ?? "";
      // Alarms stand taller than the rest, so that they do not rely on their colour.
      const inset = it.alarm ? 0 : 3;
      pen.fillRect(left, inset, size, HEIGHT - 2 * inset);
      const label = words(curve.labels?.[it.value] ?? "unknown");
      if (size > 16 && pen.measureText(label).width + 10 < size) {
        pen.fillStyle = colour(it.alarm ? "surface" : "text");
        pen.fillText(label, left + 5, HEIGHT / 2 + 0.5);
      }
    }
  }

  return {
    element: el("div", "track", legend, el("div", "strip", canvas)),
    draw,
    read: () => void (value.textContent = words(reading(curve, axis.cursor))),
  };
}
