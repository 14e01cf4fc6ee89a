import assert from "node:assert/strict";
import { test } from "node:test";
import { drop, file, open, serve, settled, specify, visit } from "./support.js";

const url = await serve();
const summary = (page) => page.locator(".summary").innerText();

test("files that are dropped together are merged logs and their context, and a reload keeps them and the settings", () =>
  visit(url, async (page) => {
    await settled(page);
    await drop(
      page,
      ...["limits.csv", "location,tag,time,value\n,limit,0,5\n"],
      ...["a.csv", "time,x\n0,1\n1,1\n2,1\n"],
      ...["b.csv", "time,y\n0,1\n1,1\n2,9\n"],
      ...["r.verge", 'input limit from context "limit"\nconst extra = 0\nrequire r: G x + y + extra < limit'],
    );
    await page.getByText(/violated at 2 s/).first().waitFor();
    assert.match(await summary(page), /a\.csv \+ b\.csv/);

    await page.locator("#more summary").click();
    await page.getByLabel("--end").fill("1");
    await page.getByLabel("--set").fill("extra=1");
    await settled(page);
    await page.reload();
    await settled(page);
    assert.match(await summary(page), /Passed\s+a\.csv \+ b\.csv[^]*margin 2/);

    await page.getByRole("button", { name: "Remove limits.csv" }).click();
    await settled(page);
    assert.match(await summary(page), /Inconclusive[^]*limit is never known/);
    await page.locator("#more summary").click();
    await page.getByLabel("--date-order").fill("ymd");
    await settled(page, "failed");
    assert.match(await page.locator("#problem").innerText(), /--date-order.*neither dmy nor mdy/);
  }));

test("a CAN log takes a DBC file, and its signals can be searched, inserted and completed past a slash", () =>
  visit(url, async (page) => {
    await settled(page);
    const editor = page.getByRole("textbox", { name: "Specification" });
    await specify(page, "require r: G");
    const dbc = 'BO_ 256 WHEELS: 2 ECU\n SG_ front : 0|8@1+ (0.5,0) [0|0] "km/h" ECU\n SG_ rear : 8|8@1+ (1,0) [0|0] "" ECU\n';
    await drop(page, "car.dbc", dbc, "car.log", "(1.0) can0 100#0A01\n(2.0) can0 100#C802\n(3.0) can0 100#1403\n");
    const panel = await open(page, "Signals");
    await panel.getByText("WHEELS/rear").waitFor();
    await panel.getByRole("searchbox").fill("FRO");
    assert.match(await panel.locator(".signal").innerText(), /WHEELS\/front\s+5 to 100 km\/h/);
    // The peak is in the middle, at the top.
    assert.match(await panel.locator(".signal path").getAttribute("d"), /^M0 255L12\d 0L25\d 2\d\dL/);
    await panel.locator(".signal").click();
    await page.keyboard.type(" + WHEELS/re");
    await page.getByRole("option", { name: /WHEELS\/rear/ }).click();
    await page.keyboard.type(" < 50");
    assert.equal(await editor.innerText(), "require r: G `WHEELS/front` + `WHEELS/rear` < 50");
    await settled(page);
    await open(page, "Results");
    assert.match(await summary(page), /violated at 2 s/);

    await page.getByLabel("The bus of car.dbc").fill("can1");
    await settled(page, "failed");
    assert.match(await page.locator("#problem").innerText(), /^car\.log: .*can1/);
  }));

test("a click declares a log's objects, which then have a scene", () =>
  visit(url, async (page) => {
    await settled(page);
    await specify(page, "require r: G forall c in tracks: c.position_x < 5");
    await drop(page, "a.csv", "time,id,position_x,position_y\n0,a,1,0\n0,b,2,3\n1,a,2,0\n1,b,7,3\n");
    await (await open(page, "Signals")).getByRole("button", { name: /^objects tracks/ }).click();
    await settled(page);
    await (await open(page, "Results")).getByText("1 s · 2 objects · at fault: b").waitFor();
    await specify(page, 'objects cars by "id" { position_x, position_y }\nrequire r: G forall c in cars: c.position_x < 9');
    await settled(page);
    assert.doesNotMatch(await page.locator(".why").innerText(), /unknown/);
  }));

test("a file that changes before it is sent is named as the cause", () =>
  visit(url, async (page) => {
    await settled(page);
    await page.locator("#log").fill("");
    await page.locator("#more summary").click();
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open context reports" }).click();
    await (await chooser).setFiles(file("reports.csv", "location,tag,time,value\n,limit,0,5\n"));
    await page.getByRole("button", { name: "Remove reports.csv" }).waitFor();
    file("reports.csv", "location,tag,time,value\n");
    await page.locator("#log").fill("time,x\n0,1\n");
    await settled(page, "failed");
    assert.match(await page.locator("#problem").innerText(), /reports\.csv has changed or moved/);
  }));
