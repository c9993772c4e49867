import { REASONS, type Reason } from "./reasons.js";
import type { Failure } from "./verdict.js";

/** A failure without its words, which may quote a secret. */
export interface FailedCheck {
  reason: Reason;
  argument?: string;
}

const CHECK_ORDER = Object.values(REASONS).map(({ check }) => check);

/** Whether the check that gives this reason reads the arguments' values, which a mask changes. */
export function readsValues({ reason }: FailedCheck): boolean {
  const { check } = REASONS[reason];
  return check === "provenance" || check === "approval" || check === "arguments";
}

/** Replaces what those checks found in masked values by what they had found in the real ones. */
export function restoreMasked(found: Failure[], real: readonly FailedCheck[]): void {
  const restored = real.map(
    ({ reason, argument }) =>
      found.find((failure) => failure.reason === reason && failure.argument === argument) ?? {
        reason,
        ...(argument !== undefined && { argument }),
        message: "a value failed this check before it was masked",
      },
  );
  const position = ({ reason }: Failure): number => CHECK_ORDER.indexOf(REASONS[reason].check);
  const all = [...found.filter((failure) => !readsValues(failure)), ...restored];
  found.splice(0, found.length, ...all.sort((a, b) => position(a) - position(b)));
}
