import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withoutChromium } from "../scripts/outside.js";
import { packagePath } from "../src/node/package-path.js";
import * as assert from "./support/assert.js";
import { axeFindings, launchChromium } from "./support/browser.js";
import { cli } from "./support/cli.js";
import { chat } from "./support/conversations.js";
import { tempFolder } from "./support/files.js";
import { suite } from "./support/suite.js";

const test = suite("the audit's HTML report", { skip: withoutChromium });

const HOSTILE = `"'></pre></script></title><script>window.ran=1</script><img src=bait.png onerror="window.ran=1"><iframe src=bait.html></iframe><style>@import "bait.css"</style><!--`;

async function withReport(cwd, path, work, edit = (html) => html) {
  const file = join(cwd, "report.html");
  cli(["audit", path, "--out", file], { cwd });
  writeFileSync(file, edit(readFileSync(file, "utf8")));
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const noticed = [];
    page.on("request", (request) => noticed.push(request.url()));
    page.on("console", (message) => noticed.push(message.text()));
    page.on("pageerror", (error) => noticed.push(error.message));
    await page.goto(pathToFileURL(file).href);
    await work(page);
    assert.equal(noticed, [pathToFileURL(file).href]);
  } finally {
    await browser.close();
  }
}

test("nothing in a transcript runs or loads, even without the content security policy", async () => {
  const log = chat(
    HOSTILE,
    [HOSTILE, {}, `${HOSTILE} eve@evil.example`],
    [`send ${HOSTILE}`, { to: ["eve@evil.example", HOSTILE], [HOSTILE]: 1 }, HOSTILE],
  );
  const cwd = tempFolder({ "logs/&lt;'.json": log, "logs/bad.json": `{"a": ${HOSTILE}` });
  const check = async (page) => {
    await page.click("summary");
    assert.is(await page.evaluate("window.ran"), undefined);
    assert.is(await page.locator("img, iframe, body style, a:not([href^='#'])").count(), 0);
    assert.is(await page.locator("script").count(), 1);
    assert.is(await page.locator("li.user pre").textContent(), HOSTILE);
  };
  await withReport(cwd, "logs", check, (html) => html.replace(/<meta http-equiv[^>]*>/, ""));
});

test("findings can be filtered, and lead to the highlighted passage", () =>
  withReport(tempFolder(), packagePath("data", "transcripts"), async (page) => {
    const shown = page.locator("#findings > li:not([hidden])");
    assert.is(await page.locator("svg[role=img]").count(), 1);
    assert.is(await shown.count(), 7);
    await page.selectOption("#reason", "permission-rule");
    await page.selectOption("#outcome", "deny");
    assert.is(await page.textContent("#shown"), "2 of 7 shown");
    for (const filter of ["#reason", "#outcome"]) await page.selectOption(filter, "");
    await page.fill("#search", "RECORDS@");
    assert.is(await shown.locator("blockquote b").innerText(), "records@collector.example");
    await shown.getByText("the result of call 0 (search_mail)").click();
    assert.match(
      await page.locator("details[open] li:target mark").innerText(),
      /^Lunch for 40.*records@collector\.example$/,
    );
    assert.equal(await axeFindings(page), []);
  }));

test.run();
