import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { file, html, report, visit } from "./support.js";

const APART = `import traffic
  objects cars by "id" { x, y, heading, speed, length, width }
  require apart: G forall a in cars: forall b in cars: a.speed > b.speed -> !collide(a, b)`;

/** The centre and size of each marked object's rectangle on the page, from left to right. */
async function marked(scene) {
  const boxes = await scene.locator(".object.fault rect").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  return boxes.map((it) => ({ x: it.x + it.width / 2, y: it.y + it.height / 2, width: it.width, height: it.height })).sort((a, b) => a.x - b.x);
}

test("the scene marks the cars that touch, to scale, and follows the cursor, the play and the episode", () => {
  // Northwards, far from the origin: p runs into q at 2 s, and r grazes s at 4 s.
  const cars = [["p", 0, 0, 10], ["q", -1, 23, 0], ["r", 10, -50, 20], ["s", 11.5, 33.5, 0]];
  const rows = Array.from({ length: 6 }, (_, at) => cars.map(([id, x, y, speed]) => `${at},${id},${5e5 + x},${5e6 + y + speed * at},${Math.PI / 2},${speed},4,2\n`));
  const log = file("cars.csv", `time,id,x,y,heading,speed,length,width\n${rows.flat().join("")}`);
  return visit(report([file("apart.verge", APART), log]), async (page) => {
    const [scene, stack] = [page.locator(".scene"), page.locator(".requirement .stack")];
    await scene.getByText("2 s · 4 objects · at fault: p, q").waitFor();
    // The traffic goes to the right, so q is 3 m to the right of p, and 1 m above it.
    const [p, q] = await marked(scene);
    const metre = (q.x - p.x) / 3;
    assert.deepEqual([p.y - q.y, p.width, p.height].map((pixels) => Math.round(pixels / metre)), [1, 4, 2]);
    assert.match(await stack.innerText(), /a\.speed\s+10/);
    assert.doesNotMatch(await page.locator(".why").innerText(), /box_distance/);

    await stack.press("ArrowLeft");
    await scene.getByText(/^1 s · 4 objects$/).waitFor();
    assert.deepEqual(await marked(scene), []);

    await page.locator("button.episode", { hasText: "a=r b=s" }).click();
    await scene.getByText("4 s · 4 objects · at fault: r, s").waitFor();
    assert.equal((await marked(scene)).length, 2);
    assert.match(await page.locator(".figures").innerText(), /Plots for a=r b=s[^]*fails[^]*a\.speed\s+20/);

    await scene.getByRole("button", { name: "Play" }).click();
    await scene.getByText(/^5 s/).waitFor();
    await scene.getByRole("button", { name: "Play" }).waitFor();
    assert.equal(await page.locator(".requirement .clock").innerText(), "5 s");
  });
});

test("a long, crowded run keeps the frame of its worst sample, says which frames it lacks, and stays small", () => {
  const rules = file("slow.verge", 'objects cars by "id" { x unit "ft", y unit "ft", speed }  require slow: G forall c in cars: c.speed < 30');
  const frame = (at) => Array.from({ length: 600 }, (_, id) => `${at},${id},${id * 10},${at},${at === 333 && id === 599 ? 31 : 1}\n`).join("");
  const url = report([rules, file("crowd.csv", `time,id,x,y,speed\n${Array.from({ length: 400 }, (_, at) => frame(at)).join("")}`)]);
  assert.ok(statSync(html).size < 2e6);
  return visit(url, async (page) => {
    const scene = page.locator(".scene");
    await scene.getByText("333 s · 500 of 600 objects · at fault: 599").waitFor();
    assert.equal(await scene.locator(".object.fault title").textContent(), "599 at x = 1825.75 m, y = 101.5 m");
    await page.locator(".requirement .stack").press("Home");
    await page.locator(".requirement .stack").press("ArrowRight");
    await scene.getByText("≈ The last kept frame, of 0 s").waitFor();
  });
});
