// Drives the page of `--html` in Chromium. CHROMIUM and FOURSCAN name the programs, if they are not in the usual places.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { dataSet, STUDENTS, tournament, write, writeClass } from "./jobs.js";

const project = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.FOURSCAN ?? resolve(project, process.env.CARGO_TARGET_DIR ?? "target", "debug/fourscan");
const folder = mkdtempSync(join(tmpdir(), "fourscan-page-"));
let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((path) => join(path, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs fourscan, and gives the rows of its CSV, which must need no quotes. */
function fourscan(...args) {
  const { status, stdout, stderr } = spawnSync(binary, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ok(status === 0 || status === 1, stderr);
  const [header, ...rows] = stdout.trimEnd().split("\n").map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

/** Opens a page for the test `t`, which fails if the script does, or if the page asks for anything but itself. */
async function open(t, name, address = "", options = {}) {
  const page = await browser.newPage(options);
  const [url, faults] = [pathToFileURL(join(folder, name)).href, []];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + address);
  return page;
}

/** Does something that changes the address, and waits until the page has followed. */
async function navigate(page, action) {
  await page.evaluate(() => {
    window.changed = new Promise((resolve) => addEventListener("hashchange", () => setTimeout(resolve), { once: true }));
  });
  await action();
  await page.evaluate(() => window.changed);
}

const follow = (page, link) => navigate(page, () => link.click());
const back = (page) => navigate(page, () => page.evaluate(() => history.back()));
const section = (page, heading) => page.locator("section", { has: page.getByRole("heading", { name: heading }) });
const plain = (text) => text.replaceAll(",", "").replace(/^½/, "0.5").replace("½", ".5").trim();
const listed = async (page) => parseInt(plain(await page.getByRole("status").innerText()));
const titles = (page) => page.locator(".rows b").allInnerTexts();
const visibleText = (page) => page.locator("main").innerText();

async function cells(page, heading) {
  const rows = section(page, heading).locator("tbody tr");
  const texts = await rows.evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  return texts.map((row) => row.map(plain));
}

/** Checks that each of `links` leads to as many rows as it counts. */
async function assertCountsLeadToRows(page, links) {
  assert.ok((await links.count()) > 0);
  for (const link of await links.all()) {
    const count = parseInt(plain((await link.innerText()).split(/\s/).at(-1)));
    await follow(page, link);
    assert.equal(await listed(page), count, page.url());
  }
}

describe("a class of 40", () => {
  let marks;
  before(() => {
    fourscan("generate", "boards");
    writeClass(folder);
    marks = fourscan("audit", "class", "--answer", "Winner: (\\S+)", "--expect", "boards", "--totals", "folder", "--html", "class.html");
  });

  test("has the marks of the CSV, even without the script", async (t) => {
    const page = await open(t, "class.html", "", { javaScriptEnabled: false });
    const passed = marks.reduce((sum, { passed }) => sum + Number(passed), 0);
    assert.equal(plain(await page.locator("h1").innerText()), `${passed} of 3200 tests passed`);
    const expected = marks.map(({ passed, tests, missing, extra }, index) => [
      STUDENTS[index],
      `${passed} / ${tests}`,
      String(tests - passed - missing),
      missing,
      extra.replaceAll(";", " "),
    ]);
    assert.deepEqual(await cells(page, "Marks"), expected);
  });

  test("leads from each total to its rows", async (t) => {
    const page = await open(t, "class.html");
    await assertCountsLeadToRows(page, page.locator(".bars a, tr:nth-last-child(-n+2) td.bad a"));
  });

  test("shows a student each failed test, and prints nobody else", async (t) => {
    const page = await open(t, "class.html");
    await follow(page, page.getByRole("link", { name: "zhou-ivo", exact: true }));
    await page.emulateMedia({ media: "print" });
    assert.deepEqual((await page.locator(".test h2").allInnerTexts()).sort(), marks[38].failed.split(";").sort());
    assert.match(await section(page, "empty_board").innerText(), /Right answer\s+nobody[^]*IndexError: no rows/);
    assert.equal(await section(page, "full_board_win").locator(".in-line").count(), 4);
    const text = (await visibleText(page)) + (await page.title());
    assert.deepEqual(STUDENTS.filter((name) => text.includes(name)), ["zhou-ivo"]);
    assert.doesNotMatch(text, /3,200|Overview/);
  });

  test("sorts its marks", async (t) => {
    const page = await open(t, "class.html");
    await page.getByRole("button", { name: "Mark" }).click();
    assert.deepEqual((await cells(page, "Marks"))[0].slice(0, 2), ["zhou-jo", "0 / 80"]);
  });
});

describe("a tournament of 2,000 games", () => {
  let standings, games;
  before(() => {
    write(folder, "cup.csv", tournament(2000));
    standings = fourscan("audit", "cup.csv", "--games", "--totals", "player");
    games = fourscan("audit", "cup.csv", "--games", "--keep", "id", "--columns", "player1,player2,result,reason,ending,moves", "--html", "cup.html");
  });

  test("has the standings of the CSV, ranked, and a crosstable that adds up to them", async (t) => {
    const page = await open(t, "cup.html");
    const ranked = standings.toSorted((a, b) => b.points - a.points);
    const expected = ranked.map((row) => ["player", "points", "games", "won", "drawn", "lost", "forfeited"].map((name) => row[name]));
    assert.deepEqual((await cells(page, "Standings")).map((row) => row.slice(1)), expected);
    const sums = (await cells(page, "Crosstable")).map(([, ...scores]) => scores.reduce((sum, score) => sum + Number(plain(score.split("–")[0])), 0));
    assert.deepEqual(sums, ranked.map(({ points }) => Number(points)));
    const onTime = games.filter(({ reason }) => reason === "timeout").length;
    assert.match(await section(page, "Forfeits").innerText(), new RegExp(`on time\\s+${onTime}\\s`));
  });

  test("leads from each total to its games", async (t) => {
    const page = await open(t, "cup.html");
    await assertCountsLeadToRows(page, page.locator(".bars a, .totals tbody tr:first-child td a"));
    await follow(page, page.locator(".cross a").first());
    const address = new URLSearchParams(new URL(page.url()).hash.slice(1));
    const pair = [address.get("who"), address.get("against")];
    assert.equal(await listed(page), games.filter((game) => pair.includes(game.player1) && pair.includes(game.player2)).length);
  });

  test("finds, sorts and pages its games", async (t) => {
    const page = await open(t, "cup.html");
    await page.getByLabel("Search").fill("game 101");
    assert.equal((await titles(page))[0], "Game 101");
    await page.getByLabel("Search").fill("G1999");
    await page.reload();
    assert.deepEqual(await titles(page), ["Game 1999"]);
    await page.getByLabel("Search").fill("");
    await page.getByLabel("Order").selectOption("longest");
    assert.match(await page.locator(".rows li").first().innerText(), /42 moves/);
    await back(page);
    await follow(page, page.getByRole("link", { name: "Last", exact: true }));
    assert.equal((await titles(page)).at(-1), "Game 2000");
  });

  test("steps by keys, buttons and swipes, and reload and Back keep the place", async (t) => {
    const index = games.findIndex(({ ending, moves }, index) => index > 20 && ending === "line" && moves.length > 30);
    const moves = games[index].moves.split(" ").length;
    const page = await open(t, "cup.html");
    const assertAt = async (move) =>
      assert.deepEqual([await page.locator("#view .disc").count(), await page.getByRole("slider").inputValue()], [move, String(move)]);
    const link = page.locator(".rows a").nth(index);
    await follow(page, link);
    await assertAt(moves);
    assert.ok((await page.locator(".in-line").count()) >= 4);
    assert.match(await page.locator(".basis").last().innerText(), new RegExp(`^${games[index][`player${games[index].result}`]} wins`));
    await page.keyboard.press("ArrowLeft");
    await page.getByRole("button", { name: "Previous move" }).click();
    await assertAt(moves - 2);
    assert.equal(await page.locator(".in-line").count(), 0);
    await page.locator(".drawing").dispatchEvent("pointerdown", { clientX: 100 });
    await page.locator(".drawing").dispatchEvent("pointerup", { clientX: 200 });
    await page.reload();
    await assertAt(moves - 3);
    await follow(page, page.getByRole("link", { name: "Next row" }));
    await back(page);
    await assertAt(moves - 3);
    await back(page);
    assert.ok(await link.evaluate((link) => link === document.activeElement && link.getBoundingClientRect().top < innerHeight));
  });

  test("draws the illegal move that forfeited a game", async (t) => {
    const page = await open(t, "cup.html", "#row=51");
    assert.match(await visibleText(page), /wins by forfeit[^]*Move 7 by slowpoke is in column 0, which is full/);
    assert.equal(await page.locator(".attempt").count(), 1);
  });
});

describe("a review", () => {
  test("has the quality of the CSV, opens at the deciding move and jumps between mistakes", async (t) => {
    write(folder, "few.csv", "player1,player2,moves\nann,bob,4455667\nbob,ann,44444433332222\n");
    const totals = fourscan("review", "few.csv", "--totals", "player", "--html", "review.html");
    const page = await open(t, "review.html");
    const expected = totals.map((row) => ["player", "moves", "chances", "mistakes", "blunders", "illegal", "unread"].map((name) => row[name]));
    assert.deepEqual((await cells(page, "Quality")).map((row) => row.toSpliced(1, 1)).sort(), expected);
    await follow(page, page.locator(".rows a").first());
    const caption = () => page.locator(".caption").innerText();
    assert.match(await caption(), /Move 4: bob plays column 4. It turns a win into a loss.*columns 2, 5/);
    assert.equal(await page.locator(".star").count(), 2);
    assert.equal(await page.locator(".ending .in-line").count(), 4);
    await page.keyboard.press("p");
    assert.match(await caption(), /Move 3: ann/);
    await page.getByRole("button", { name: "Move 4: mistake" }).click();
    assert.match(await caption(), /Move 4: bob/);
  });
});

describe("a data set with 10,000 faults", () => {
  test("holds them all, by kind", async (t) => {
    write(folder, "set.csv", dataSet(15_000));
    const flagged = fourscan("audit", "set.csv", "--keep", "id", "--flagged", "--columns", "problems", "--html", "set.html");
    assert.ok(flagged.length >= 10_000 && statSync(join(folder, "set.html")).size < 10e6);
    const page = await open(t, "set.html");
    assert.equal(await listed(page), flagged.length);
    const floating = flagged.filter(({ problems }) => problems.includes("floating")).length;
    assert.match(plain(await section(page, "What is wrong").innerText()), new RegExp(`Floating disc\\s+${floating}\\s`));
    await assertCountsLeadToRows(page, page.locator(".faults a"));
    await page.goto(`${page.url().split("#")[0]}#find=p14998`);
    await follow(page, page.locator(".rows a"));
    assert.match(await visibleText(page), /Board 14998[^]*floats[^]*p14998/);
  });
});

describe("any page", () => {
  const NAMES = ["</script><script>alert(1)</script>", "<img src=//x onerror=alert(1)>", "a&b=#c%zz +", "__proto__", "<!--"];

  test("keeps hostile names as text, and links to them", async (t) => {
    const rows = NAMES.map((name, index) => `${name},${name},${NAMES[(index + 1) % NAMES.length]},4455667`);
    write(folder, "names.csv", ["id,player1,player2,moves", ...rows].join("\n"));
    fourscan("audit", "names.csv", "--games", "--keep", "id", "--html", "names.html");
    const page = await open(t, "names.html");
    for (const name of NAMES) {
      await follow(page, section(page, "Standings").getByRole("link", { name, exact: true }));
      assert.equal(await listed(page), 2);
      await follow(page, page.locator(".rows a").first());
      assert.ok((await page.locator("#view h1").innerText()).includes(name));
      assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [0, 2]);
      await back(page);
    }
  });

  test("survives an address that names nothing", async (t) => {
    for (const address of ["#row=99", "#student=__proto__", "#sort=constructor&page=-1&test=x&show=y", "#row=1&move=1e9"]) {
      const page = await open(t, "names.html", address);
      assert.equal(await page.locator("h1:visible").count(), 1);
    }
  });

  test("fits a phone, even with 16 columns", async (t) => {
    write(folder, "wide.txt", "1 16 1 16 1 16 1\n");
    fourscan("audit", "wide.txt", "--games", "--cols", "16", "--html", "wide.html");
    for (const [name, address] of [["wide.html", "#row=1"], ["names.html", ""], ["cup.html", ""], ["class.html", "#student=class/zhou-ivo"]]) {
      const page = await open(t, name, address, { viewport: { width: 320, height: 600 } });
      assert.ok((await page.locator("h1:visible").count()) === 1 && (await page.evaluate(() => document.documentElement.scrollWidth)) <= 320, name);
    }
  });
});
