import { INotebookCellExecutor, type Plugin, type RunOptions, runCell, type SessionContext } from "virtual:jupyterlab";

const POLL_MS = 50;

/** The cells of one notebook wait on one promise, and so keep their order. */
const waits = new WeakMap<SessionContext, Promise<void>>();

/** JupyterLab drops a cell that is run before its kernel has started. Here it waits. */
export const cellQueue: Plugin = {
  id: "boundary-lab:cell-queue",
  autoStart: true,
  provides: INotebookCellExecutor,
  activate: () => ({ runCell: runWhenStarted }),
};

async function runWhenStarted(options: RunOptions): Promise<boolean> {
  const { cell, sessionContext } = options;
  if (cell.model.type === "code" && sessionContext && (waits.has(sessionContext) || isStarting(sessionContext))) {
    if (!waits.has(sessionContext)) waits.set(sessionContext, untilStarted(sessionContext));
    cell.model.executionState = "running";
    await waits.get(sessionContext);
    if (cell.isDisposed) return false;
    cell.model.executionState = "idle";
  }
  return runCell(options);
}

function isStarting({ isDisposed, session, kernelDisplayStatus }: SessionContext): boolean {
  return !isDisposed && !session?.kernel && ["initializing", "starting"].includes(kernelDisplayStatus);
}

/** No one signal covers a start that succeeds, one that fails and a notebook that is closed meanwhile. */
async function untilStarted(sessionContext: SessionContext): Promise<void> {
  while (isStarting(sessionContext)) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  waits.delete(sessionContext);
}
