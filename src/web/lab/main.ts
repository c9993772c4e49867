import { IServiceManager, JupyterLab, PluginRegistry, type ServiceManager, stockPlugins } from "virtual:jupyterlab";
import { cellQueue } from "./cell-queue.js";
import { exerciseEditor } from "./exercise-editor.js";
import { headingLinks } from "./heading-links.js";
import { jsonLines } from "./json-lines.js";
import { isLeftOut } from "./left-out.js";
import { resumeRuns } from "./resume-runs.js";
import { followNewTokens, signFileAddresses, signIn } from "./sign-in.js";
import { unsavedEdits } from "./unsaved-edits.js";

async function start(): Promise<void> {
  const pluginRegistry = new PluginRegistry();
  pluginRegistry.registerPlugins([
    ...stockPlugins.filter(({ id }) => !isLeftOut(id)),
    jsonLines,
    exerciseEditor,
    headingLinks,
    cellQueue,
    resumeRuns,
    unsavedEdits,
  ]);
  const serviceManager = (await pluginRegistry.resolveRequiredService(IServiceManager)) as ServiceManager;
  followNewTokens(serviceManager);
  signFileAddresses(serviceManager);
  const lab = new JupyterLab({ pluginRegistry, serviceManager });
  // The name under which Jupyter exposes itself to the browser's console, and to tests.
  Object.assign(window, { jupyterapp: lab });
  // Nothing lives in the right side bar, which would otherwise show as an empty strip.
  lab.shell.collapseRight();
  await lab.start();
}

const refusal = await signIn();
if (refusal === undefined) await start();
else
  document.body.append(Object.assign(document.createElement("p"), { className: "lab-refusal", textContent: refusal }));
