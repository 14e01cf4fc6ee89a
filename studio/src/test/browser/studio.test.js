import assert from "node:assert/strict";
import { test } from "node:test";
import { drop, open, serve, settled, specify, view, visit } from "./support.js";

const url = await serve();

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
      assert.ok((await (await open(page, "Signals")).locator(".signal").count()) > 0, name);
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
    assert.equal(await page.locator("#companions").textContent(), "");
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

test("a reload judges the same log, and a new tab has the specification and no log", () =>
  visit(url, async (page) => {
    await settled(page);
    await drop(page, "own.csv", "ms,x\n0,1\n1000,-1\n");
    await page.locator("#more summary").click();
    await page.getByLabel("--time", { exact: true }).fill("ms");
    await page.getByLabel("--time-unit").fill("ms");
    await specify(page, "require r: G x > 0");
    await settled(page);
    await page.reload();
    await settled(page);
    assert.match(await page.locator(".summary").innerText(), /Violated\s+own\.csv[^]*violated at 1 s/);
    assert.equal(await page.locator("#companions").textContent(), "");

    const tab = await page.context().newPage();
    await tab.goto(url);
    await tab.getByText("Add a log").waitFor();
    assert.equal(await tab.getByRole("textbox", { name: "Specification" }).innerText(), "require r: G x > 0");
  }));

test("a pasted log drops the example's context, and outlasts a refused file, an example and a reload", () =>
  visit(url, async (page) => {
    await settled(page);
    const [log, rows] = [page.locator("#log"), "time,x\n0,1\n"];
    assert.match(await page.locator("#companions").textContent(), /snow/);
    await log.fill("");
    await log.fill(rows);
    assert.equal(await page.locator("#companions").textContent(), "");
    await specify(page, "require r: G x > 0");
    await settled(page);

    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open a specification" }).click();
    await (await chooser).setFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("89504e470d0a1a0a0000", "hex") });
    await page.getByText("a.png is no specification").waitFor();
    assert.equal(await page.getByRole("textbox", { name: "Specification" }).innerText(), "require r: G x > 0");

    await drop(page, "a.png", "no log");
    await settled(page, "failed");
    await page.locator("#examples").selectOption("0");
    await settled(page);
    await page.reload();
    await settled(page);
    await page.getByRole("button", { name: "Back to the pasted log" }).click();
    await page.waitForFunction((rows) => document.querySelector("#log").value === rows, rows);
  }));

test("Enter starts a line, and only Tab takes a completion", () =>
  visit(url, async (page) => {
    await settled(page);
    const editor = page.getByRole("textbox", { name: "Specification" });
    for (const [key, expected] of [["Enter", /^G speed\s+$/], ["Tab", /^G Speed1$/]]) {
      await specify(page, "G ");
      await page.keyboard.type("speed");
      await page.getByRole("option", { name: /Speed1/ }).waitFor();
      // The editor ignores keys for a moment after its list opens.
      await page.waitForTimeout(300);
      await page.keyboard.press(key);
      assert.match(await editor.innerText(), expected);
    }
  }));

test("a requirement keeps its P, the digits of its probability, and no lit state", () =>
  visit(url, async (page) => {
    await settled(page);
    await page.locator("#log").fill("time,x\n0,4\n1,9\n");
    await specify(page, "noise x + normal(0, 1)\nrequire r: P>=0.99999 (x > 0)");
    await settled(page);
    assert.match(await (await open(page, "Analysis")).innerText(), /As parsed\s+P>=0\.99999 /);
    const panel = await open(page, "Automata");
    assert.match(await panel.innerText(), /under P>=0\.99999/);
    assert.equal(await panel.locator(".lit").count(), 0);
    const text = await page.evaluate(async () => (await import("verge/figures")).reading({ kind: "probability", times: [0], values: [0.99996833] }, 0));
    assert.equal(text, "0.9999683");
  }));

test("definitions keep their names in an automaton, whose violated state is red, and a misspelt one is underlined", () =>
  visit(url, async (page) => {
    await settled(page);
    const panel = await open(page, "Automata");
    await page.locator("#automaton").selectOption({ label: "keeps_distance: monitor, with current verdicts" });
    await panel.getByText("gap >= safe_gap").first().waitFor();
    assert.ok(Number(await panel.locator("svg").getAttribute("width")) < 900);
    assert.equal(await panel.locator(".error + text, .error + .marked + text").textContent(), "violated");

    await specify(page, "const safe_gap = 2\nrequire r: G IVS1 >= safe_gpa");
    await settled(page, "failed");
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "safe_gpa");
    assert.match(await page.locator("#problem").innerText(), /^Line 2: .*did you mean 'safe_gap'\?/);
    await specify(page, "# IVS2\nrequire r: G IVS2 > 0");
    await settled(page, "failed");
    assert.equal(await page.locator(".cm-line:last-child .cm-lintRange-error").innerText(), "IVS2");
  }));

test("a predicted time is drawn under the robustness, and the newer words are coloured and completed", () =>
  visit(url, async (page) => {
    await settled(page);
    await page.locator("#log").fill("time,gap,speed\n0,9,1\n1,8,2\n2,6,3\n");
    const example = 'example "near" {\n| time | gap |\n| 0 | 1 |\nexpect r violated at 0\n}';
    await specify(page, `dynamics every 1s { gap' = gap - speed }\nrequire r "Keep clear.": G gap > 1\n${example}\noutput soon = time_to_violation(r, 5s)\n`);
    await settled(page);
    const section = page.getByRole("region", { name: "r", exact: true });
    await section.locator(".ruler span").first().waitFor();
    await section.locator(".stack").press("End");
    assert.match(await section.innerText(), /Keep clear\.[^]*Robustness\s+5\s+Predicted time to violation \[s\]\s+within 5 s\s+2/);
    assert.deepEqual(await page.locator(".word-keyword").allInnerTexts(), ["dynamics", "every", "require", "example", "expect", "violated", "at", "output"]);
    await page.getByRole("textbox", { name: "Specification" }).press("ControlOrMeta+End");
    await page.keyboard.type("output late = time_to_v");
    await page.getByRole("option", { name: "time_to_violation" }).waitFor();
  }));
