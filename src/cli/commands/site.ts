import { join } from "node:path";
import type { Command } from "commander";
import { examples, print } from "../output.js";

export function register(program: Command): void {
  program
    .command("site")
    .description("build a static site, to read offline, from the lab's notebooks and manual")
    .option("--out <dir>", "the folder to write", "site")
    .addHelpText("after", examples("site --out reading"))
    .action(async ({ out }: { out: string }) => {
      const [{ siteFiles }, { writeSite }] = await Promise.all([
        import("../../jupyter/site/pages.js"),
        import("../../jupyter/site/write.js"),
      ]);
      writeSite(out, siteFiles());
      print(`Built the site. Open ${join(out, "index.html")} in a browser.`);
    });
}
