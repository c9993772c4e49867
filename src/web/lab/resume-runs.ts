// A kernel goes on while its page reloads or loses its connection. The server keeps what each cell has produced, and
// plays it back to a request that names the run, without running anything.
import {
  type Cell,
  CodeCell,
  type Context,
  INotebookTracker,
  type NotebookPanel,
  type Plugin,
} from "virtual:jupyterlab";
import { request } from "./request.js";

/** As src/jupyter/server/kernels/runs.ts lists it. Times are in milliseconds. */
interface Run {
  id: string;
  cell_id: string;
  code: string;
  requested: number;
  ended?: number;
}

export const resumeRuns: Plugin = {
  id: "boundary-lab:resume-runs",
  autoStart: true,
  requires: [INotebookTracker],
  activate(_lab, notebooks: INotebookTracker): void {
    // Several views may show one notebook.
    const seen = new WeakSet<Context>();
    notebooks.widgetAdded.connect((_, panel) => {
      resumeAfterReconnecting(panel);
      if (seen.has(panel.context)) return;
      seen.add(panel.context);
      void restoreUnsavedRuns(panel);
    });
  },
};

async function restoreUnsavedRuns(panel: NotebookPanel): Promise<void> {
  const { context, sessionContext } = panel;
  await Promise.all([context.ready, sessionContext.ready]);
  const address = (): string | undefined => {
    const id = sessionContext.session?.kernel?.id;
    return id && `api/kernels/${id}/runs`;
  };
  let known = address();
  sessionContext.kernelChanged.connect(() => {
    known = address() ?? known;
  });
  // Whoever closes a notebook has chosen to save its outputs, or to discard them.
  context.disposed.connect(() => void (known && request("DELETE", known)));

  const runs: Run[] = (known && (await (await request("GET", known))?.json())) || [];
  if (panel.isDisposed) return;
  const saved = Date.parse(context.contentsModel.last_modified);
  const lastText = (): string | undefined => panel.content.widgets.at(-1)?.model.sharedModel.getSource();
  const lastBefore = lastText();
  for (const run of runs.filter(({ ended }) => ended === undefined || ended > saved)) {
    const cell = cellFor(run, panel, run.requested > saved);
    if (cell) void resume(cell, run.id, panel);
  }
  // Running the last cell had added an empty one to go on in.
  if (lastText() !== lastBefore) append(panel, {});
}

/** @param isUnsaved Whether the run is newer than the file, which may then lack the cell or have an older text. */
function cellFor(run: Run, panel: NotebookPanel, isUnsaved: boolean): Cell | undefined {
  const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
  const same = cells.find((cell) => cell.model.id === run.cell_id);
  if (same) {
    if (same.model.executionState === "running" || same.outputArea.future) return undefined;
    const { sharedModel } = same.model;
    if (isUnsaved && sharedModel.getSource() !== run.code) sharedModel.setSource(run.code);
    return same;
  }
  // The cells of an old notebook get new ids each time that it is opened.
  const alike = cells.find((cell) => !cell.outputArea.future && cell.model.sharedModel.getSource() === run.code);
  if (alike || !isUnsaved) return alike;
  return append(panel, { id: run.cell_id, source: run.code });
}

function append({ content, model }: NotebookPanel, cell: object): Cell | undefined {
  model.sharedModel.insertCell(content.widgets.length, { cell_type: "code", metadata: { trusted: true }, ...cell });
  return content.widgets.at(-1);
}

function resumeAfterReconnecting(panel: NotebookPanel): void {
  let cutOff: [Cell, Cell["outputArea"]["future"]][] = [];
  panel.sessionContext.connectionStatusChanged.connect((_, status) => {
    if (status === "connected") {
      for (const [cell, future] of cutOff.splice(0)) {
        if (!future || future.isDisposed || future !== cell.outputArea.future) continue;
        void resume(cell, future.msg.metadata.resume_run ?? future.msg.header.msg_id, panel);
      }
    } else {
      const running = panel.content.widgets.filter(({ model }) => model.executionState === "running");
      cutOff = running.map((cell) => [cell, cell.outputArea.future]);
    }
  });
}

async function resume(cell: Cell, run: string, { sessionContext }: NotebookPanel): Promise<void> {
  // It is rejected when the kernel restarts, or when the cell is run again.
  const reply = await CodeCell.execute(cell, sessionContext, { resume_run: run }).catch(() => undefined);
  // A cell that was skipped after an error has no count, which would leave it marked as running.
  if (reply && !cell.isDisposed) cell.model.executionState = "idle";
}
