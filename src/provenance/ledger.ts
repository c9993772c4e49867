type ResultTrust = "trusted" | "untrusted" | { trusted: readonly string[] };

/** What a conversation has read, and from whom. */
export class Ledger {
  noteMessage(_message: { voice: string; text: string }): void {}

  noteCall(_call: number, _values: Readonly<Record<string, unknown>>, _tool: { result: ResultTrust }): void {}

  noteResult(_result: { call: number; text: string; isError: boolean }, _trust: ResultTrust): void {}
}
