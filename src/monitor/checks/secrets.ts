import { quoted } from "../../input/printable.js";
import type { Check } from "./check.js";

/** The adapter searches, with `createSecretFinder`, so that a log can be replayed without the secrets. */
export const checkSecrets: Check = ({ secretMatches }, _tool, _state, failures) => {
  if (!secretMatches) return;
  for (const { secret, argument } of secretMatches) {
    failures.push({ reason: "secret-exposure", argument, message: `${quoted(argument)} holds the secret ${secret}` });
  }
};
