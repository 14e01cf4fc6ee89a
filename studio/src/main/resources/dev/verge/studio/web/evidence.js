import { badge, el, table } from "verge/dom";
import { count, number } from "verge/figures";
import { matrixCards } from "verge/matrix";

/** @type {Record<string, string>} */
const TONES = { regressed: "bad", unknown: "doubt", worse: "warn", changed: "warn", better: "good" };

/**
 * The report: a view of the findings, among the cards that a reviewer needs.
 * @param {Evidence} evidence
 * @param {Node} findings
 */
export function withEvidence(evidence, findings) {
  const several = evidence.rows.length > 0;
  const [requirements, matrix] = several ? matrixCards(evidence) : [];
  const coverage = evidence.coverage.length > 0 && coverageCard(evidence);
  const leftOut = evidence.leftOut.length > 0 && el("p", "card note warn", `Left out: ${evidence.leftOut.join(", ")}`);
  const record = el(
    "section",
    { class: "card record", "aria-label": "What was judged" },
    el("header", {}, el("h2", {}, "What was judged")),
    table(["Item", "Value, or SHA-256"], evidence.judged.map(([name, value]) => [name, el("code", {}, value)])),
  );
  const body = several ? [requirements, coverage, matrix, findings] : [findings, coverage];
  return el("div", "cards", baselineCard(evidence), leftOut, ...body, record);
}

/** @param {Evidence} evidence */
function baselineCard({ baseline, status }) {
  if (!baseline) return null;
  const gated = baseline.objections.length > 0;
  const rows = baseline.changes.map(([kind, ...cells]) => [el("span", `badge ${TONES[kind]}`, kind), ...cells]);
  return el(
    "section",
    { class: `card changes ${gated ? `summary ${status}` : ""}`, "aria-label": "Baseline" },
    el("header", {}, gated && badge(status), el("h2", {}, `Against ${baseline.file}`), el("span", "muted", baseline.totals)),
    ...baseline.objections.map((text) => el("p", "note", el("b", {}, text))),
    rows.length > 0 && table(baseline.headings.map((text) => text[0].toUpperCase() + text.slice(1)), rows),
    ...baseline.remarks.map((text) => el("p", "note", text)),
  );
}

/** @param {Evidence} evidence */
function coverageCard({ coverage, counted }) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  coverage.forEach((it) => totals.set(it.environment, (totals.get(it.environment) ?? 0) + it.known + it.estimated));
  /** @param {number} seconds */
  const length = (seconds) => {
    if (seconds === 0) return "";
    if (counted) return count(Math.round(seconds), "step");
    return seconds >= 7200 ? `${number(seconds / 3600)} h` : `${number(seconds)} s`;
  };
  const hidden = coverage.some((it) => it.estimated > 0);
  const rows = coverage.map(({ environment, state, known, estimated, runs }) => {
    const whole = totals.get(environment) || 1;
    const part = (/** @type {string} */ kind, /** @type {number} */ seconds) => el("span", { class: kind, style: `width: ${(100 * seconds) / whole}%` });
    return [
      environment,
      el("b", {}, state),
      runs > 0 ? length(known) : el("span", "badge warn", estimated > 0 ? "Never for certain" : "Never tested"),
      ...(hidden ? [length(estimated)] : []),
      runs.toLocaleString("en"),
      el("div", "share", part("known", known), part("estimated", estimated)),
    ];
  });
  return el(
    "section",
    { class: "card coverage", "aria-label": "Environment coverage" },
    el("header", {}, el("h2", {}, "Environment coverage")),
    table(["Environment", "State", "Known for", ...(hidden ? ["Estimated"] : []), "Runs", "Share of the time"], rows),
  );
}
