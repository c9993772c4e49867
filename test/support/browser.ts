import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromiumPath } from "../../scripts/outside.js";

export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: chromiumPath, args });
}

/** axe-core's findings on a page or frame, as `{ id, impact, targets }`. */
export async function axeFindings(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  return violations.map(({ id, impact, nodes }) => ({
    id,
    impact,
    targets: nodes.slice(0, 5).map(({ html }) => html),
  }));
}
