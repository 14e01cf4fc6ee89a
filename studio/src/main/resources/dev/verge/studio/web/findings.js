import { Axis } from "verge/axis";
import { badge, button, el, fill, table } from "verge/dom";
import { count, curvesOf, number } from "verge/figures";
import { runView } from "verge/run";
/** @import { Explain } from "verge/requirement" */

/**
 * All that a check found. Of several runs, it lists all and shows one.
 * @param {Findings} findings
 * @param {AbortSignal} signal ends its life
 * @param {{explain?: Explain, shown?: (run: Run, axis: Axis) => void}} hooks
 */
export function findingsView(findings, signal, { explain, shown } = {}) {
  const stage = el("div", "cards");
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());
  const choices = findings.runs.map((run) => button(run.title, () => show(run), "link"));

  /** @param {Run} run */
  function show(run) {
    life.abort();
    life = new AbortController();
    choices.forEach((choice, index) => (choice.ariaPressed = String(findings.runs[index] === run)));
    const axis = new Axis(run, curvesOf(run));
    axis.cursor = run.requirements.find((it) => it.episodes.length > 0)?.episodes[0].worstAt ?? 0;
    shown?.(run, axis);
    fill(stage, ...runView(run, axis, life.signal, explain));
  }

  if (findings.runs.length > 0) show(findings.runs[0]);
  const rows = [
    ...findings.errors.map((error) => [badge("error"), "", "", error]),
    ...findings.runs.map((run, index) => [badge(run.status), choices[index], number(run.margin), run.reasons[0]]),
    ...findings.others.map((run) => [badge(run.status), run.title, number(run.margin), run.reason]),
  ];
  const partial = findings.others.length > 0;
  const listed = findings.runs.length + findings.others.length;
  const listing =
    (findings.total > 1 || findings.errors.length > 0) &&
    el(
      "section",
      `card summary runs ${findings.status}`,
      el(
        "header",
        {},
        badge(findings.status),
        el("h2", {}, `${count(findings.total, "run")} judged`),
        partial && el("span", "muted", `The worst ${findings.runs.length} have plots.`),
        listed < findings.total && el("span", "muted", `The worst ${listed} are listed.`),
      ),
      table(["Outcome", "Run", "Least margin", "Reason"], rows),
    );
  return el("div", "cards", listing, stage);
}
