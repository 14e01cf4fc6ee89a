import { byId, el } from "verge/dom";
import { withEvidence } from "verge/evidence";
import { findingsView } from "verge/findings";
import { themeButton } from "verge/theme";

/** @type {Findings & {evidence: Evidence}} */
const findings = JSON.parse(byId("findings", HTMLScriptElement).text);
document.title = `${findings.status}: ${findings.total === 1 ? findings.runs[0].title : `${findings.total} runs`} · Verge`;
const sources = findings.evidence.judged.flatMap(([item]) => /^(?:specification|context) (.*)/s.exec(item)?.[1] ?? []);
document.body.append(
  el("header", "bar", el("h1", {}, "Verge ", el("span", {}, "report")), el("span", "sources muted spacer", sources.join(", with ")), themeButton()),
  el("main", "page", withEvidence(findings.evidence, findingsView(findings, new AbortController().signal))),
);
