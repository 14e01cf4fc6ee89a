import { button, el, fill } from "verge/dom";
import { day, tick, time } from "verge/figures";
import { themes } from "verge/theme";
/** @import { Axis } from "verge/axis" */

/** Tracks above one another on one axis, with its ruler, cursor, mouse and keys. */
export class Figure {
  /**
   * @param {string} name
   * @param {Track[]} tracks
   * @param {Axis} axis
   * @param {AbortSignal} signal ends its life
   * @param {(at: number, slack: number) => void} choose hears of a click or Enter, and how far off it may be
   */
  constructor(name, tracks, axis, signal, choose = () => {}) {
    this.axis = axis;
    this.ruler = el("div", "ruler");
    const cursor = el("div", "cursor");
    this.selection = el("div", "selection");
    this.overlay = el("div", "overlay", cursor, this.selection);
    const label = `${name}. Arrow keys move through time, plus and minus zoom, 0 shows all, Enter chooses.`;
    const stack = el("div", { class: "stack", tabindex: "0", role: "group", "aria-label": label });
    fill(stack, ...tracks.map((track) => track.element), this.ruler, this.overlay);
    const clock = el("output", { class: "clock", "aria-live": "off" });
    const tools = el(
      "div",
      "tools",
      clock,
      el("span", "hint", "Drag to zoom"),
      button("+", () => axis.scale(0.5), { "aria-label": "Zoom in" }),
      button("−", () => axis.scale(2), { "aria-label": "Zoom out" }),
      button("Whole run", () => axis.zoom(0, axis.end)),
    );
    this.element = el("div", "figure", tools, stack);

    const read = () => {
      const place = axis.place(axis.cursor);
      cursor.style.left = `${place * 100}%`;
      cursor.hidden = place < 0 || place > 1;
      clock.textContent = time(axis.run, axis.cursor);
      tracks.forEach((track) => track.read());
    };
    // Plots that are out of sight wait until they come near.
    let [near, behind] = [false, true];
    const draw = () => {
      Object.assign(this.ruler.dataset, { from: axis.from, to: axis.to });
      behind = !near || stack.clientWidth === 0;
      if (behind) return;
      tracks.forEach((track) => track.draw());
      this.rule();
      read();
    };
    axis.addEventListener("cursor", () => (near ? read() : (behind = true)), { signal });
    axis.addEventListener("zoom", draw, { signal });
    themes.addEventListener("change", draw, { signal });
    let width = 0;
    const observer = new ResizeObserver(() => {
      if (width !== (width = stack.clientWidth)) draw();
    });
    observer.observe(stack);
    /** @param {boolean} seen */
    const approach = (seen) => {
      near = seen;
      if (near && behind) draw();
    };
    const lookout = new IntersectionObserver((news) => approach(news[news.length - 1].isIntersecting), { rootMargin: "400px" });
    lookout.observe(stack);
    addEventListener("beforeprint", () => approach(true), { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      lookout.disconnect();
      tracks.forEach((track) => track.dispose?.());
    });
    this.listen(stack, choose);
  }

  rule() {
    const { axis } = this;
    const widest = tick(axis.run, axis.to).length > 8 || axis.run.clock === "date";
    const { step, times } = axis.ticks(Math.max(2, this.overlay.clientWidth / (widest ? 130 : 70)));
    const words = axis.run.clock === "date" && step >= 86400 ? day : tick;
    const marks = times.map((at) => {
      const place = axis.place(at);
      const style = `left: ${place * 100}%; translate: ${place > 0.97 ? -100 : -50}% 0`;
      return el("span", { style }, words(axis.run, at));
    });
    fill(this.ruler, ...marks);
  }

  /** @param {HTMLElement} stack @param {(at: number, slack: number) => void} choose */
  listen(stack, choose) {
    const { axis, overlay, selection } = this;
    const pixel = () => (axis.to - axis.from) / overlay.clientWidth;
    /** @param {PointerEvent} event */
    const timeOf = (event) => {
      const at = axis.from + (event.clientX - overlay.getBoundingClientRect().left) * pixel();
      return Math.max(axis.from, Math.min(at, axis.to));
    };
    /** @type {number | undefined} */
    let pressed;
    const release = () => {
      pressed = undefined;
      selection.style.width = "0";
    };
    stack.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pressed = timeOf(event);
      stack.setPointerCapture(event.pointerId);
    });
    stack.addEventListener("pointermove", (event) => {
      const at = timeOf(event);
      axis.point(axis.snap(at));
      if (pressed === undefined) return;
      selection.style.left = `${axis.place(Math.min(pressed, at)) * 100}%`;
      selection.style.width = `${Math.abs(at - pressed) / pixel()}px`;
    });
    stack.addEventListener("pointercancel", release);
    stack.addEventListener("pointerup", (event) => {
      const [from, at] = [pressed, timeOf(event)];
      release();
      if (from === undefined) return;
      if (Math.abs(at - from) > 5 * pixel()) return axis.zoom(Math.min(from, at), Math.max(from, at));
      axis.point(axis.snap(at));
      choose(axis.cursor, 4 * pixel());
    });
    stack.addEventListener("keydown", (event) => {
      const stride = event.shiftKey ? 20 : 1;
      /** @type {Record<string, () => void>} */
      const keys = {
        ArrowLeft: () => axis.step(-stride),
        ArrowRight: () => axis.step(stride),
        Home: () => axis.step(-Infinity),
        End: () => axis.step(Infinity),
        "+": () => axis.scale(0.5),
        "=": () => axis.scale(0.5),
        "-": () => axis.scale(2),
        0: () => axis.zoom(0, axis.end),
        Enter: () => choose(axis.cursor, 0),
      };
      if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    });
  }
}
