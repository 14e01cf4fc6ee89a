import { badge, button, el, table } from "verge/dom";
import { count, curvesOf, duration, time } from "verge/figures";
import { requirementView, tracksOf } from "verge/requirement";
import { Figure } from "verge/tracks";
/** @import { Axis } from "verge/axis" */
/** @import { Explain } from "verge/requirement" */

/**
 * One run: verdicts first, then each requirement, then the outputs and inputs.
 * @param {Run} run @param {Axis} axis @param {AbortSignal} signal @param {Explain} [explain]
 */
export function runView(run, axis, signal, explain) {
  const sections = run.requirements.map((it) => requirementView(it, run, axis, signal, explain));
  const verdicts = run.requirements.map((it, index) => {
    const jump = () => {
      sections[index].scrollIntoView();
      sections[index].focus({ preventScroll: true });
    };
    const episodes = it.episodeCount > 0 ? `, in ${count(it.episodeCount, "episode")}` : "";
    return el("li", {}, badge(it.status), button(it.name, jump, "link"), el("span", "muted", it.headline + episodes));
  });
  const notes = [
    ...run.reasons.filter((reason) => !run.requirements.some((it) => reason.startsWith(`${it.name} is violated`))),
    ...run.inputs.flatMap(({ name, tag, values }) =>
      tag === null || values > 0 ? [] : [`${name} is never known: it comes from context reports with the tag “${tag}”, and this run had none. Give a file of them as --context.`],
    ),
    ...run.surprises.map((it) => `Surprise at ${time(run, it.time)}: the model of ${it.environment} gave the evidence no chance.`),
    ...(run.problem ? [run.problem] : []),
  ];
  const rest = tracksOf(curvesOf(run).filter((curve) => curve.kind !== "belief" && curve.requirements.length === 0), run, axis);
  const inputs = run.inputs.map((it) => [
    el("code", {}, it.name),
    it.tag === null ? it.column : `context reports of ${it.tag}`,
    it.unit,
    it.values.toLocaleString("en"),
    duration(run, it.silence),
  ]);
  const actions = run.actions.map((it) => [
    button(time(run, it.time), () => axis.point(it.time), "link"),
    el("code", {}, `${it.name}(${it.arguments.join(", ")})`, it.objects && ` for ${it.objects}`),
  ]);
  const extent = `${count(run.samples, "sample")}, ${time(run, 0)} to ${time(run, run.duration)}`;
  return [
    el(
      "section",
      `card summary ${run.status}`,
      el("header", {}, badge(run.status), el("h2", {}, run.title), el("span", "muted", extent)),
      el("ul", "verdicts", ...verdicts),
      ...notes.map((note) => el("p", "note", note)),
    ),
    ...sections,
    rest.length > 0 &&
      el("section", "card", el("h3", {}, "Outputs, actions and other signals"), new Figure("Outputs", rest, axis, signal).element),
    actions.length > 0 &&
      el(
        "section",
        "card actions",
        el("h3", {}, count(run.actionCount, "action"), actions.length < run.actionCount && `; the first ${actions.length}`),
        table(["Time", "Action"], actions),
      ),
    el(
      "section",
      "card",
      el("h3", {}, "Inputs"),
      table(["Input", "From", "Unit", "Values", "Longest silence"], inputs),
      !run.exact &&
        el("p", "muted", "The plots keep the extremes and gaps of each short stretch, and more around the worst episodes. A value marked ≈ is read off the line between two kept samples. In a striped stretch, a state changes more often than is shown. Those under “Why” are exact."),
    ),
  ];
}
