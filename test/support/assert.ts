// uvu's assertions, mended and extended. Import as `import * as assert from ".../support/assert.js"`.
import * as uvu from "uvu/assert";

export { equal, instance, is, match, not, ok, type, unreachable } from "uvu/assert";

function checkThrown(error, expected) {
  if (typeof expected === "function") uvu.instance(error, expected);
  else if (expected !== undefined) {
    const message = String(error?.message ?? error);
    uvu.match(message, expected, `expected an error matching ${expected}, but got: ${message}`);
  }
  return error;
}

/** Unlike uvu's own, this checks a string against the message. Returns the error. */
export function throws(work, expected) {
  try {
    work();
  } catch (error) {
    return checkThrown(error, expected);
  }
  uvu.unreachable("expected it to throw");
}

export async function rejects(work, expected) {
  try {
    await (typeof work === "function" ? work() : work);
  } catch (error) {
    return checkThrown(error, expected);
  }
  uvu.unreachable("expected it to reject");
}
