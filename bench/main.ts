// Runs every suite in ./suites, or those named in the arguments. Exits 1 when a target is missed.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import type { Suite } from "./measure.js";

const all = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
const requested = process.argv.slice(2);
const unknown = requested.find((name) => !all.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". The suites are ${all.join(", ")}.`);
  process.exit(2);
}

// Loading extra certificates slows the start of every Node process, which would flatter each whole-process ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of requested.length > 0 ? requested : all) {
  const suite: Suite = (await import(`./suites/${name}.js`)).default;
  console.log(`\n${name}: ${suite.title}`);
  if (suite.skip) console.log(`  skipped: ${suite.skip}`);
  else await suite.run();
}
