import { analysisView } from "verge/analysis";
import { activity, ask, busyFor, call, cancel, message } from "verge/api";
import { automataView } from "verge/automata";
import { button, byId, el } from "verge/dom";
import { storedDraft, storeDraft } from "verge/drafts";
import { Editor } from "verge/editor";
import { findingsView } from "verge/findings";
import { Inputs } from "verge/inputs";
import { definedIn } from "verge/language";
import { liveView, news } from "verge/live";
import { signalsView } from "verge/signals";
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
/** What the logs hold, or why that is not known. @type {{subject?: Subject, logs: Survey[] | string}} */
let surveyed = { logs: [] };
/** The latest text that compiled, and what came of it. @type {{subject: Subject, checked: Checked, results?: Node} | undefined} */
let latest;
/** @type {{run: Run, axis: Axis} | undefined} */
let shown;
let life = new AbortController();

/** @param {Subject} subject */
const logNames = (subject) => subject.files.filter((it) => it.role === "log").map((it) => it.file.name);

/** Whether two questions are about the same files, read in the same way. @param {Subject | undefined} one @param {Subject} other */
function sameLog(one, other) {
  const reading = (/** @type {Subject} */ it) => JSON.stringify([{ ...it.fields, specification: "" }, it.files.map(({ bus }) => bus)]);
  return one !== undefined && reading(one) === reading(other) && one.files.every((it, index) => it.file === other.files[index].file);
}

/** @returns {Vocabulary} */
function vocabulary() {
  const signals = typeof surveyed.logs === "string" ? [] : surveyed.logs.flatMap((it) => it.signals);
  // The text may have lost some of its own names since it last compiled.
  const own = definedIn(latest?.subject.fields.specification ?? "");
  const [values, functions] = [latest?.checked.values, latest?.checked.functions].map((names) => names?.filter((it) => !own.has(it)) ?? []);
  return { signals, values, functions };
}

function signalsPanel() {
  const { subject, logs } = surveyed;
  if (typeof logs === "string") return empty("The log cannot be read", logs, button("Try again", () => ((surveyed.subject = undefined), changed())));
  return subject && logs.length > 0 ? signalsView(logs, logNames(subject), editor) : subject ? noLog() : empty("Working…");
}

const noLog = () => empty("Add a log", "Paste one under the editor, or drop a file anywhere on this page.");

/** @param {string} text */
const placed = (text) => text.replace(/^editor:(\d+):\d+/gm, "Line $1");

/** Why there is no run to show. */
function absence() {
  if (!latest) return empty(problem.hidden ? "Working…" : "No results yet");
  const { logError } = latest.checked;
  if (logError) return empty(logError.startsWith("editor:") ? "A name is not known" : "The log cannot be judged", placed(logError).split("\n")[0]);
  return latest.subject.files.length > 0
    ? empty("Add a requirement", "For example:", el("code", "formula", "require positive: G x > 0"))
    : noLog();
}

const tabs = new Tabs(byId("views", HTMLElement), {
  Results: () => latest?.results ?? absence(),
  Signals: signalsPanel,
  Verdicts: (signal) => (shown ? verdictsView(shown.run, shown.axis, signal) : absence()),
  Automata: (signal) => (latest ? automataView(latest.subject, latest.checked, shown, signal) : absence()),
  Analysis: () => (latest ? analysisView(latest.subject) : absence()),
  Live: liveView,
});
const editor = new Editor(byId("editor", HTMLElement), vocabulary, changed);
const inputs = new Inputs((text, name) => ((menu.value = ""), open(text, name, "")), changed, complain);

/** @param {string} text @param {string} name @param {string} folder of the example whose files it may read, if any */
function open(text, name, folder) {
  [example, fileName] = [folder, name];
  editor.text = text;
}

/** @param {string} text empty if all is well */
function complain(text) {
  problem.textContent = placed(text);
  problem.hidden = !text;
  if (/\s--[a-z]|'--/.test(text)) byId("more", HTMLDetailsElement).open = true;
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
  const subject = { fields, files: inputs.files };
  const answer = await ask("check", subject).catch(message);
  checking = false;
  if (asked !== version) return;
  const failed = typeof answer === "string";
  const error = failed ? answer : answer.logError;
  const messages = error !== undefined || failed ? [error ?? ""] : answer.warnings;
  editor.mark(messages, error ? "error" : "warning");
  complain(messages.join("\n"));
  tabs.banner.hidden = !document.body.classList.toggle("stale", failed && latest !== undefined);
  if (!failed) present(subject, answer);
  if (!failed || !latest) tabs.refresh("Results", "Verdicts", "Automata", "Analysis");
  if (!sameLog(surveyed.subject, subject)) {
    const logs = subject.files.length > 0 ? await ask("signals", subject).then((it) => it.logs, message) : [];
    surveyed = { subject, logs };
    tabs.refresh("Signals");
  }
  if (asked === version) document.body.dataset.state = error ? "failed" : "ready";
}

/** @param {Subject} subject @param {Checked} checked */
function present(subject, checked) {
  const before = sameLog(latest?.subject, subject) ? shown?.axis : undefined;
  life.abort();
  life = new AbortController();
  shown = undefined;
  latest = { subject, checked };
  if (!checked.findings) return;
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
