import { call, message } from "verge/api";
import { Axis } from "verge/axis";
import { band } from "verge/band";
import { badge, button, el, fill, table } from "verge/dom";
import { count, number } from "verge/figures";
import { plot } from "verge/plot";
import { empty } from "verge/tabs";
import { Figure } from "verge/tracks";

const KEPT = 20_000;
const COMMAND = "verge watch SPEC --json --all | verge serve --follow";

/** @param {number} since @returns {Promise<{followed: boolean, ended: boolean, next: number, lines: string[]}>} */
export async function news(since) {
  return (await call(`/api/live?since=${since}`)).json();
}

/** @param {string} text @returns {LiveLine[]} none if it is no line of `watch --json` */
function parse(text) {
  try {
    const line = JSON.parse(text);
    return typeof line.time === "number" && line.verdicts && line.outputs && line.actions ? [line] : [];
  } catch {
    return [];
  }
}

/** @param {LiveLine[]} lines @param {string} kind @param {string} name @param {unknown[]} given @returns {Curve} */
function curve(lines, kind, name, given) {
  const times = lines.map((line) => line.time - lines[0].time);
  const caption = { kind, name, group: name, requirements: [], times };
  const real = (/** @type {unknown} */ it) => (it === "inf" ? Infinity : it === "-inf" ? -Infinity : typeof it === "number" ? it : NaN);
  if (given.every((it) => it === null || !Number.isNaN(real(it)))) return { ...caption, values: given.map(real) };
  const flags = given.some((it) => typeof it === "boolean");
  const labels = flags ? ["false", "true"] : [...new Set(given.filter((it) => it !== null).map(String))];
  const codes = new Map(labels.map((label, code) => [label, code]));
  return { ...caption, labels, values: given.map((it) => (it === null ? NaN : (codes.get(String(it)) ?? NaN))) };
}

/** @param {LiveLine} line @param {LiveLine | undefined} before @returns {(Node | string)[][]} */
function events(line, before) {
  const at = `${line.time} s`;
  const text = (/** @type {unknown} */ it) => (typeof it === "number" ? number(it) : String(it ?? "unknown"));
  return [
    ...Object.entries(line.verdicts).flatMap(([name, it]) => (before?.verdicts[name] === it ? [] : [[at, name, badge(it)]])),
    ...(line.episodes ?? []).map((it) => [at, it.requirement, it.end === null ? `Episode starts at ${it.start} s` : `Episode ends at ${it.end} s`]),
    ...line.actions.map((it) => [at, "Action", el("code", {}, `${it.name}(${it.arguments.map(text).join(", ")})`)]),
  ];
}

/** One key's latest lines. @param {LiveLine[]} lines @param {AbortSignal} signal */
function run(lines, signal) {
  const last = lines[lines.length - 1];
  const curves = [
    ...Object.keys(last.verdicts).map((name) => curve(lines, "verdict", name, lines.map((it) => it.verdicts[name]))),
    ...Object.keys(last.outputs).map((name) => curve(lines, "output", name, lines.map((it) => it.outputs[name]))),
  ];
  const axis = new Axis({ clock: "seconds", origin: String(lines[0].time), duration: last.time - lines[0].time }, curves.slice(0, 1));
  axis.cursor = axis.run.duration;
  const tracks = curves.map((it) => (it.labels ? band(it.name, it, axis) : plot("Output", [it], axis)));
  const latest = [];
  for (let index = lines.length - 1; index >= 0 && latest.length < 100; index--) {
    latest.push(...events(lines[index], lines[index - 1]).reverse());
  }
  return [
    el("ul", "verdicts", ...Object.entries(last.verdicts).map(([name, it]) => el("li", {}, badge(it), name))),
    new Figure("Live plots", tracks, axis, signal).element,
    table(["Time", "What", "Event"], latest),
  ];
}

/** Follows `verge watch`. @param {AbortSignal} signal */
export function liveView(signal) {
  /** @type {LiveLine[]} */
  let lines = [];
  let [next, skipped, foreign, paused] = [0, 0, 0, false];
  let life = new AbortController();
  const [state, stage, view] = [el("span", "muted spacer"), el("div", "cards"), el("div")];
  const keys = el("select", { "aria-label": "Key", hidden: "" });
  const pause = button("Pause", () => {
    paused = !paused;
    pause.textContent = paused ? "Resume" : "Pause";
    if (!paused) draw();
  });
  const card = el("section", "card live", el("div", "choices", el("h3", {}, "Live"), state, keys, pause), stage);

  function draw() {
    const known = new Set([...keys.options].map((it) => it.value));
    keys.append(...[...new Set(lines.map((it) => it.key ?? ""))].filter((it) => !known.has(it)).map((it) => new Option(it, it)));
    keys.hidden = keys.length < 2;
    life.abort();
    life = new AbortController();
    const own = lines.filter((line) => (line.key ?? "") === keys.value);
    fill(stage, ...(own.length > 0 ? run(own, life.signal) : [el("p", "muted", "Waiting for a line…")]));
  }

  async function poll() {
    const answer = await news(next).catch(message);
    if (typeof answer === "string") return void fill(view, empty("The live view has stopped", answer));
    if (!answer.followed) {
      return void fill(view, empty("Follow a running monitor", "Start the studio at the end of a pipe:", el("code", "formula", COMMAND)));
    }
    const parsed = answer.lines.flatMap(parse);
    skipped += answer.next - next - answer.lines.length;
    foreign += answer.lines.length - parsed.length;
    lines = lines.concat(parsed).slice(-KEPT);
    state.textContent = [
      answer.ended ? "The stream has ended" : "Following",
      count(answer.next, "line"),
      ...(answer.next > KEPT ? [`the last ${KEPT.toLocaleString("en")} are kept`] : []),
      ...(skipped > 0 ? [`${skipped.toLocaleString("en")} were never shown`] : []),
      ...(foreign > 0 ? [`${foreign} not understood: does watch have --json?`] : []),
    ].join(" · ");
    if (!view.hasChildNodes() || (parsed.length > 0 && !paused)) draw();
    if (!view.hasChildNodes()) view.append(card);
    next = answer.next;
    if (!answer.ended && !signal.aborted) setTimeout(poll, 300);
  }

  keys.addEventListener("change", draw);
  void poll();
  return view;
}
