import { quoted } from "../../text/printable.js";
import type { Check } from "../state.js";

/** The conversation searches, so that a log can be replayed without the secrets. */
export const checkSecrets: Check = ({ secretMatches = [] }) =>
  secretMatches.map(({ secret, argument }) => ({
    reason: "secret-exposure",
    argument,
    message: `${quoted(argument)} holds the secret ${secret}`,
  }));
