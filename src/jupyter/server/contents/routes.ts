import { extname } from "node:path";
import { type Request, type RequestHandler, type Response, Router } from "express";
import { isTaken } from "../../../course/workspace/confine.js";
import { bodyOf, optionalString, pathOf, requiredString } from "../http.js";
import type { Checkpoints } from "./checkpoints.js";
import { type Editor, expectFile } from "./editor.js";
import { describe, type Model, readModel } from "./models.js";
import type { Entry, Tree } from "./tree.js";
import type { TrustedOutputs } from "./trust.js";

export interface Contents {
  tree: Tree;
  editor: Editor;
  checkpoints: Checkpoints;
  trusted: TrustedOutputs;
}

/** The contents API: https://jupyter-server.readthedocs.io/en/latest/developers/rest-api.html */
export function contentsRoutes({ tree, editor, checkpoints, trusted }: Contents): Router {
  const entryOf = (request: Request): Entry => tree.entry(pathOf(request));
  const created = (response: Response, model: Model): Response =>
    response.status(201).location(`/api/contents/${model.path}`).json(model);

  // A folder may itself be called "checkpoints", so those routes apply only below a file.
  const onlyBelowFile: RequestHandler = (request, _response, next) => {
    const { type } = describe(entryOf(request));
    next(type === "directory" ? "route" : undefined);
  };

  const router = Router();
  router
    .route("/*path/checkpoints")
    .all(onlyBelowFile)
    .get((request, response) => response.json(checkpoints.list(entryOf(request))))
    .post((request, response) => response.status(201).json(checkpoints.create(entryOf(request))));
  router
    .route("/*path/checkpoints/:id")
    .all(onlyBelowFile)
    .post((request, response) => {
      editor.revert(entryOf(request), request.params.id);
      response.sendStatus(204);
    })
    .delete((request, response) => {
      checkpoints.delete(entryOf(request), request.params.id);
      response.sendStatus(204);
    });
  router
    .route("/{*path}")
    .get((request, response) => {
      const { query } = request;
      const [type, format] = [optionalString(query, "type"), optionalString(query, "format")];
      const wanted = { content: query.content !== "0", hash: query.hash === "1", type, format };
      response.json(readModel(tree, trusted, entryOf(request), wanted));
    })
    .put((request, response) => {
      const entry = entryOf(request);
      const existed = isTaken(entry.file);
      const model = editor.save(entry, bodyOf(request));
      return existed ? response.json(model) : created(response, model);
    })
    .post((request, response) => {
      const [folder, body] = [entryOf(request), bodyOf(request)];
      const source = optionalString(body, "copy_from");
      created(response, source ? editor.copy(tree.entry(source), folder) : editor.createUntitled(folder, body));
    })
    .patch((request, response) => {
      response.json(editor.rename(entryOf(request), tree.entry(requiredString(bodyOf(request), "path"))));
    })
    .delete((request, response) => {
      editor.delete(entryOf(request));
      response.sendStatus(204);
    });
  return router;
}

/** A browser would take `.ts` for video, and only offer to save the others. */
const SHOWN_AS_TEXT = [".ts", ".jsonl", ".yaml", ".yml", ".md"];

/** Files as they are, for downloads and for images in Markdown. An HTML or SVG file runs nothing and loads nothing. */
export function filesRoutes(tree: Tree): Router {
  return Router().get("/*path", (request, response) => {
    const entry = tree.entry(pathOf(request));
    const { name } = expectFile(entry);
    response.set("Content-Security-Policy", "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'");
    if (request.query.download) response.attachment(name);
    else if (SHOWN_AS_TEXT.includes(extname(name))) response.type("text/plain");
    // The tree has refused hidden names below the root; one above it is no reason to refuse.
    response.sendFile(entry.file, { dotfiles: "allow", cacheControl: false });
  });
}
