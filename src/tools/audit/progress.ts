/** Shows how far an audit has got. `clear` makes room for a line of other output. */
export interface Progress {
  update(files: number, transcripts: number): void;
  clear(): void;
  close(): void;
}

/** A bar on a terminal, and nothing anywhere else. */
export async function showProgress(totalFiles: number, wanted: boolean): Promise<Progress> {
  const { stderr } = process;
  if (!wanted || !stderr.isTTY) return { update() {}, clear() {}, close() {} };
  const { SingleBar, Presets } = await import("cli-progress");
  const format = "{bar} {value}/{total} files, {transcripts} transcripts";
  const bar = new SingleBar({ format, barsize: 20, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  bar.start(totalFiles, 0, { transcripts: 0 });
  return {
    update: (files, transcripts) => bar.update(files, { transcripts }),
    clear: () => void (stderr.cursorTo(0) && stderr.clearLine(0)),
    close: () => bar.stop(),
  };
}
