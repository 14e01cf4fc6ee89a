import { ask, message } from "verge/api";
import { el } from "verge/dom";
import { count, number } from "verge/figures";
import { empty } from "verge/tabs";
/** @import { Subject } from "verge/api" */

/** @param {boolean} possible @param {boolean} permanently */
function prospect(possible, permanently) {
  if (!possible) return "Never, whatever the run.";
  return permanently ? "Not ruled out, and the verdict may become permanent." : "Not ruled out, but no finite log settles it.";
}

/** @param {Explanation["horizon"]} horizon */
function reach({ seconds, samples }) {
  if (typeof seconds !== "number") return "Without bound.";
  const parts = [...(seconds > 0 ? [`${number(seconds)} s`] : []), ...(samples > 0 ? [count(samples, "sample")] : [])];
  return parts.join(" and ") || "Not at all.";
}

/** @param {Explanation} it @returns {[string, ...(Node | string)[]][]} */
function facts(it) {
  const code = (/** @type {string} */ text) => el("code", {}, text);
  const summary = it.finite_summary
    ? "Found: each verdict comes as early as arithmetic allows."
    : "Not found: verdicts are sound, but a permanent one may come late.";
  return [
    ["As parsed", code(it.parsed)],
    ["Runs", it.finite ? "Finite: a run may stop after any sample." : "Endless.", it.assuming ? ` Assuming ${it.assuming}.` : ""],
    ["Lookback form", it.lookback ? code(it.lookback) : "The same: it has no primes."],
    ["Finite summary", it.lookback ? summary : "Not needed.", it.conditions?.length ? " It rests on:" : "", ...(it.conditions ?? []).map(code)],
    ["Being satisfied", prospect(it.satisfiable, it.may_become_satisfied)],
    ["Being violated", prospect(it.violable, it.may_become_violated)],
    ["Looks ahead", reach(it.horizon)],
    ["Monitor", it.states > 0 ? `Automata of ${count(it.states, "state")}.` : "Three-valued evaluation, with no automaton."],
  ];
}

/** What `verge explain` says of each formula. @param {Subject} subject */
export async function analysisView(subject) {
  try {
    const cards = Object.entries((await ask("explain", subject)).requirements).map(([name, it]) =>
      el(
        "section",
        "card",
        el("h3", {}, name),
        el("dl", {}, ...facts(it).flatMap(([term, ...details]) => [el("dt", {}, term), el("dd", {}, ...details)])),
        ...it.notes.map((note) => el("p", "note", note)),
      ),
    );
    return cards.length > 0 ? el("div", "cards", ...cards) : empty("No formulas", "Machines are under Automata.");
  } catch (error) {
    return empty("No analysis", message(error));
  }
}
