import { copies, message, remote, remoteFile, UPLOAD_LIMIT } from "verge/api";
import { button, byId, el, fill } from "verge/dom";

/** A text log up to this size can be edited in the page. */
const EDITABLE = 200_000;
/** As in the server's Limits. */
const SPECIFICATION_LIMIT = 4 * 2 ** 20;
/** As many as the server keeps. */
const MOST_FILES = 16;

/** @type {Record<Role, string>} */
const ROLES = { log: "Merged with", context: "Context", dbc: "DBC" };

/** The start of a file; empty if it cannot be read, which shows once it is sent. @param {File} file @param {number} bytes */
const head = (file, bytes) => file.slice(0, bytes).text().catch(() => "");

/** What a file is for, by its ending or by the names in its first line. @param {File} file @returns {Promise<Role>} */
async function roleOf(file) {
  if (/\.dbc$/i.test(file.name)) return "dbc";
  const names = (await head(file, 400)).trimStart().split("\n")[0].toLowerCase().split(/\W+/);
  return ["location", "tag", "value"].every((it) => names.includes(it)) ? "context" : "log";
}

/** The ending of the format that pasted text is in. @param {string} text */
function ending(text) {
  if (/^\s*\{/.test(text)) return "jsonl";
  if (/^\s*\[/.test(text)) return "json";
  return /^\s*\w+\s*=/.test(text) ? "trace" : "csv";
}

/** The text of a file that may be a specification; undefined if it is no text. @param {File} file */
async function textOf(file) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The log, its settings and the files that go with it: typed, pasted, dropped or opened. */
export class Inputs {
  /**
   * @param {(text: string, name: string) => void} specified takes a specification's file
   * @param {() => void} changed
   * @param {(message: string) => void} refused
   */
  constructor(specified, changed, refused) {
    this.changed = changed;
    this.refused = refused;
    /** @type {File | undefined} */
    this.log = undefined;
    /** Merged logs, context reports and DBC files. @type {Attachment[]} */
    this.companions = [];
    /** The files that came with an example. @type {WeakSet<File>} */
    this.lent = new WeakSet();
    /** The text of the files that were made in the page, and so are on no disk. @type {WeakMap<File, string>} */
    this.texts = new WeakMap();
    /** The pasted log that another last replaced. @type {File | undefined} */
    this.shelved = undefined;
    this.area = byId("log", HTMLTextAreaElement);
    this.form = byId("settings", HTMLFormElement);
    const pasted = (/** @type {string} */ text) => this.fileOf(`pasted.${ending(text)}`, text);
    const specify = async (/** @type {File} */ file) => {
      const text = file.size > SPECIFICATION_LIMIT ? undefined : await textOf(file);
      if (text === undefined) refused(`${file.name} is no specification, which is text in UTF-8 of up to ${SPECIFICATION_LIMIT >> 20} MiB.`);
      else specified(text, file.name);
    };

    this.area.addEventListener("beforeinput", () => {
      if (this.area.selectionEnd - this.area.selectionStart >= this.area.value.trim().length) this.returnContext();
    });
    this.area.addEventListener("input", () => {
      if (!this.area.value.trim()) this.returnContext();
      this.log = this.area.value.trim() ? pasted(this.area.value) : undefined;
      this.describe();
      changed();
    });
    this.area.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      // Rows replace an example's log, or one that cannot be edited; otherwise they go where the caret is.
      const whole = text.length > EDITABLE || (this.log !== undefined && this.lent.has(this.log) && text.trim().includes("\n"));
      if (!whole && !this.area.readOnly) return;
      event.preventDefault();
      void this.setLog(pasted(text));
    });
    /** Several logs at once are merged. @param {File[]} files */
    const take = async (files) => {
      const others = files.filter((file) => !file.name.endsWith(".verge"));
      const roles = await Promise.all(others.map(roleOf));
      const log = others[roles.indexOf("log")];
      if (!others.every((file) => this.fits(file))) return;
      if (log) void this.setLog(log);
      others.forEach((file, index) => file === log || this.attach(roles[index], file));
      await Promise.all(files.filter((file) => !others.includes(file)).map(specify));
    };
    this.form.addEventListener("input", () => (this.describe(), changed()));
    this.opener("open-specification", false, ([file]) => specify(file));
    this.opener("open-log", true, (files) => (files.length === 1 && !/\.dbc$/i.test(files[0].name) ? this.setLog(files[0]) : take(files)));
    this.opener("open-context", false, async ([file]) => this.attach("context", file));
    this.opener("open-dbc", true, async (files) => files.forEach((file) => this.attach("dbc", file)));
    this.opener("open-merged", true, async (files) => files.forEach((file) => (this.log ? this.attach("log", file) : this.setLog(file))));
    byId("unshelve", HTMLButtonElement).addEventListener("click", () => this.setLog(this.shelved));

    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
    document.addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      take([...event.dataTransfer.files]).catch((error) => refused(message(error)));
    });
    void this.setLog(undefined);
  }

  /** @param {Example} example */
  borrow({ log, context }) {
    const files = [log, context].map((it) => it && this.fileOf(it.name, it.text));
    files.forEach((file) => file && this.lent.add(file));
    this.form.reset();
    void this.setLog(files[0]);
    this.setCompanions(files[1] ? [{ role: "context", file: files[1], bus: "" }] : []);
  }

  /** @param {string} name @param {string} text */
  fileOf(name, text) {
    const file = new File([text], name);
    this.texts.set(file, text);
    return file;
  }

  /** An example's weather is not that of another log. */
  returnContext() {
    this.setCompanions(this.companions.filter((it) => !this.lent.has(it.file)));
  }

  /** What `restore` needs after a reload. @returns {StoredInputs} */
  store() {
    /** @param {File} file */
    const stored = (file) => {
      const text = file.size <= EDITABLE ? this.texts.get(file) : undefined;
      return { name: file.name, text, id: copies.get(file), lent: this.lent.has(file) };
    };
    const companions = this.companions.map((it) => ({ ...it, file: stored(it.file) }));
    return { log: this.log && stored(this.log), shelved: this.shelved && stored(this.shelved), companions, settings: this.settings };
  }

  /** @param {StoredInputs} stored */
  restore(stored) {
    /** @param {StoredFile} it */
    const found = (it) => {
      const file = it.text === undefined ? remoteFile(it.name, it.id ?? "unsent") : this.fileOf(it.name, it.text);
      if (it.lent) this.lent.add(file);
      return file;
    };
    for (const input of this.form.querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = input.name in stored.settings;
      else input.value = stored.settings[input.name] ?? "";
    }
    this.shelved = stored.shelved && found(stored.shelved);
    void this.setLog(stored.log && found(stored.log));
    this.setCompanions(stored.companions.map((it) => ({ ...it, file: found(it.file) })));
  }

  /** @param {string} id @param {boolean} multiple @param {(files: File[]) => Promise<unknown>} take */
  opener(id, multiple, take) {
    const chooser = byId("file", HTMLInputElement);
    byId(id, HTMLButtonElement).addEventListener("click", () => {
      Object.assign(chooser, { value: "", multiple });
      chooser.onchange = () => chooser.files?.length && take([...chooser.files]).catch((error) => this.refused(message(error)));
      chooser.click();
    });
  }

  /** @param {File | undefined} file */
  fits(file) {
    if (!file || file.size <= UPLOAD_LIMIT) return true;
    this.refused(`${file.name} is larger than the studio's limit of ${UPLOAD_LIMIT >> 20} MiB. 'verge check --html' takes any size.`);
    return false;
  }

  /** @param {File | undefined} file */
  async setLog(file) {
    if (!this.fits(file)) return;
    this.setCompanions(this.companions.filter((it) => it.role !== "log" && !this.lent.has(it.file)));
    if (this.log && this.texts.has(this.log) && !this.lent.has(this.log)) this.shelved = this.log;
    else if (file === this.shelved) this.shelved = undefined;
    byId("unshelve", HTMLElement).hidden = !this.shelved;
    this.log = file;
    this.describe();
    this.changed();
    const plain = !file || (!remote.has(file) && /\.(csv|tsv|jsonl|json|trace)$/i.test(file.name));
    const editable = plain && (file?.size ?? 0) <= EDITABLE;
    const text = file && plain ? await head(file, editable ? EDITABLE : 4000) : "";
    if (this.log !== file) return;
    this.area.readOnly = !editable;
    this.area.value = editable || !plain ? text : `${text.slice(0, text.lastIndexOf("\n") + 1)}…`;
    this.area.placeholder = plain
      ? "Paste CSV, JSON Lines or a trace here, or drop a file anywhere.\n\ntime,gap,speed\n0,30,12"
      : "This log cannot be shown here.\nPaste or drop another to replace it.";
  }

  /** Adds a file, in place of the context, or of a DBC file of its name. @param {Role} role @param {File} file */
  attach(role, file) {
    const old = this.companions.find((it) => it.role === role && (role === "context" || (role === "dbc" && it.file.name === file.name)));
    const others = this.companions.filter((it) => it !== old);
    if (others.length + 2 > MOST_FILES) this.refused(`${file.name} is left out: the studio takes ${MOST_FILES} files at once. 'verge check' takes any number.`);
    else if (this.fits(file)) this.setCompanions([...others, { role, file, bus: old?.bus ?? "" }]);
  }

  /** @param {Attachment[]} companions */
  setCompanions(companions) {
    this.companions = companions;
    const rows = companions.map((it) => {
      const bus = el("input", { placeholder: "any bus", value: it.bus, "aria-label": `The bus of ${it.file.name}` });
      bus.addEventListener("input", () => ((it.bus = bus.value), this.changed()));
      const remove = button("Remove", () => this.setCompanions(companions.filter((other) => other !== it)), { "aria-label": `Remove ${it.file.name}` });
      return el("li", {}, el("span", "muted", ROLES[it.role]), el("span", "name", it.file.name), it.role === "dbc" && bus, remove);
    });
    fill(byId("companions", HTMLElement), ...rows);
    this.changed();
  }

  describe() {
    byId("log-name", HTMLElement).textContent = this.log?.name ?? "";
    const given = Object.entries(this.settings).filter(([, value]) => value.trim());
    byId("settings-note", HTMLElement).textContent = given.map(([name, value]) => `--${name} ${value === "true" ? "" : value}`).join(" ");
  }

  /** The log first; none without it. @returns {Attachment[]} */
  get files() {
    return this.log ? [{ role: "log", file: this.log, bus: "" }, ...this.companions.map((it) => ({ ...it }))] : [];
  }

  /** @returns {Record<string, string>} */
  get settings() {
    return Object.fromEntries([...new FormData(this.form)].map(([name, value]) => [name, String(value)]));
  }
}
