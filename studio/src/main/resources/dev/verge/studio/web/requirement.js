import { band } from "verge/band";
import { badge, button, el, fill } from "verge/dom";
import { count, curvesOf, duration, time, unpack } from "verge/figures";
import { plot } from "verge/plot";
import { SceneFigure } from "verge/scene";
import { Figure } from "verge/tracks";
import { explanation } from "verge/why";
/** @import { Axis } from "verge/axis" */

/** @typedef {(name: string, at: number) => Promise<Why[]>} Explain */

/** @type {Record<string, string>} */
const TITLES = { state: "", input: "", variable: "", output: "Output ", action: "Action " };

/**
 * A track for each curve, or for each group that belongs on one plot.
 * @param {Curve[]} curves @param {Run} run @param {Axis} axis @param {Float64Array} [shading]
 */
export function tracksOf(curves, run, axis, shading) {
  const of = (/** @type {string[]} */ ...kinds) => curves.filter((curve) => kinds.includes(curve.kind));
  /** @param {Curve[]} some */
  const grouped = (some) => [...new Set(some.map((it) => it.group))].map((group) => some.filter((it) => it.group === group));
  /** @param {string} title @param {Curve[]} some @param {number[]} always */
  const finite = (title, some, always) => {
    const known = some.filter((it) => it.values.some((value) => !Number.isNaN(value)) || !/^at (least|most)$/.test(it.name));
    return some.some((it) => it.values.some(Number.isFinite)) ? [plot(title, known, axis, { shading, always })] : [];
  };
  /** @param {Curve} curve */
  const single = (curve) => {
    if (curve.labels) return band(TITLES[curve.kind] + curve.name, curve, axis);
    const unit = curve.kind === "input" && run.inputs.find((input) => input.name === curve.name)?.unit;
    const named = { ...curve, name: unit ? `${curve.name} [${unit}]` : curve.name };
    return plot(TITLES[curve.kind].trim(), [named], axis, { shading, height: 64 });
  };
  /** The band above names the formula, if there is only one. @param {Curve[]} some */
  const brief = (some) => some.map((it) => (of("truth").length === 1 && it.name === of("truth")[0].name ? { ...it, name: "" } : it));
  const compared = new Set(of("side").map((curve) => curve.name.replace(/^`(.*)`$/, "$1")));
  const hidden = grouped(of("belief")).filter((some) => some.some((it) => it.values.some((p) => p > 1e-9 && p < 1 - 1e-9)));
  return [
    ...of("truth").map((curve) => band(curve.name, curve, axis)),
    ...finite("Transitions from the mode", brief(of("hops")).filter((it) => it.values.some(Boolean)), [0]),
    ...finite("Robustness", brief(of("margin")), [0]),
    ...grouped(of("time_to_violation")).map((some) => plot("Predicted time to violation [s]", some, axis, { shading, always: [0] })),
    ...finite("Probability so far", of("probability"), []),
    ...grouped(of("side", "bound")).flatMap((sides) => finite("", sides, [])),
    ...of("state").map(single),
    ...hidden.flatMap((beliefs) => finite(`Belief in ${beliefs[0].group}`, beliefs, [0, 1])),
    ...finite("Risk", of("risk"), [0]),
    ...of("input", "variable").filter((curve) => !compared.has(curve.name)).map(single),
    ...of("output", "action").map(single),
    ...of("verdict").map((curve) => band("Verdict", curve, axis)),
  ];
}

/**
 * One requirement: its plots, its episodes, and why.
 * @param {Requirement} requirement @param {Run} run @param {Axis} axis @param {AbortSignal} signal
 * @param {Explain} [explain] for samples other than the episodes' worst
 */
