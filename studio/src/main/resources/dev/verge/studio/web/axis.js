import { indexAt } from "verge/figures";

/** The stretch of time that some plots share, and their cursor. It sends "zoom" and "cursor". */
export class Axis extends EventTarget {
  /** @param {Clock} run @param {Curve[]} curves their samples are where the cursor stops */
  constructor(run, curves) {
    super();
    this.run = run;
    const all = new Float64Array(curves.flatMap((curve) => Array.from(curve.times))).sort();
    this.stops = all.filter((at, index) => index === 0 || at !== all[index - 1]);
    this.end = run.duration || 1;
    this.from = 0;
    this.to = this.end;
    this.cursor = 0;
  }

  /** @param {number} from @param {number} to */
  zoom(from, to) {
    const width = Math.min(this.end, Math.max(to - from, this.end * 1e-9));
    this.from = Math.max(0, Math.min(from, this.end - width));
    this.to = this.from + width;
    this.dispatchEvent(new Event("zoom"));
  }

  /** Zooms about the cursor; a factor below 1 zooms in. @param {number} factor */
  scale(factor) {
    const centre = Math.max(this.from, Math.min(this.cursor, this.to));
    this.zoom(centre - (centre - this.from) * factor, centre + (this.to - centre) * factor);
  }

  /** Shows a stretch with some of what lies around it. @param {number} from @param {number} to @param {number} samples */
  frame(from, to, samples) {
    const margin = Math.max((to - from) * 0.6, (20 * this.end) / samples);
    this.zoom(Math.max(0, from - margin), Math.min(this.end, to + margin));
  }

  /** Puts the cursor at a time, and keeps it in view. @param {number} at */
  point(at) {
    this.cursor = at;
    if (at < this.from || at > this.to) {
      const half = (this.to - this.from) / 2;
      this.zoom(at - half, at + half);
    }
    this.dispatchEvent(new Event("cursor"));
  }

  /** The sample nearest to a time in view. @param {number} at */
  snap(at) {
    const index = indexAt(this.stops, at);
    const [before, after] = [this.stops[index] ?? -Infinity, this.stops[index + 1] ?? Infinity];
    const nearest = at - before <= after - at ? before : after;
    return nearest >= this.from && nearest <= this.to ? nearest : at;
  }

  /** Moves the cursor by so many samples. @param {number} steps */
  step(steps) {
    const index = Math.max(0, Math.min(indexAt(this.stops, this.cursor) + steps, this.stops.length - 1));
    this.point(this.stops[index] ?? 0);
  }

  /** Where a time lies in view, from 0 to 1. @param {number} at */
  place(at) {
    return (at - this.from) / (this.to - this.from);
  }

  /** Round times in view, about so many. @param {number} wanted */
  ticks(wanted) {
    const rough = (this.to - this.from) / wanted;
    const power = 10 ** Math.floor(Math.log10(rough));
    const steps = [1, 2, 5, 10].map((digit) => digit * power);
    const clocked = this.run.clock === "clock" || this.run.clock === "date";
    const minutes = clocked && rough > 10 ? [15, 30, 60, 120, 300, 900, 1800, 3600, 10800, 21600, 86400] : [];
    let step = [...minutes, ...steps].find((it) => it >= rough) ?? rough;
    if (clocked && rough > 86400) step = Math.ceil(rough / 86400) * 86400;
    step = Math.max(step, this.run.clock === "index" ? 1 : clocked ? 0.001 : 0);
    const phase = Number(this.run.origin) % step;
    const first = Math.ceil((this.from + phase) / step);
    const length = Math.max(0, Math.floor((this.to + phase) / step) - first + 1);
    return { step, times: Array.from({ length }, (_, index) => (first + index) * step - phase) };
  }
}
