/** Plugins that need a service which the lab does not have, or that the lab replaces, by extension. */
const LEFT_OUT: Record<string, string[]> = {
  application: ["property-inspector"],
  apputils: ["announcements", "licenses-client", "licenses-plugin", "running-sessions-status", "subshell-settings"],
  filebrowser: ["open-url"],
  fileeditor: ["language-server"],
  notebook: [
    "active-cell-tool",
    "cell-executor",
    "code-console",
    "export",
    "language-server",
    "log-output",
    "metadata-editor",
    "tools",
    "update-raw-mimetype",
  ],
  tooltip: ["consoles", "files"],
  translation: ["plugin"],
};

export function isLeftOut(pluginId: string): boolean {
  const [, extension = "", plugin = ""] = /^@jupyterlab\/(.+)-extension:(.+)$/.exec(pluginId) ?? [];
  return LEFT_OUT[extension]?.includes(plugin) ?? false;
}
