import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../../../../", import.meta.url));
export const verge = process.env.VERGE ?? join(root, "verge");
export const scratch = mkdtempSync(join(tmpdir(), "verge-browser-"));

const inFirefox = process.env.TEST_BROWSER === "firefox";
const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

// The channel stands for Mozilla's own Firefox, driven by WebDriver BiDi.
const browser = await (inFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") })
  : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") }));

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const html = join(scratch, "report.html");

export function file(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Writes the report of a check that finds a violation, and gives its address. */
export function report(words, options = "") {
  const { status, stderr } = spawnSync(verge, ["check", "--html", html, ...words], { env: { ...process.env, VERGE_OPTS: options } });
  assert.equal(status, 1, String(stderr));
  return pathToFileURL(html).href;
}

/** Runs a test on a page, which must log no error and load nothing from outside its own address. */
export async function visit(url, steps, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 800 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(90_000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(url.split("?")[0]) || faults.push(request.url()));
  try {
    await page.goto(url);
    await steps(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** The seconds from the first sample that a requirement's plots show. */
export async function view(section) {
  const ruler = section.locator(".ruler[data-to]");
  return [Number(await ruler.getAttribute("data-from")), Number(await ruler.getAttribute("data-to"))];
}

export async function serve(options = [], input = "ignore") {
  const server = spawn(verge, ["serve", "--port", "0", ...options], { cwd: scratch, stdio: [input, "pipe", "inherit"] });
  after(() => server.kill());
  return /http:\S+/.exec(String(await once(server.stdout, "data")))[0];
}

export const settled = (page, state = "ready") => page.locator(`body[data-state="${state}"]`).waitFor();

export async function open(page, tab) {
  await page.getByRole("tab", { name: tab }).click();
  const panel = page.locator(`#panel-${tab.toLowerCase()}[aria-busy="false"]`);
  await panel.waitFor();
  return panel;
}

export async function specify(page, text) {
  await page.getByRole("textbox", { name: "Specification" }).press("ControlOrMeta+a");
  // Playwright's own way adds line breaks in Firefox.
  await page.keyboard.press("Backspace");
  await page.evaluate((text) => document.execCommand("insertText", false, text), text);
}

/** Drops files at once, each given as its name and then its text. */
export function drop(page, ...files) {
  return page.locator("#editor").evaluate((editor, files) => {
    const dataTransfer = new DataTransfer();
    for (let at = 0; at < files.length; at += 2) dataTransfer.items.add(new File([files[at + 1]], files[at]));
    editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    // The page reads the files' first lines before it takes them.
    document.body.dataset.state = "waiting";
  }, files);
}