export function requirementView(requirement, run, axis, signal, explain) {
  const { name, episodes } = requirement;
  const why = el("div", { class: "why", "aria-live": "polite" });
  /** @type {Map<Episode, HTMLElement>} */
  const rows = new Map();

  const curves = curvesOf(run).filter((curve) => curve.requirements.includes(name));
  const scene = requirement.scene && new SceneFigure(requirement.scene, requirement, run, axis, signal);
  const plots = el("div");
  let [plotted, life] = [-1, new AbortController()];
  signal.addEventListener("abort", () => life.abort());

  /** Plots the formula for the objects and frozen values of an episode. @param {Episode} [episode] */
  function plotFor(episode) {
    const binding = episode?.binding ?? 0;
    if (plotted === (plotted = binding)) return;
    life.abort();
    life = new AbortController();
    const own = curves.filter((curve) => (curve.binding ?? binding) === binding);
    const tracks = tracksOf(own, run, axis, unpack(requirement.shadings[binding]));
    const focused = plots.contains(document.activeElement);
    const figure = tracks.length > 0 && new Figure(`Plots of ${name}`, tracks, axis, life.signal, choose).element;
    fill(plots, episode?.objects && el("h4", "binding", "Plots for ", el("code", {}, episode.objects)), figure);
    if (focused) /** @type {HTMLElement | null} */ (plots.querySelector(".stack"))?.focus();
  }

  /** @param {Episode | undefined} chosen */
  const mark = (chosen) => rows.forEach((row, episode) => row.setAttribute("aria-pressed", String(episode === chosen)));

  /** @param {Episode} episode */
  function show(episode) {
    mark(episode);
    plotFor(episode);
    scene?.follow(episode);
    fill(why, ...(episode.why ? explanation(`Why it fails at ${time(run, episode.why.time)}`, [episode.why], axis) : []));
  }

  /** @param {Episode} episode */
  function visit(episode) {
    show(episode);
    /** @type {(why: Why) => number[]} */
    const reach = (it) => [it.time, ...it.operands.flatMap(reach)];
    const times = [episode.start, episode.end, ...(episode.why ? reach(episode.why) : [])];
    axis.frame(Math.min(...times), Math.max(...times), run.samples);
    axis.point(episode.worstAt);
  }

  /** @param {number} at @param {number} slack */
  async function choose(at, slack) {
    const episode = episodes.find((it) => it.binding === plotted && it.start - slack <= at && at <= it.end + slack);
    const shown = episode && rows.get(episode)?.ariaPressed === "true" && axis.to - axis.from < axis.end;
    if (episode && !(shown && explain)) return visit(episode);
    const trees = (await explain?.(name, at)) ?? [];
    if (trees.length === 0) return;
    mark(shown ? episode : undefined);
    fill(why, ...explanation(`At ${time(run, trees[0].time)}`, trees, axis));
  }

  for (const episode of episodes.toSorted((a, b) => a.start - b.start)) {
    const length = episode.end > episode.start ? duration(run, episode.end - episode.start) : "an instant";
    const cells = [el("b", {}, time(run, episode.start)), el("span", {}, episode.objects ? `${episode.objects}, ${length}` : length), el("span", episode.shortfall.includes(" ") ? "long" : "short", episode.shortfall)];
    rows.set(episode, fill(button("", () => visit(episode), "episode"), ...cells));
  }
  plotFor(episodes[0]);
  if (episodes.length > 0) show(episodes[0]);
  else if (requirement.why) fill(why, ...explanation(requirement.chance ? "On the log as recorded" : "Why", [requirement.why], axis));

  const partial = episodes.length < requirement.episodeCount;
  const list = el("div", "rows", ...rows.values());
  const listing =
    episodes.length > 0 &&
    el(
      "div",
      "episodes",
      el("h4", {}, count(requirement.episodeCount, "episode"), partial && `; the worst ${episodes.length}`),
      el("div", "episode heading", el("span", {}, "From"), el("span", {}, "For"), el("span", "short", "Short by")),
      list,
    );
  requestAnimationFrame(() => (list.scrollTop = (rows.get(episodes[0])?.offsetTop ?? 0) - 56));
  const crowded = !run.exact && !curves.some((curve) => ["truth", "verdict"].includes(curve.kind));
  const aside = (listing || why.hasChildNodes()) && el("div", "aside", listing, why);
  return el(
    "section",
    { class: "card requirement", tabindex: "-1", "aria-label": name },
    el("header", {}, badge(requirement.status), el("h3", {}, name), el("span", "muted", requirement.headline)),
    requirement.description && el("p", "description", requirement.description),
    el("code", "formula", requirement.formula),
    ...requirement.remarks.map((remark) => el("p", "note", remark)),
    crowded && el("p", "muted", "There are too many requirements to plot the parts of all. Check this one by itself to see them."),
    el("div", "body", el("div", "figures", scene?.element, plots), aside),
  );
}
