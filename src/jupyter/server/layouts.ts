import { Router } from "express";
import { isRecord } from "../../core/json/values.js";
import { readInput } from "../../node/files/read.js";
import { writeWhole } from "../../node/files/write.js";
import { bodyOf } from "./http.js";

const VERSION = 1;

/** Which tabs and panels are open, for each window. JupyterLab calls these workspaces. */
export function layoutRoutes(file: () => string): Router {
  function read(): Map<string, unknown> {
    try {
      const stored = readInput(file());
      const usable = isRecord(stored) && stored.version === VERSION && isRecord(stored.layouts) && stored.layouts;
      return new Map(Object.entries(usable || {}).filter(([, data]) => isRecord(data)));
    } catch {
      return new Map();
    }
  }

  function change(edit: (layouts: Map<string, unknown>) => unknown): void {
    const layouts = read();
    edit(layouts);
    writeWhole(file(), JSON.stringify({ version: VERSION, layouts: Object.fromEntries(layouts) }));
  }

  const model = (id: string, data: unknown = {}): object => ({ data, metadata: { id } });

  return Router()
    .get("/", (_request, response) => {
      const layouts = [...read()];
      response.json({
        workspaces: { ids: layouts.map(([id]) => id), values: layouts.map((entry) => model(...entry)) },
      });
    })
    .get("/:id", ({ params: { id } }, response) => response.json(model(id, read().get(id))))
    .put("/:id", (request, response) => {
      change((layouts) => layouts.set(request.params.id, bodyOf(request).data));
      response.sendStatus(204);
    })
    .delete("/:id", ({ params: { id } }, response) => {
      change((layouts) => layouts.delete(id));
      response.sendStatus(204);
    });
}
