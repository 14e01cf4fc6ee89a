// Numbers and times as people read them, and look-ups in curves.

/** Four significant digits, or two decimals if that is more. @param {Real} value */
export function number(value) {
  if (typeof value === "string") return value === "inf" ? "∞" : "−∞";
  if (value === null || Number.isNaN(value)) return "unknown";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  return String(Number(size >= 100 && size < 1e15 ? value.toFixed(2) : value.toPrecision(4))).replace(/^-/, "−");
}

/** @param {number} amount @param {string} noun */
export function count(amount, noun) {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** An instant on the log's own clock, without a unit. @param {Clock} run @param {number} offset */
export function tick(run, offset) {
  const seconds = Number(run.origin) + offset;
  if (run.clock === "index" || run.clock === "seconds") {
    return String(Number(seconds.toFixed(Math.abs(seconds) < 1e5 ? 9 : 6)));
  }
  return new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23).replace(/\.000$/, "");
}

/** The day of an instant, if the log has dates. @param {Clock} run @param {number} offset */
export function day(run, offset) {
  return new Date(Math.round((Number(run.origin) + offset) * 1000)).toISOString().slice(0, 10);
}

/** An instant, in full. @param {Clock} run @param {number} offset */
export function time(run, offset) {
  const text = tick(run, offset);
  if (run.clock === "date") return `${day(run, offset)} ${text}`;
  return run.clock === "index" ? `sample ${text}` : run.clock === "seconds" ? `${text} s` : text;
}

/** @param {Clock} run @param {number} seconds */
export function duration(run, seconds) {
  if (run.clock === "index") return count(Math.round(seconds), "step");
  return seconds > 0 && seconds < 1 ? `${number(seconds * 1000)} ms` : `${number(seconds)} s`;
}

/** Little-endian doubles in Base64. @param {string} text */
export function unpack(text) {
  return new Float64Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
}

/** @type {WeakMap<Run, Curve[]>} */
const unpacked = new WeakMap();

/** @param {Run} run */
export function curvesOf(run) {
  const curves =
    unpacked.get(run) ?? run.curves.map((it) => ({ ...it, times: unpack(it.times), values: unpack(it.values) }));
  unpacked.set(run, curves);
  return curves;
}

/** The last place whose time is not after the given one, or −1. @param {ArrayLike<number>} times @param {number} at */
export function indexAt(times, at) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= at) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** A curve's value at a time, in words; marked as rough if it kept no sample there. @param {Curve} curve @param {number} at */
export function reading(curve, at) {
  const index = indexAt(curve.times, at);
  const value = curve.values[index] ?? NaN;
  if (curve.labels) return curve.labels[value] ?? "unknown";
  if (curve.times[index] === at || !Number.isFinite(value)) return number(value);
  const slope = (curve.values[index + 1] - value) / (curve.times[index + 1] - curve.times[index]);
  return `≈ ${number(value + (Number.isFinite(slope) ? slope * (at - curve.times[index]) : 0))}`;
}
