import { randomUUID } from "node:crypto";
import { Router } from "express";
import { isRecord } from "../../../core/json/values.js";
import { KERNEL_NAME, KERNEL_SPEC } from "../../kernel/spec.js";
import { bodyOf, optionalString, requiredString } from "../http.js";
import type { Kernel } from "./kernel.js";
import type { Registry, Session } from "./registry.js";

const SPEC = { name: KERNEL_NAME, spec: KERNEL_SPEC, resources: {} };

export function kernelRoutes(registry: Registry): Router {
  return Router()
    .get("/kernelspecs", (_request, response) => {
      response.json({ default: KERNEL_NAME, kernelspecs: { [KERNEL_NAME]: SPEC } });
    })
    .get("/kernels", (_request, response) => response.json([...registry.kernels.values()].map(({ model }) => model)))
    .post("/kernels", async (request, response) => {
      const body = bodyOf(request);
      const kernel = registry.startKernel(optionalString(body, "name"), optionalString(body, "path") ?? "");
      await kernel.ready();
      response.status(201).json(kernel.model);
    })
    .get("/kernels/:id", ({ params }, response) => response.json(registry.kernel(params.id).model))
    .delete("/kernels/:id", async ({ params }, response) => {
      await registry.kernel(params.id).shutDown();
      response.sendStatus(204);
    })
    .get("/kernels/:id/runs", ({ params }, response) => response.json(registry.kernel(params.id).runs.models))
    .delete("/kernels/:id/runs", ({ params }, response) => {
      registry.kernels.get(params.id)?.runs.forgetEnded();
      response.sendStatus(204);
    })
    .post("/kernels/:id/interrupt", ({ params }, response) => {
      registry.kernel(params.id).interrupt();
      response.sendStatus(204);
    })
    .post("/kernels/:id/restart", async ({ params }, response) => {
      const kernel = registry.kernel(params.id);
      await kernel.restart();
      response.json(kernel.model);
    });
}

export function sessionRoutes(registry: Registry): Router {
  const { sessions } = registry;
  const modelOf = (session: Session): object => ({ ...session, kernel: session.kernel.model });

  /** A request names a running kernel by its id, or asks for a new one. */
  function kernelFor(wanted: unknown, path: string): Kernel {
    const kernel = isRecord(wanted) ? wanted : {};
    const id = optionalString(kernel, "id");
    return id ? registry.kernel(id) : registry.startKernel(optionalString(kernel, "name"), path);
  }

  function create(body: Record<string, unknown>, path: string): Session {
    const [name, type] = [optionalString(body, "name") ?? "", optionalString(body, "type") ?? "notebook"];
    const session = { id: randomUUID(), path, name, type, kernel: kernelFor(body.kernel, path) };
    sessions.set(session.id, session);
    return session;
  }

  return Router()
    .get("/", (_request, response) => response.json([...sessions.values()].map(modelOf)))
    .post("/", async (request, response) => {
      const body = bodyOf(request);
      const path = requiredString(body, "path");
      const session = [...sessions.values()].find((other) => other.path === path) ?? create(body, path);
      await session.kernel.ready();
      response.status(201).json(modelOf(session));
    })
    .get("/:id", ({ params }, response) => response.json(modelOf(registry.session(params.id))))
    .patch("/:id", async (request, response) => {
      const [session, body] = [registry.session(request.params.id), bodyOf(request)];
      for (const key of ["path", "name", "type"] as const) session[key] = optionalString(body, key) ?? session[key];
      if (body.kernel) {
        const previous = session.kernel;
        session.kernel = kernelFor(body.kernel, session.path);
        await Promise.all([registry.release(previous), session.kernel.ready()]);
      }
      response.json(modelOf(session));
    })
    .delete("/:id", async ({ params }, response) => {
      const { id, kernel } = registry.session(params.id);
      sessions.delete(id);
      await registry.release(kernel);
      response.sendStatus(204);
    });
}
