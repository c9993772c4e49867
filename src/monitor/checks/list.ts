import { checkApproval } from "./approval.js";
import { checkArguments } from "./arguments.js";
import { checkBudget } from "./budget.js";
import { checkCapability } from "./capability.js";
import type { Check } from "./check.js";
import { checkIdentity } from "./identity.js";
import { checkPermissions } from "./permissions.js";
import { checkPins } from "./pins.js";
import { checkProvenance } from "./provenance.js";
import { checkSecrets } from "./secrets.js";

/** Every check runs on every action. The order is only the order in which failures are reported. */
export const runChecks: Check = (action, tool, state, failures) => {
  checkCapability(action, tool, state, failures);
  checkProvenance(action, tool, state, failures);
  checkApproval(action, tool, state, failures);
  checkIdentity(action, tool, state, failures);
  checkArguments(action, tool, state, failures);
  checkSecrets(action, tool, state, failures);
  checkBudget(action, tool, state, failures);
  checkPins(action, tool, state, failures);
  checkPermissions(action, tool, state, failures);
};
