import { quoted } from "../../text/printable.js";
import type { Check } from "../state.js";

/** A changed definition is a new tool. Where nothing is pinned and no digest is given, pins are not in use. */
export const checkPins: Check = ({ tool, digest }, _rules, { pins }) => {
  if (digest === (pins.size > 0 ? pins.get(tool) : undefined)) return [];
  const fault = pins.has(tool) ? "is not the one that was approved" : "has not been approved";
  return [{ reason: "changed-definition", message: `the definition of ${quoted(tool)} ${fault}` }];
};
