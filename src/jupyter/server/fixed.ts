import { Router } from "express";

const LEARNER = { username: "learner", name: "Learner", display_name: "Learner", initials: "L", color: null };

/** What JupyterLab asks of services that the lab does without: accounts, translations, exporters, links in tracebacks. */
const ANSWERS: Record<string, object> = {
  "/api/me": { identity: LEARNER, permissions: {} },
  "/api/nbconvert": {},
  "/api/resolvePath": { resolved: [] },
  "/lab/api/translations": { data: { en: { displayName: "English", nativeName: "English" } }, message: "" },
  "/lab/api/translations/:locale": { data: {}, message: "" },
};

export function fixedRoutes(): Router {
  const router = Router();
  for (const [path, answer] of Object.entries(ANSWERS)) router.get(path, (_request, response) => response.json(answer));
  return router.post("/api/events", (_request, response) => response.sendStatus(204));
}
