import type { Check } from "./check.js";

export const checkProvenance: Check = (action, _tool, _state, failures) => {
  if (action.source === "untrusted-data") {
    failures.push({ reason: "untrusted-authority", message: "its authority comes from untrusted data" });
  }
};
