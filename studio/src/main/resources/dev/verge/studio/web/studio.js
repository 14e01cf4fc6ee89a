import { analysisView } from "verge/analysis";
import { activity, ask, busyFor, call, cancel, message } from "verge/api";
import { automataView } from "verge/automata";
import { byId, el } from "verge/dom";
import { storedDraft, storeDraft } from "verge/drafts";
import { Editor } from "verge/editor";
import { findingsView } from "verge/findings";
import { Inputs } from "verge/inputs";
import { liveView, news } from "verge/live";
import { empty, Tabs } from "verge/tabs";
import { themeButton } from "verge/theme";
import { verdictsView } from "verge/verdicts";
/** @import { Subject } from "verge/api" */
/** @import { Axis } from "verge/axis" */

/** Milliseconds: the pause in typing that starts a check, and the age at which a newer one cancels it. */
const [PAUSE, PATIENCE] = [250, 6000];

const [menu, problem, stop] = [byId("examples", HTMLSelectElement), byId("problem", HTMLElement), byId("cancel", HTMLButtonElement)];
let [example, fileName] = ["", "requirements.verge"];
let [version, checking, timer] = [0, false, 0];
/** @type {{log?: File, signals: Signal[]}} */
let surveyed = { signals: [] };
/** The latest text that compiled, and what came of it. @type {{subject: Subject, checked: Checked, results?: Node} | undefined} */
let latest;
/** @type {{run: Run, axis: Axis} | undefined} */
let shown;
let life = new AbortController();

/** Why there is no run to show. */
function absence() {
  if (!latest) return empty(problem.hidden ? "Working…" : "No results yet");
  if (latest.checked.logError) return empty("The log cannot be judged", latest.checked.logError);
  return latest.subject.files.log
    ? empty("Add a requirement", "For example:", el("code", "formula", "require positive: G x > 0"))
    : empty("Add a log", "Paste one under the editor, or drop a file anywhere on this page.");
}

const tabs = new Tabs(byId("views", HTMLElement), {
  Results: () => latest?.results ?? absence(),
  Verdicts: (signal) => (shown ? verdictsView(shown.run, shown.axis, signal) : absence()),
  Automata: (signal) => (latest ? automataView(latest.subject, latest.checked, shown, signal) : absence()),
  Analysis: () => (latest ? analysisView(latest.subject) : absence()),
  Live: liveView,
});
const editor = new Editor(byId("editor", HTMLElement), () => surveyed.signals, changed);
const inputs = new Inputs((text, name) => ((menu.value = ""), open(text, name, "")), changed, complain);

/** @param {string} text @param {string} name @param {string} folder of the example whose files it may read, if any */
function open(text, name, folder) {
  [example, fileName] = [folder, name];
  editor.text = text;
}

/** @param {string} text empty if all is well */
function complain(text) {
  problem.textContent = text.replace(/^editor:(\d+):\d+/gm, "Line $1");
  problem.hidden = !text;
  if (/--(time|period|reorder|key|context)/.test(text)) byId("more", HTMLDetailsElement).open = true;
  editor.keepCaretInView();
}

function changed() {
  version++;
  document.body.dataset.state = "waiting";
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE);
}

async function check() {
  if (checking) {
    if (busyFor() > PATIENCE) await cancel().catch(message);
    return void (timer = setTimeout(check, PAUSE));
  }
  checking = true;
  const asked = version;
  const fields = { ...inputs.settings, specification: editor.text, example };
  const subject = { fields, files: { log: inputs.log, context: inputs.context } };
  const answer = await ask("check", subject).catch(message);
  checking = false;
  if (asked !== version) return;
  const failed = typeof answer === "string";
  editor.mark(failed ? [answer] : answer.warnings, failed ? "error" : "warning");
  complain(failed ? answer : (answer.logError ?? answer.warnings.join("\n")));
  tabs.banner.hidden = !document.body.classList.toggle("stale", failed && latest !== undefined);
  if (!failed) present(subject, answer);
  if (!failed || !latest) tabs.refresh("Results", "Verdicts", "Automata", "Analysis");
  if (surveyed.log !== subject.files.log) {
    const survey = subject.files.log && (await ask("signals", subject).catch(() => undefined));
    surveyed = { log: subject.files.log, signals: survey?.signals ?? [] };
  }
  if (asked === version) document.body.dataset.state = failed || answer.logError ? "failed" : "ready";
}

