import { button, el, fill } from "verge/dom";

/** @typedef {(signal: AbortSignal) => Node | Promise<Node>} View makes a tab's content, which lives until the signal */

/** A message in place of a view. @param {string} heading @param {(Node | string)[]} lines */
export function empty(heading, ...lines) {
  return el("div", "empty", el("h3", {}, heading), ...lines.map((line) => el("p", {}, line)));
}

/** Tabs whose views are made when they are first shown after a change. */
export class Tabs {
  /** @param {HTMLElement} parent @param {Record<string, View>} views */
  constructor(parent, views) {
    this.tabs = Object.entries(views).map(([name, view]) => {
      const id = name.toLowerCase();
      return {
        name,
        view,
        handle: button(name, () => this.select(name), { role: "tab", id: `tab-${id}`, "aria-controls": `panel-${id}` }),
        panel: el("div", { role: "tabpanel", id: `panel-${id}`, "aria-labelledby": `tab-${id}`, tabindex: "0" }),
        life: new AbortController(),
        fresh: false,
      };
    });
    this.selected = this.tabs[0];
    const list = el("div", { role: "tablist" }, ...this.tabs.map((tab) => tab.handle));
    list.addEventListener("keydown", (event) => {
      const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
      if (step === 0) return;
      const next = this.tabs[(this.tabs.indexOf(this.selected) + step + this.tabs.length) % this.tabs.length];
      this.select(next.name);
      next.handle.focus();
    });
    this.banner = el("div", { id: "stale", class: "warn", hidden: "" }, "These results are of an earlier version, not of what is there now.");
    parent.append(list, this.banner, ...this.tabs.map((tab) => tab.panel));
    this.select(this.selected.name);
  }

  /** @param {string} name */
  select(name) {
    for (const tab of this.tabs) {
      const chosen = tab.name === name;
      if (chosen) this.selected = tab;
      tab.handle.ariaSelected = String(chosen);
      tab.handle.tabIndex = chosen ? 0 : -1;
      tab.panel.hidden = !chosen;
    }
    if (!this.selected.fresh) void this.make(this.selected);
  }

  /** @param {Tabs["tabs"][number]} tab */
  async make(tab) {
    tab.life.abort();
    const { signal } = (tab.life = new AbortController());
    tab.fresh = true;
    tab.panel.ariaBusy = "true";
    const content = await tab.view(signal);
    if (signal.aborted) return;
    const { scrollTop } = tab.panel;
    fill(tab.panel, content).scrollTop = scrollTop;
    tab.panel.ariaBusy = "false";
  }

  /** Makes these views anew, each once it is shown. @param {string[]} names */
  refresh(...names) {
    for (const tab of this.tabs.filter((it) => names.includes(it.name))) {
      tab.fresh = false;
      if (tab === this.selected) continue;
      tab.life.abort();
      fill(tab.panel, empty("Working…"));
    }
    this.select(this.selected.name);
  }
}
