/** A promise cannot be cancelled. Instead, cell code that was waiting when the barrier shut is never resumed. */
export class AwaitBarrier {
  timesShut = 0;
  /** What the latest call of `admits` was given. */
  value: unknown;

  /** Whether code may go on with `value`, which it began to wait for when `timesShut` was `since`. */
  admits(since: number, value?: unknown): boolean {
    this.value = value;
    return since === this.timesShut;
  }

  never(): Promise<never> {
    return new Promise(() => {});
  }

  shut(): void {
    this.timesShut++;
  }
}
