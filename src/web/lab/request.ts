import { ServerConnection } from "virtual:jupyterlab";

/** A request to the lab's server, with the token. Undefined when it fails: JupyterLab itself reports a lost server. */
export async function request(method: string, path: string, body?: object): Promise<Response | undefined> {
  const settings = ServerConnection.makeSettings();
  const init = { method, body: JSON.stringify(body) };
  const response = await ServerConnection.makeRequest(settings.baseUrl + path, init, settings).catch(() => undefined);
  return response?.ok ? response : undefined;
}
