import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, scratch, verge, view, visit } from "./support.js";

const html = join(scratch, "report.html");

/** Writes the report of a check that finds a violation, and gives its address. */
function report(words, options = "") {
  const { status, stderr } = spawnSync(verge, ["check", "--html", html, ...words], { env: { ...process.env, VERGE_OPTS: options } });
  assert.equal(status, 1, String(stderr));
  return pathToFileURL(html).href;
}

test("a report shows where and why, by mouse and by keyboard, at any width", () => {
  const acc = (name) => join(root, "examples/acc", name);
  return visit(report([acc("acc.verge"), acc("drive.csv"), "--context", acc("snow.csv")]), async (page) => {
    await page.locator(".ruler span").first().waitFor();
    assert.match(await page.locator(".summary").innerText(), /Violated\s+keeps_distance[^]*Passed\s+follows_leader/);
    const section = page.getByRole("region", { name: "keeps_distance" });
    assert.deepEqual(await view(section), [0, 120]);
    await section.locator("button.episode").first().click();
    const [from, to] = await view(section);
    assert.ok(to - from < 100);
    assert.deepEqual(await view(page.getByRole("region", { name: "follows_leader" })), [from, to]);
    assert.match(await section.locator(".why").innerText(), /false\s+gap >= safe_gap[^]*safe_gap = [^]*road\.mu = 0\.41/);

    const before = parseFloat(await section.locator(".clock").innerText());
    await section.locator(".stack").press("ArrowRight");
    assert.equal(await section.locator(".clock").innerText(), `${Number((before + 0.2).toFixed(1))} s`);
    await section.locator(".stack").press("0");
    assert.deepEqual(await view(section), [0, 120]);

    await page.getByRole("button", { name: /light and dark/ }).click();
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    await page.setViewportSize({ width: 380, height: 700 });
    await page.waitForFunction(() => document.documentElement.scrollWidth <= 380);
  });
});

test("names and values stay text", () => {
  const [name, value] = ["</script><img src=x onerror=alert(1)>", "<!--<b id=injected>&amp;"];
  const log = join(scratch, "<i>.csv");
  writeFileSync(log, `time,${name},mode\n0,1,ok\n1,-1,${value}\n`);
  return visit(report(["-f", `G (\`${name}\` > 0 & mode == "ok")`, log]), async (page) => {
    await page.locator(".ruler span").first().waitFor();
    const text = await page.locator("main").innerText();
    for (const given of [name, value, "<i>.csv"]) assert.ok(text.includes(given), given);
    assert.equal(await page.locator("img, #injected").count(), 0);
  });
});

test("of ten million samples, in a heap of 128 MB, the report is small and shows the one that fails", () => {
  const log = join(scratch, "long.csv");
  const file = openSync(log, "w");
  writeSync(file, "time_ms,x\n");
  for (let block = 0; block < 100; block++) {
    let text = "";
    for (let row = block * 1e5; row < (block + 1) * 1e5; row++) text += `${row},${row === 7_654_321 ? -5 : 10 + ((row * 7919) % 13)}\n`;
    writeSync(file, text);
  }
  closeSync(file);
  const url = report(["-f", "G x > 0", log], "-Xmx128m");
  assert.ok(statSync(html).size < 5e6);
  return visit(url, async (page) => {
    const section = page.getByRole("region", { name: "formula" });
    await section.locator(".ruler span").first().waitFor();
    // With the whole run in view, the line of robustness reaches down to the spike, and only there.
    const places = await section.locator(".plot canvas").first().evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(52, Math.round(canvas.height * 0.8), canvas.width - 52, 1);
      const inked = (x) => data[4 * x + 3] > 100 && data[4 * x + 2] > data[4 * x] + 60;
      return Array.from({ length: data.length / 4 }, (_, x) => x).filter(inked).map((x) => (4 * x) / data.length);
    });
    assert.ok(places.length > 0 && places.every((place) => Math.abs(place - 0.7654) < 0.005), String(places));
    await section.locator("button.episode").click();
    const [from, to] = await view(section);
    assert.ok(from < 7654.321 && 7654.321 < to && to - from < 0.1);
    assert.match(await section.locator(".why").innerText(), /7654\.321 s[^]*x = −5/);
  });
});
