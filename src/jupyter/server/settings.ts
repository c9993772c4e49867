import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Router } from "express";
import { parseJson } from "../../core/json/parse.js";
import { isRecord } from "../../core/json/values.js";
import { quoted } from "../../core/text/printable.js";
import { readText } from "../../node/files/read.js";
import { writeWhole } from "../../node/files/write.js";
import { bodyOf, HttpError, pathOf, requiredString } from "./http.js";
import { FRONT_END } from "./page.js";

interface Plugin {
  id: string;
}

function parseSettings(raw: string, name: string): { raw: string; settings: unknown } {
  const settings = parseJson(raw, { name });
  if (!isRecord(settings)) throw new HttpError(400, `${name}: settings must be a JSON object`);
  return { raw, settings };
}

/** JupyterLab's settings: each plugin's schema from the build, and the user's choices in a file of JupyterLab's format. */
export function settingsRoutes(folder: string): Router {
  const plugins: Plugin[] = JSON.parse(readFileSync(join(FRONT_END, "schemas.json"), "utf8"));
  const fileOf = ({ id }: Plugin): string => join(folder, `${id.replace(":", "/")}.jupyterlab-settings`);

  function find(id: string): Plugin {
    const plugin = plugins.find((candidate) => candidate.id === id);
    if (!plugin) throw new HttpError(404, `there are no settings for ${quoted(id)}`);
    return plugin;
  }

  function withChoices(plugin: Plugin): object {
    try {
      return { ...plugin, ...parseSettings(readText(fileOf(plugin)), plugin.id) };
    } catch {
      // Missing or damaged: the defaults apply.
      return { ...plugin, raw: "{}", settings: {} };
    }
  }

  return Router()
    .get("/", (_request, response) => response.json({ settings: plugins.map(withChoices) }))
    .get("/*path", (request, response) => response.json(withChoices(find(pathOf(request)))))
    .put("/*path", (request, response) => {
      const plugin = find(pathOf(request));
      writeWhole(fileOf(plugin), parseSettings(requiredString(bodyOf(request), "raw"), plugin.id).raw);
      response.sendStatus(204);
    });
}
