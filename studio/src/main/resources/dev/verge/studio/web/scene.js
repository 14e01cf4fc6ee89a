import { button, el } from "verge/dom";
import { bytesOf, count, indexAt, time } from "verge/figures";
import { Overhead } from "verge/overhead";
import { themes } from "verge/theme";
/** @import { Axis } from "verge/axis" */

/** @type {WeakMap<PackedSet, Still[]>} */
const unpacked = new WeakMap();

/** @param {ObjectName} name */
const keyOf = (name) => JSON.stringify(name);

/** @param {PackedSet} set @param {boolean} alone whether an identity says enough without its set */
function stillsOf(set, alone) {
  const known = unpacked.get(set);
  if (known) return known;
  const floats = new Float32Array(bytesOf(set.boxes).buffer);
  const names = set.identities.map((it) => ({ key: keyOf([set.name, it]), label: alone ? it : `${set.name} ${it}` }));
  let next = 0;
  const stills = set.frames.map(([time, until, present, kept]) => {
    const boxes = Array.from({ length: kept }, () => {
      const [identity, x, y, heading, length, width] = floats.subarray(next, (next += 6));
      return { ...names[identity], x: x + set.centre[0], y: y + set.centre[1], heading, length, width };
    });
    return { time, until, present, boxes };
  });
  unpacked.set(set, stills);
  return stills;
}

/** A requirement's objects from above, at the cursor. It follows those of the chosen episode, and can be played. */
export class SceneFigure {
  /** @param {Scene} scene @param {Requirement} requirement @param {Run} run @param {Axis} axis @param {AbortSignal} signal */
  constructor(scene, requirement, run, axis, signal) {
    this.scene = scene;
    this.axis = axis;
    this.requirement = requirement;
    const sets = run.sets.filter((it) => scene.sets.includes(it.name)).map((it) => stillsOf(it, run.sets.length === 1));
    this.sets = sets.map((stills) => ({ stills, times: stills.map((it) => it.time) }));
    this.overhead = new Overhead(sets);
    /** The chosen episode's place among the worst. */
    this.chosen = 0;
    this.zoom = 1;
    this.all = false;
    /** When the play began, and at which time in the log. @type {{now: number, at: number} | undefined} */
    this.playing = undefined;
    this.caption = el("output", { class: "caption", "aria-live": "off" });
    this.player = button("▶ Play", () => (this.playing ? this.pause() : this.play()), "play");
    const everything = button("Show all", () => {
      [this.all, this.zoom] = [!this.all, 1];
      everything.textContent = this.all ? "Follow" : "Show all";
      this.draw();
    });
    everything.hidden = scene.named.length === 0 && !scene.faults[0]?.objects.length;
    /** @param {string} sign @param {string} name @param {number} factor */
    const zoomer = (sign, name, factor) => button(sign, () => ((this.zoom *= factor), this.draw()), { "aria-label": name });
    const tools = el("div", "tools", this.caption, this.player, zoomer("+", "Closer", 1.5), zoomer("−", "Further away", 1 / 1.5), everything);
    this.element = el("div", "figure scene", tools, this.overhead.element);

    let near = false;
    const draw = () => near && this.draw();
    const lookout = new IntersectionObserver((news) => ((near = news[news.length - 1].isIntersecting), draw()), { rootMargin: "400px" });
    const observer = new ResizeObserver(draw);
    [lookout, observer].forEach((it) => it.observe(this.element));
    axis.addEventListener("cursor", draw, { signal });
    themes.addEventListener("change", () => this.draw(), { signal });
    signal.addEventListener("abort", () => [lookout, observer].forEach((it) => it.disconnect()));
    signal.addEventListener("abort", () => this.pause());
  }

  /** @param {Episode} episode */
  follow(episode) {
    this.chosen = this.requirement.episodes.indexOf(episode);
    this.draw();
  }

  draw() {
    const { scene, axis, requirement } = this;
    // On paper there is no cursor, so each scene is of its own episode.
    const printing = document.documentElement.classList.contains("printing");
    const wanted = (printing ? requirement.episodes[this.chosen]?.worstAt : undefined) ?? axis.cursor;
    const stills = this.sets.flatMap(({ stills, times }) => stills[indexAt(times, wanted)] ?? []);
    const stale = stills.filter((it) => wanted >= it.until);
    // Faults are those of the frame that is drawn.
    const at = Math.min(wanted, ...stale.map((it) => it.time));
    const boxes = stills.flatMap((it) => it.boxes);
    const failing = scene.faults.filter((it) => it.start <= at && at <= it.end);
    const faulty = new Set(failing.flatMap((it) => it.objects.map(keyOf)));
    const followed = new Set([...scene.named, ...(scene.faults[this.chosen]?.objects ?? [])].map(keyOf));
    const focus = boxes.filter((it) => followed.has(it.key));
    const mark = (/** @type {Box} */ box) => [faulty.has(box.key) && "fault", followed.has(box.key) && "followed"].filter(Boolean).join(" ");
    this.overhead.draw(boxes, this.all || focus.length === 0 ? boxes : focus, mark, this.zoom);

    const present = stills.reduce((sum, it) => sum + it.present, 0);
    const culprits = boxes.filter((it) => faulty.has(it.key)).map((it) => it.label);
    const words = [
      stale.length > 0 ? `≈ The last kept frame, of ${time(axis.run, at)}` : time(axis.run, at),
      (boxes.length < present ? `${boxes.length} of ` : "") + count(present, "object"),
      scene.faults.length < requirement.episodeCount && `only the worst ${count(scene.faults.length, "episode")} are marked`,
      culprits.length > 0 ? `at fault: ${culprits.slice(0, 8).join(", ")}${culprits.length > 8 ? "…" : ""}` : failing.length > 0 && "fails",
    ];
    this.caption.title = this.caption.textContent = words.filter(Boolean).join(" · ");
  }

  /** Moves the cursor in real time to the end of what the plots show, unless something else moves it. */
  play() {
    const { axis } = this;
    const rate = axis.run.clock === "index" ? 10 : 1;
    const start = axis.cursor >= axis.from && axis.cursor < (axis.stops[indexAt(axis.stops, axis.to)] ?? 0) ? axis.cursor : axis.from;
    const own = (this.playing = { now: performance.now(), at: start });
    let shown = axis.cursor;
    const step = () => {
      if (this.playing !== own) return;
      if (axis.cursor !== shown) return this.pause();
      const at = Math.min(axis.to, own.at + (rate * (performance.now() - own.now)) / 1000);
      const sample = Math.max(axis.from, axis.stops[indexAt(axis.stops, at)] ?? 0);
      if (sample !== shown) axis.point((shown = sample));
      if (at < axis.to) requestAnimationFrame(step);
      else this.pause();
    };
    this.player.textContent = "❚❚ Pause";
    step();
  }

  pause() {
    this.playing = undefined;
    this.player.textContent = "▶ Play";
  }
}
