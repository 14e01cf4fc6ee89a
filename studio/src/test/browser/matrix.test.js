import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, scratch, verge, visit } from "./support.js";

const html = join(scratch, "matrix.html");
const url = pathToFileURL(html).href;

function check(exit, ...words) {
  const { status, stdout, stderr } = spawnSync(verge, ["check", ...words], { cwd: scratch });
  assert.equal(status, exit, String(stderr));
  return stdout;
}

test("a reviewer sees the regressions, what was never tested, and what was judged", () => {
  const [spec, v1, v2] = ["cruise.verge", "v1", "v2"].map((name) => join(root, "examples/releases", name));
  writeFileSync(join(scratch, "old.json"), check(0, spec, v1, "--json"));
  check(1, spec, v2, "--baseline", "old.json", "--max-loss", "10%", "--skip", "REQ_11", "--html", html);
  return visit(url, async (page) => {
    const text = (name) => page.getByRole("region", { name, exact: true }).innerText();
    assert.match(await text("Baseline"), /Violated[^]*3 regressions[^]*regressed\s+REQ_12\s+\S+braking.csv\s+passed\s+13.23 → 9.899\s+3.334 m/);
    assert.match(await text("Requirements"), /REQ_12\s+Keeps the safe distance\s+3\s+2.899 m/);
    assert.match(await text("Environment coverage"), /wet\s+18 s\s+1\s[^]*ice\s+Never tested/);
    assert.match(await text("Matrix"), /commute.csv\s+✓\s+Passed\s+7.042 ✓\s+untested/);
    assert.match(await text("What was judged"), /const headway\s+1.1[^]*cruise.verge\s+[0-9a-f]{64}/);
    assert.match(await page.locator("main").innerText(), /Left out: REQ_11/);
    await page.setViewportSize({ width: 380, height: 700 });
    await page.waitForFunction(() => document.documentElement.scrollWidth <= 380);
  });
});

test("a matrix of 200 requirements by 1,000 logs is sorted, filtered and paged", () => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const requirements = Array.from({ length: 200 }, (_, at) => `require R${at} "${at === 7 ? markup : "Holds"}": G x > ${at / 10}\n`);
  writeFileSync(join(scratch, "many.verge"), requirements.join(""));
  mkdirSync(join(scratch, "logs"));
  for (let log = 0; log < 999; log++) writeFileSync(join(scratch, `logs/${log}.csv`), `time,x\n0,${19 + ((log * 37) % 1000) / 10}\n`);
  writeFileSync(join(scratch, "logs/<b>.csv"), "time,y\n0,1\n");
  check(2, "many.verge", "logs", "--html", html);
  return visit(url, async (page) => {
    const matrix = page.getByRole("region", { name: "Matrix", exact: true });
    const runs = async (most) => (await matrix.locator("tbody th span").allInnerTexts()).slice(0, most);
    const heading = (name) => matrix.locator("th button").getByText(name, { exact: true });
    assert.match(await matrix.locator("output").innerText(), /^1 to \d+ of 1,000 runs$/);
    assert.deepEqual(await runs(3), ["logs/<b>.csv", "logs/0.csv", "logs/973.csv"]);
    assert.equal(await matrix.locator("thead th").count(), 202);

    await heading("R5").click();
    await page.keyboard.press("Enter");
    assert.deepEqual(await runs(2), ["logs/27.csv", "logs/54.csv"]);
    await matrix.locator("tbody th button").first().click();
    assert.equal(await matrix.locator("thead th").nth(2).innerText(), "R199");
    assert.equal(await matrix.locator("tbody td").nth(1).innerText(), "99 ✓");

    await heading("Run").click();
    const length = (await runs()).length;
    await matrix.locator(".pager").getByText("Next").click();
    assert.deepEqual(await runs(1), [`logs/${length - 1}.csv`]);

    await page.getByPlaceholder("Find a requirement").fill("onerror");
    await page.getByPlaceholder("Find a run").fill("/10.");
    assert.match(await matrix.locator("table").innerText(), /^Run\s+Outcome\s+R7\s+⇄\s*logs\/10.csv\s+✓\s+Passed\s+55.3 ✓$/);
    assert.ok((await page.getByRole("region", { name: "Requirements", exact: true }).innerText()).includes(markup));
    assert.equal(await page.locator("main img").count(), 0);
  });
});
