import { IServiceManager, JupyterLab, PluginRegistry, stockPlugins } from "virtual:jupyterlab";
import { exerciseEditor } from "./exercise-editor.js";
import { headingLinks } from "./heading-links.js";
import { jsonLines } from "./json-lines.js";
import { isLeftOut } from "./left-out.js";

// The token has become a cookie by now. Keep it out of the address bar, bookmarks and screenshots.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);

const pluginRegistry = new PluginRegistry();
pluginRegistry.registerPlugins([
  ...stockPlugins.filter(({ id }) => !isLeftOut(id)),
  jsonLines,
  exerciseEditor,
  headingLinks,
]);
const serviceManager = await pluginRegistry.resolveRequiredService(IServiceManager);
const lab = new JupyterLab({ pluginRegistry, serviceManager });
// The name under which Jupyter exposes itself to the browser's console, and to tests.
Object.assign(window, { jupyterapp: lab });
// Nothing lives in the right side bar, which would otherwise show as an empty strip.
lab.shell.collapseRight();
await lab.start();
