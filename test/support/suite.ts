// uvu's suite, with a time limit per test, skips that say why, and a tally for scripts/test-runner.ts.
import { writeSync } from "node:fs";
import { suite as uvuSuite } from "uvu";

const tally = { declared: 0, passed: 0, failed: 0, skipped: [] };
if (process.env.TEST_TALLY) process.on("exit", () => writeSync(1, `\ntally ${JSON.stringify(tally)}\n`));

function withinLimit(work, seconds) {
  let timer;
  const limit = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`did not finish in ${seconds} s`)), seconds * 1000);
  });
  return Promise.race([Promise.resolve().then(work), limit]).finally(() => clearTimeout(timer));
}

/** `skip` is the reason why this suite cannot run here, or undefined. */
export function suite(name, { skip = undefined, seconds = 120 } = {}) {
  const inner = uvuSuite(name);
  const test = (title, body) => {
    tally.declared++;
    if (skip) return void tally.skipped.push(`"${title}": ${skip}`);
    inner(title, async (context) => {
      try {
        await withinLimit(() => body(context), seconds);
        tally.passed++;
      } catch (error) {
        tally.failed++;
        throw error instanceof Error ? error : new Error(String(error));
      }
    });
  };
  const hook = (register) => (body) =>
    register(async (context) => {
      try {
        await withinLimit(() => body(context), seconds);
      } catch (error) {
        tally.failed++;
        console.error(error);
        throw error;
      }
    });
  test.before = Object.assign(hook(inner.before), { each: hook(inner.before.each) });
  test.after = Object.assign(hook(inner.after), { each: hook(inner.after.each) });
  test.run = () => void (skip || inner.run());
  return test;
}