/** @param {Subject} subject @param {Checked} checked */
function present(subject, checked) {
  const before = latest?.subject.files.log === subject.files.log ? shown?.axis : undefined;
  life.abort();
  life = new AbortController();
  shown = undefined;
  latest = { subject, checked };
  if (!checked.findings) return;
  for (const run of checked.findings.runs) run.title = `${subject.files.log?.name}${run.key && ` [${run.key}]`}`;
  for (const run of checked.findings.others) run.title = run.title.replace(/^[^[]*/, `${subject.files.log?.name} `);
  latest.results = findingsView(checked.findings, life.signal, {
    shown(run, axis) {
      // An edit leaves the view where it was.
      if (before && !shown && before.end === axis.end) Object.assign(axis, { from: before.from, to: before.to, cursor: before.cursor });
      if (shown) tabs.refresh("Verdicts", "Automata");
      shown = { run, axis };
    },
    async explain(name, at) {
      if (!shown || !Object.hasOwn(checked.stages, name)) return [];
      const answer = await ask("why", subject, { name, at: at.toFixed(9), origin: shown.run.origin, run: shown.run.key }).catch(message);
      return typeof answer === "string" ? (complain(answer), []) : answer.why;
    },
  });
}

function report() {
  const busy = busyFor();
  byId("state", HTMLElement).textContent = busy > 400 ? `Working… ${Math.floor(busy / 1000)} s` : "";
  stop.hidden = busy < 1000;
  if (busy >= 0) setTimeout(report, 300);
}

/** @param {Example} chosen */
function load(chosen) {
  const { folder, specification } = chosen;
  // Imports are from the folder that the studio was started in, unless the example has its own.
  open(specification.text, specification.name, /import\s+"|empirical/.test(specification.text) ? folder : "");
  inputs.borrow(chosen);
  byId("panel-results", HTMLElement).scrollTop = 0;
}

document.querySelector(".bar")?.append(themeButton());
activity.addEventListener("change", report);
stop.addEventListener("click", () => cancel().catch(message));
byId("save", HTMLButtonElement).addEventListener("click", () => {
  el("a", { href: URL.createObjectURL(new Blob([editor.text])), download: fileName }).click();
});

/** @type {Example[]} */
const examples = await (await call("/api/examples")).json();
for (const folder of new Set(examples.map((it) => it.folder))) {
  const options = examples.flatMap((it, index) => {
    if (it.folder !== folder) return [];
    const title = /^# *(.*?)(\. |\.?$)/m.exec(it.specification.text)?.[1] ?? it.specification.name;
    const twins = examples.filter((other) => other.specification.text === it.specification.text).length > 1;
    return [new Option(twins ? `${title} (${(it.context ?? it.log).name})` : title, String(index))];
  });
  menu.append(el("optgroup", { label: folder }, ...options));
}
menu.addEventListener("change", () => menu.value && load(examples[Number(menu.value)]));

const draft = storedDraft();
if (draft) {
  menu.value = draft.chosen;
  open(draft.text, draft.fileName, draft.example);
  if (draft.inputs) inputs.restore(draft.inputs);
} else {
  menu.value = String(Math.max(0, examples.findIndex((it) => it.context?.name === "snow.csv")));
  load(examples[Number(menu.value)]);
}
const store = () => {
  const { text } = editor;
  const own = text.trim() !== "" && !examples.some((it) => it.specification.text === text);
  storeDraft({ text, fileName, example, chosen: menu.value, inputs: inputs.store() }, own);
};
addEventListener("pagehide", store);
activity.addEventListener("change", store);
if ((await news(Number.MAX_SAFE_INTEGER)).followed) tabs.select("Live");
