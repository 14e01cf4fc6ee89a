import assert from "node:assert/strict";
import { closeSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { file, html, report, root, scratch, view, visit } from "./support.js";

test("a report shows where and why, by mouse and by keyboard, at any width", () => {
  const acc = (name) => join(root, "examples/acc", name);
  return visit(report([acc("acc.verge"), acc("drive.csv"), "--context", acc("snow.csv")]), async (page) => {
    await page.locator(".ruler span").first().waitFor();
    assert.match(await page.locator(".summary").innerText(), /Violated\s+keeps_distance[^]*Passed\s+follows_leader/);
    assert.match(await page.locator(".bar").innerText(), /acc\.verge, with .*snow\.csv/);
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

const table = (text) => file("table.csv", text);

/** Puts the cursor a part of the way along the plots. */
async function hover(page, place) {
  await page.locator(".ruler span").first().waitFor();
  const box = await page.locator(".overlay").first().boundingBox();
  await page.mouse.move(box.x + box.width * place, box.y + 30);
}

test("a state that changes between the kept samples of a long log is not shown as steady", () => {
  const rows = Array.from({ length: 200_000 }, (_, row) => `${row},${row > 100_000 && row % 7 === 3 ? -1 : 1}\n`);
  return visit(report(["-f", "G x > 0", table(`time,x\n${rows.join("")}`)]), async (page) => {
    const readings = await page.evaluate(async () => {
      const { curvesOf, reading } = await import("verge/figures");
      const truth = curvesOf(JSON.parse(document.getElementById("findings").text).runs[0]).find((it) => it.kind === "truth");
      return Array.from({ length: 2000 }, (_, index) => [index * 99, reading(truth, index * 99)]);
    });
    for (const [row, text] of readings) {
      assert.ok(text === (row > 100_000 && row % 7 === 3 ? "fails" : "holds") || (row > 99_000 && text === "≈ changing"), `${row}: ${text}`);
    }
  });
});

test("printed from a wide, dark window, plots are light and match their ruler, and all episodes are listed", () => {
  const rows = Array.from({ length: 101 }, (_, row) => `${row},${row === 90 ? -50 : row % 4 === 1 && row < 77 ? -1 : 1}\n`);
  const steps = async (page) => {
    await page.locator(".ruler span").first().waitFor();
    await page.getByRole("button", { name: /light and dark/ }).click();
    await page.evaluate(() =>
      addEventListener("beforeprint", () => {
        const [canvas, list] = [".plot canvas", ".rows"].map((it) => document.querySelector(it));
        const { data } = canvas.getContext("2d").getImageData(0, Math.round(canvas.height * 0.8), canvas.width, 1);
        const spike = data.findIndex((red, at) => at % 4 === 0 && at > 4 * 52 && data[at + 3] > 100 && data[at + 2] > red + 60) / 4;
        const ruler = document.querySelector(".ruler").getBoundingClientRect();
        window.printed = {
          at: ((canvas.getBoundingClientRect().left + spike - ruler.left) / ruler.width) * 100,
          right: Math.max(ruler.right, canvas.getBoundingClientRect().right),
          hidden: list.scrollHeight - list.clientHeight,
          episodes: list.children.length,
          theme: document.documentElement.dataset.theme,
        };
      }),
    );
    await page.pdf({ format: "A4" });
    const { at, right, ...rest } = await page.evaluate(() => window.printed);
    assert.ok(Math.abs(at - 90) < 1 && right < 718, `${at}, ${right}`);
    assert.deepEqual(rest, { hidden: 0, episodes: 20, theme: "light" });
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  };
  return visit(report(["-f", "G x > 0", table(`time,x\n${rows.join("")}`)]), steps, { viewport: { width: 1900, height: 900 } });
});

test("close values read apart, and rows of one time are all shown", () =>
  visit(report(["-f", "G speed <= limit", table("time,speed,limit\n0,1,13.8889\n1,13.8891,13.8889\n1,2,13.8889\n2,1,13.8889\n")]), async (page) => {
    assert.match(await page.locator(".why").innerText(), /speed = 13\.8891\s+limit = 13\.8889/);
    await hover(page, 0.5);
    assert.match(await page.locator(".stack").innerText(), /fails, then holds[^]*speed\s+13\.8891, then 2/);
  }));

test("held values are drawn as steps, and an environment with no evidence has no state", () => {
  const specification = join(scratch, "held.verge");
  writeFileSync(specification, `dense hold
    input index from context "index"
    environment road { dry when index == 1 { mu = 1 }  wet when index == 2 { mu = 2 }  ice when index == 3 { mu = 3 }  dry -> ice 0.01 }
    require r: G x > 0
    require s: G x < 100 * mu`);
  return visit(report([specification, table("time,x\n0,9\n10,-9\n")]), async (page) => {
    await hover(page, 0.5);
    const height = await page.locator(".plot canvas").first().evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(Math.round(canvas.width * 0.7), 0, 1, canvas.height);
      return data.findIndex((red, at) => at % 4 === 0 && data[at + 3] > 100 && data[at + 2] > red + 60) / data.length;
    });
    assert.ok(height > 0 && height < 0.2, String(height));
    const section = page.getByRole("region", { name: "s", exact: true });
    await section.scrollIntoViewIfNeeded();
    await section.locator(".ruler span").first().waitFor();
    assert.match(await section.locator(".stack").innerText(), /road\s+unknown/);
  });
});

test("a report has the runs' margins, the texts that atoms read, actions' arguments, error states and a missing context", () => {
  const rules = file("rules.verge", `input grip from context "grip"
    machine gears { initial fine  error stuck  fine -> stuck when x < 0 }
    require r: G (x < 0 -> F[1, 1] gear == "N")
    require s: G x > -5
    require t: G grip > 0
    on x < 0: brake(2 * x, gear)`);
  const log = table("time,car,x,gear\n0,a,1,D\n1,a,-2,D\n2,a,1,R\n3,a,1,N\n0,b,-0.5,N\n1,b,1,N\n");
  return visit(report([rules, log, "--key", "car"]), async (page) => {
    await page.getByRole("button", { name: /\[a\]/ }).click();
    assert.match(await page.locator(".runs").innerText(), /Least margin[^]*\[b\]\s+(−∞|4\.5)/);
    assert.match(await page.getByRole("region", { name: "r", exact: true }).locator(".why").innerText(), /gear = "R"/);
    assert.match(await page.locator(".actions").innerText(), /1 s\s+brake\(-4, D\)/);
    assert.match(await page.locator(".summary:not(.runs)").innerText(), /grip is never known[^]*--context/);
    const machine = page.getByRole("region", { name: "gears" });
    await machine.locator(".ruler span").first().waitFor();
    const [red, green] = await machine.locator("canvas.band").first().evaluate((it) => [...it.getContext("2d").getImageData(it.width - 5, 11, 1, 1).data]);
    assert.ok(red > 150 && green < 100, `${red}, ${green}`);
  });
});
