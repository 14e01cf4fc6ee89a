import { ask, message } from "verge/api";
import { button, el, fill } from "verge/dom";
import { indexAt, time } from "verge/figures";
import { empty } from "verge/tabs";
import { verdictBands } from "verge/verdicts";
/** @import { Subject } from "verge/api" */
/** @import { Axis } from "verge/axis" */

/** @type {Record<string, string>} */
const STAGES = {
  verdicts: "monitor, with current verdicts",
  monitor: "minimal monitor",
  nfa: "NFA",
  dfa: "DFA",
  buchi: "Büchi",
  generalised: "generalised Büchi",
  alternating: "alternating",
  product: "product with the environment",
};

/** The choice outlasts edits. */
let remembered = "";

/** The server's picture, restyled by the page. @param {Automaton} automaton @param {boolean} machine whether marked states are errors */
function picture(automaton, machine) {
  const svg = document.importNode(new DOMParser().parseFromString(automaton.svg, "image/svg+xml").documentElement, true);
  svg.querySelector("style")?.remove();
  svg.setAttribute("role", "img");
  // Below this its text could not be read.
  svg.style.minWidth = `${0.7 * Number(svg.getAttribute("width"))}px`;
  // The first text is the caption, and the first line and dot are the arrow to the first state.
  const caption = svg.querySelector("text");
  caption?.remove();
  if (!automaton.start) ["polyline", ".dot"].forEach((part) => svg.querySelector(part)?.remove());
  svg.querySelectorAll(".state").forEach((state, index) => {
    state.classList.toggle("error", machine ? Boolean(state.nextElementSibling?.matches(".marked")) : automaton.states[index] === "violated");
  });
  const frame = el("div", { class: "diagram fitted", tabindex: "0", role: "group", "aria-label": "Diagram" }, svg);
  const size = button("Actual size", () => (size.textContent = frame.classList.toggle("fitted") ? "Actual size" : "Shrink"));
  return { frame, footer: el("div", "choices", el("span", "muted spacer", caption?.textContent), size) };
}

/** Lights the present states as the cursor moves. @param {Automaton} automaton @param {Element} frame @param {Axis} axis @param {AbortSignal} signal */
function scrubber(automaton, frame, axis, signal) {
  const slider = el("input", { type: "range", min: "0", max: String(axis.stops.length - 1), "aria-label": "Sample" });
  const [clock, words] = [el("output"), el("p", "present")];
  const times = automaton.changes.map(([at]) => at);

  function light() {
    const index = indexAt(times, axis.cursor);
    const beyond = automaton.cut && index === times.length - 1;
    const lit = beyond ? [] : (automaton.changes[index]?.[1] ?? []);
    frame.querySelectorAll(".state").forEach((state, number) => state.classList.toggle("lit", lit.includes(number)));
    const box = frame.querySelector(".lit")?.getBoundingClientRect();
    const view = frame.getBoundingClientRect();
    if (box && (box.left < view.left || box.right > view.right)) frame.scrollLeft += box.left - view.left - view.width / 3;
    slider.value = String(indexAt(axis.stops, axis.cursor));
    clock.textContent = slider.ariaValueText = time(axis.run, axis.cursor);
    const names = lit.map((state) => automaton.states[state] || String(state)).join(" · ");
    const none = index < 0 ? "It has not started yet." : beyond ? "There are too many changes to follow this far." : "In no state: no run is left.";
    fill(words, names ? "After this sample: " : none, names && el("b", {}, names));
  }

  slider.addEventListener("input", () => axis.point(axis.stops[slider.valueAsNumber]));
  axis.addEventListener("cursor", light, { signal });
  light();
  return [el("div", "choices", slider, clock), words];
}

/**
 * A menu of every automaton in the specification, and the chosen one.
 * @param {Subject} subject @param {Checked} checked @param {{run: Run, axis: Axis} | undefined} shown @param {AbortSignal} signal
 */
export async function automataView(subject, checked, shown, signal) {
  const option = (/** @type {string} */ name, /** @type {string} */ stage) =>
    el("option", { value: JSON.stringify({ name, stage }) }, stage ? `${name}: ${STAGES[stage]}` : name);
  const formulas = Object.entries(checked.stages);
  const groups = formulas.map(([name, stages]) =>
    el("optgroup", { label: name }, ...Object.keys(STAGES).filter((it) => stages.includes(it)).map((it) => option(name, it))),
  );
  const structures = el("optgroup", { label: "Environments, modes and machines" }, ...checked.structures.map((it) => option(it, "")));
  const menu = el("select", { id: "automaton", "aria-label": "Automaton" }, ...[structures, ...groups].filter((it) => it.hasChildNodes()));
  const windowed = formulas.filter(([, stages]) => stages.length === 0).map(([name]) => name);
  const lacking = `A formula has no automaton if it has a window on a future operator, or looks ahead inside a past one: ${windowed.join(", ")}.`;
  if (menu.length === 0) return empty("No automata", windowed.length > 0 ? lacking : "Add a requirement.");
  if ([...menu.options].some((it) => it.value === remembered)) menu.value = remembered;
  const stage = el("div", "cards");
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  async function draw() {
    life.abort();
    const own = (life = new AbortController()).signal;
    stage.ariaBusy = "true";
    const choice = JSON.parse(menu.value);
    const chance = choice.stage && checked.chances[choice.name];
    const run = shown && !chance ? { origin: shown.run.origin, run: shown.run.key } : {};
    const answer = await ask("automaton", subject, { ...choice, ...run }).catch(message);
    if (own.aborted) return;
    stage.ariaBusy = "false";
    if (typeof answer === "string") return void fill(stage, el("p", "note", answer));
    const { frame, footer } = picture(answer, !choice.stage);
    const unlit = chance
      ? `This is the formula under ${chance}. Each possible run is in a state of its own, so none is lit.`
      : "With a log, the present state is lit.";
    const controls = shown && !chance ? scrubber(answer, frame, shown.axis, own) : [el("p", "muted", unlit)];
    fill(stage, ...controls, frame, footer);
  }

  menu.addEventListener("change", () => {
    remembered = menu.value;
    void draw();
  });
  await draw();
  return el(
    "div",
    "cards",
    el("section", "card", el("div", "choices", menu), stage, windowed.length > 0 && el("p", "muted", lacking)),
    shown && el("section", "card", el("h3", {}, "Verdicts"), verdictBands(shown.run, shown.axis, signal)),
  );
}
