import { badge, button, el } from "verge/dom";
import { number, time } from "verge/figures";
/** @import { Axis } from "verge/axis" */

/** @type {Record<Why["basis"], string>} */
const BASES = {
  same_sample: "",
  decided: "Its value comes from",
  throughout: "The same at every sample, as far as",
  no_sample: "There is no sample for it to look at.",
  between_samples: "Decided at an instant between samples.",
};

/** @param {Why} why @param {Axis} axis @param {boolean} alone whether it has no sibling @returns {HTMLElement} */
function part(why, axis, alone) {
  const margin = why.distance ?? (typeof why.margin === "number" ? `robustness ${number(why.margin)}` : "");
  // Rounding must not carry one side of a comparison across the other.
  const within = typeof why.margin === "number" ? Math.abs(why.margin) / 4 : why.margin === null ? Infinity : 0;
  const values = why.values.map(([name, value, least, most]) =>
    el("span", {}, el("code", {}, name), " = ", el("b", {}, least === null ? number(value, within) : `${number(least)} to ${number(most)}`)),
  );
  for (const [name, texts] of Object.entries(why.texts)) values.push(el("span", {}, el("code", {}, name), " = ", el("b", {}, texts.join(", then "))));
  const at = why.operands[0]?.time;
  const truth = why.truth === "unknown" && why.margin === 0 ? "boundary" : why.truth;
  return el(
    "li",
    why.decisive ? "decisive" : "",
    el(
      "div",
      "part",
      badge(truth),
      el(
        "div",
        {},
        el("code", { class: "text", title: why.text }, why.text),
        el("div", "facts", margin && el("span", {}, margin), why.decisive && !alone && el("i", {}, margin ? "sets the robustness above" : "decides")),
        el("div", "facts", ...values),
        why.basis !== "same_sample" &&
          el("div", "basis", BASES[why.basis], " ", at !== undefined && button(time(axis.run, at), () => axis.point(at), "link")),
      ),
    ),
    why.operands.length > 0 && el("ul", {}, ...why.operands.map((operand) => part(operand, axis, why.operands.length === 1))),
  );
}

/**
 * Formulas as trees, with each part's value and the sample that decided it.
 * @param {string} heading @param {Why[]} trees @param {Axis} axis
 */
export function explanation(heading, trees, axis) {
  return [el("h4", {}, heading), el("ul", "tree", ...trees.map((why) => part(why, axis, true)))];
}
