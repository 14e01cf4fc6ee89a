import { byId, el } from "verge/dom";
import { withEvidence } from "verge/evidence";
import { findingsView } from "verge/findings";
import { themeButton } from "verge/theme";

/** @type {Findings & {evidence: Evidence}} */
const findings = JSON.parse(byId("findings", HTMLScriptElement).text);
document.title = `${findings.status}: ${findings.total === 1 ? findings.runs[0].title : `${findings.total} runs`} · Verge`;
document.body.append(
  el("header", "bar", el("h1", {}, "Verge ", el("span", {}, "report")), el("span", "spacer"), themeButton()),
  el("main", "page", withEvidence(findings.evidence, findingsView(findings, new AbortController().signal))),
);
