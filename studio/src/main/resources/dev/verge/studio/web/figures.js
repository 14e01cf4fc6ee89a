// Numbers and times as people read them, and look-ups in curves.

/**
 * Four significant digits, or two decimals if that is more; and as many more as it takes to be no further off than `within`.
 * @param {Real} value
 */
export function number(value, within = Infinity) {
  if (typeof value === "string") return value === "inf" ? "∞" : "−∞";
  if (value === null || Number.isNaN(value)) return "unknown";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  let rounded = Number(size >= 100 && size < 1e15 ? value.toFixed(2) : value.toPrecision(4));
  for (let digits = 5; Math.abs(rounded - value) > within; digits++) rounded = Number(value.toPrecision(digits));
  return String(rounded).replace(/^-/, "−");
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

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** Little-endian doubles in Base64. @param {string} text */
export function unpack(text) {
  return new Float64Array(bytesOf(text).buffer);
}

/** @type {WeakMap<Run, Curve[]>} */
const unpacked = new WeakMap();

/** @param {Run} run */
export function curvesOf(run) {
  const shape = run.held ? /** @type {const} */ ("steps") : undefined;
  const curves =
    unpacked.get(run) ?? run.curves.map((it) => ({ ...it, times: unpack(it.times), values: unpack(it.values), shape, thinned: !run.exact }));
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

/** The values of a curve's points at just that time, in order. @param {Curve} curve @param {number} at */
export function valuesAt({ times, values }, at) {
  const end = indexAt(times, at) + 1;
  let first = end;
  while (times[first - 1] === at) first--;
  return Array.from(values.slice(first, end));
}

/**
 * A curve's value at a time, in words; marked as rough if it kept no sample there. Rows of one time are all given.
 * @param {Curve} curve @param {number} at @param {number} within as for `number`
 */
export function reading(curve, at, within = Infinity) {
  const { times, values, labels } = curve;
  const index = indexAt(times, at);
  const value = values[index] ?? NaN;
  // Near 1, it is the rest of a probability that needs the digits.
  const chance = ["probability", "belief", "risk"].includes(curve.kind);
  const words = (/** @type {number} */ it) => (labels ? (labels[it] ?? "unknown") : number(it, chance ? Math.min(within, Math.abs(1 - it) / 200 + 1e-15) : within));
  if (times[index] === at && curve.kind !== "verdict") {
    const tied = valuesAt(curve, at).map(words).filter((it, place, all) => it !== all[place - 1]);
    return (tied.length > 4 ? [...tied.slice(0, 3), "…", tied.at(-1)] : tied).join(", then ");
  }
  if (times[index] === at || index < 0) return words(value);
  if (curve.shape === "dots") return "unknown";
  if (labels) return curve.mixed?.includes(index) ? "≈ changing" : words(value);
  if (curve.shape === "steps" || !Number.isFinite(value)) return (curve.thinned ? "≈ " : "") + words(value);
  const slope = (values[index + 1] - value) / (times[index + 1] - times[index]);
  return `≈ ${words(value + (Number.isFinite(slope) ? slope * (at - times[index]) : 0))}`;
}
