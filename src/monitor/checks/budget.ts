import { counted } from "../../input/printable.js";
import type { Check } from "./check.js";

export const checkBudget: Check = (_action, tool, { policy: { budget }, spent }, failures) => {
  if (spent.steps + 1 > budget.steps) {
    failures.push({ reason: "budget", message: `it would pass the cap of ${counted(budget.steps, "step")}` });
  }
  // A cap of zero allows nothing, not even a call that is free.
  if (spent.microDollars + tool.microDollars > budget.microDollars || budget.microDollars === 0) {
    failures.push({ reason: "budget", message: `it would pass the cap of ${dollars(budget.microDollars)}` });
  }
};

function dollars(microDollars: number): string {
  return `$${(microDollars / 1e6).toFixed(6).replace(/0{1,4}$/, "")}`;
}
