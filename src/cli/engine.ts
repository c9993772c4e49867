// Over a second or two, V8's optimising compiler does nearly as much work as the code that it compiles, and on a
// small machine its threads take the main thread's core. Nothing here changes a result.
import { readdirSync } from "node:fs";

/** Compile sooner and with less inlining, and collect garbage seldom and without waiting for a busy thread. */
const NODE_20_FLAGS = [
  "--interrupt-budget=25000",
  "--ticks-before-optimization=1",
  "--max-inlined-bytecode-size=40",
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-turbo-loop-peeling",
  "--semi-space-growth-factor=16",
  "--no-parallel-scavenge",
];

const LOWEST_PRIORITY = 19;

/** For a command that is about to do much the same thing thousands of times. The library never calls it. */
export function tuneEngine(): void {
  if (process.platform === "linux") favourMainThread();
  // Flags come and go between versions, and these were measured on one.
  if (process.versions.v8.startsWith("11.3.")) {
    process.getBuiltinModule("node:v8").setFlagsFromString(NODE_20_FLAGS.join(" "));
  }
}

/** On Linux each thread has a priority of its own. */
function favourMainThread(): void {
  const { getPriority, setPriority } = process.getBuiltinModule("node:os");
  try {
    const threads = readdirSync("/proc/self/task").map(Number);
    // In another namespace's /proc, these numbers would name strangers.
    if (!threads.includes(process.pid)) return;
    const lower = Math.min(getPriority() + 10, LOWEST_PRIORITY);
    for (const thread of threads) if (thread !== process.pid) setPriority(thread, lower);
  } catch {
    // The command is then a little slower.
  }
}
