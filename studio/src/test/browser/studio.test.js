import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, test } from "node:test";
import { root, scratch, verge, view, visit } from "./support.js";

async function serve(options = [], input = "ignore") {
  const server = spawn(verge, ["serve", "--port", "0", ...options], { cwd: scratch, stdio: [input, "pipe", "inherit"] });
  after(() => server.kill());
  return /http:\S+/.exec(String(await once(server.stdout, "data")))[0];
}

const url = await serve();
const settled = (page, state = "ready") => page.locator(`body[data-state="${state}"]`).waitFor();

async function open(page, tab) {
  await page.getByRole("tab", { name: tab }).click();
  const panel = page.locator(`#panel-${tab.toLowerCase()}[aria-busy="false"]`);
  await panel.waitFor();
  return panel;
}

async function specify(page, text) {
  await page.getByRole("textbox", { name: "Specification" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.locator("#editor").dispatchEvent("drop", { dataTransfer });
}

test("every example is judged, and has every view", () =>
  visit(url, async (page) => {
    await settled(page);
    const options = await page.locator("#examples optgroup option").all();
    assert.ok(options.length >= 12);
    for (const option of options) {
      const name = await option.textContent();
      await page.locator("#examples").selectOption(await option.getAttribute("value"));
      await page.locator('body:is([data-state="ready"], [data-state="failed"])').waitFor();
      assert.equal(await page.locator("#problem").textContent(), "", name);
      await (await open(page, "Results")).locator(".requirement canvas").first().waitFor();
      assert.ok((await (await open(page, "Verdicts")).locator("tbody .badge").count()) > 0, name);
      const automata = await open(page, "Automata");
      assert.match(await automata.innerText(), /After this sample|has not started|No automata/, name);
      assert.match(await (await open(page, "Analysis")).innerText(), /As parsed|No formulas/, name);
      await open(page, "Results");
    }
  }));

test("drop a log, complete a name, see an error in place, mend it, and zoom to an episode", () =>
  visit(url, async (page) => {
    await settled(page);
    const rows = Array.from({ length: 400 }, (_, row) => `${row},${row === 300 ? -2 : 1 + row},0`);
    await specify(page, "");
    await drop(page, "dropped.csv", `time,wheel_speed,<img src=x>\n${rows.join("\n")}\n`);
    await settled(page);
    assert.equal(await page.locator("#context-note").textContent(), "");
    await page.keyboard.type("require r: G wheel_");
    await page.getByRole("option", { name: /wheel_speed/ }).click();
    await page.keyboard.type(" > > 0");
    await settled(page, "failed");
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), ">");
    assert.match(await page.locator("#problem").innerText(), /^Line 1: /);

    await specify(page, "require r: G (wheel_speed > 0 & `<img src=x>` == 0)");
    await settled(page);
    assert.equal(await page.locator(".cm-lintRange-error, main img:not(.cm-widgetBuffer)").count(), 0);
    assert.match(await page.locator(".summary").innerText(), /dropped\.csv[^]*violated at 300 s/);
    const section = page.getByRole("region", { name: "r", exact: true });
    await section.locator("button.episode").click();
    assert.deepEqual(await view(section), [280.05, 319.95]);
    assert.match(await section.locator(".why").innerText(), /wheel_speed = −2/);

    await section.locator(".stack").press("ArrowRight");
    await section.locator(".stack").press("Enter");
    await section.getByRole("heading", { name: "At 301 s" }).waitFor();
    assert.match(await section.locator(".why").innerText(), /wheel_speed = 302/);

    await specify(page, "require r: G wheel_sped > 0");
    await settled(page, "failed");
    assert.match(await page.locator("#panel-results").innerText(), /dropped\.csv[^]*wheel_speed/);
  }));

test("a pasted trace has a lookback form, and automata whose state follows the slider", () =>
  visit(url, async (page) => {
    await settled(page);
    await page.locator("#log").fill("x = 0\nx = 1.5\nx = 3\n");
    await specify(page, "require r: G x' >= x & F x == 2");
    await settled(page);
    assert.match(await (await open(page, "Analysis")).innerText(), /x\[-1\][^]*Finite summary\s+Found/);
    const panel = await open(page, "Automata");
    await panel.getByRole("slider").press("Home");
    assert.equal(await panel.locator(".lit + text").textContent(), "currently_violated");
    await panel.getByRole("slider").press("End");
    assert.equal(await panel.locator(".lit + text").textContent(), "violated");
    for (const label of ["r: NFA", "r: DFA", "r: alternating"]) {
      await page.locator("#automaton").selectOption({ label });
      await panel.locator('[aria-busy="false"] svg .state').first().waitFor();
    }
  }));

test("a slow specification can be cancelled, and the next is judged", () =>
  visit(url, async (page) => {
    await settled(page);
    await page.locator("#log").fill("time,x\n0,1\n");
    await drop(page, "slow.verge", Array.from({ length: 3000 }, (_, n) => `require r${n}: G x' >= x + ${n} & F x == ${n}`).join("\n"));
    await page.getByRole("button", { name: "Cancel" }).click();
    await settled(page, "failed");
    assert.equal(await page.locator("#problem").innerText(), "Cancelled.");
    await specify(page, "require quick: G x > 0");
    await settled(page);
    assert.match(await page.locator(".summary").innerText(), /Passed\s+quick/);
  }));

test("the live view follows a running watch", async () => {
  const watch = spawn(verge, ["watch", join(root, "examples/tour/missing.verge"), "--json", "--all"], { stdio: ["pipe", "pipe", "ignore"] });
  after(() => watch.kill());
  await visit(await serve(["--follow"], watch.stdout), async (page) => {
    const verdict = page.locator(".live .verdicts li").first();
    watch.stdin.write("time,range,speed\n0,20,10\n0.1,20,10\n");
    await verdict.getByText("Currently satisfied").waitFor();
    watch.stdin.end("0.2,1,10\n");
    await verdict.getByText("Violated").waitFor();
    await page.getByText("The stream has ended · 3 lines").waitFor();
  });
});
