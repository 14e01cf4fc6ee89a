import { button } from "verge/dom";

const system = matchMedia("(prefers-color-scheme: dark)");

/** Tells when canvases must be painted again. */
export const themes = new EventTarget();

/** @param {boolean} dark */
function choose(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  themes.dispatchEvent(new Event("change"));
}

choose(system.matches);
system.addEventListener("change", () => choose(system.matches));

export function themeButton() {
  const toggle = () => choose(document.documentElement.dataset.theme !== "dark");
  return button("◐", toggle, { "aria-label": "Switch between light and dark", title: "Light or dark" });
}

/** The present value of one of the style sheet's colours. @param {string} name */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}
