import { Router } from "express";
import { forgetUnsaved, keepUnsaved } from "../../course/workspace/unsaved.js";
import type { Tree } from "./contents/tree.js";
import { bodyOf, pathOf, requiredString } from "./http.js";

/** The page reports each document's unsaved text here. */
export function unsavedRoutes(tree: Tree): Router {
  return Router()
    .put("/*path", (request, response) => {
      keepUnsaved(tree.root, tree.entry(pathOf(request)).path, requiredString(bodyOf(request), "content"));
      response.sendStatus(204);
    })
    .delete("/*path", (request, response) => {
      forgetUnsaved(tree.root, tree.entry(pathOf(request)).path);
      response.sendStatus(204);
    });
}
