// The token is kept in the page's storage, which a browser, unlike a cookie, keeps apart for each port.
import { PageConfig, type ServiceManager } from "virtual:jupyterlab";

const STORED_TOKEN = "boundary-lab:token";

/** Gives JupyterLab the token. Returns the server's reason when it does not accept it. */
export async function signIn(): Promise<string | undefined> {
  const address = new URL(location.href);
  const given = PageConfig.getOption("token") || address.searchParams.get("token");
  if (given) localStorage.setItem(STORED_TOKEN, given);
  // Keep it out of the address bar, bookmarks and screenshots.
  address.searchParams.delete("token");
  history.replaceState(null, "", address);

  const token = localStorage.getItem(STORED_TOKEN) ?? "";
  PageConfig.setOption("token", token);
  PageConfig.setOption("appendToken", "true");
  const response = await fetch("/api/me", { headers: { authorization: `token ${token}` } });
  return response.ok ? undefined : (await response.json()).message;
}

/** A tab that outlived its server can save again, once another tab has opened the new server's address. */
export function followNewTokens({ serverSettings }: ServiceManager): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== STORED_TOKEN || !newValue) return;
    serverSettings.token = newValue;
    PageConfig.setOption("token", newValue);
  });
}

/** Adds to each file's address a key that opens that file alone, as the server's `Authenticator` expects. */
export function signFileAddresses({ contents, serverSettings }: ServiceManager): void {
  const unsigned = contents.getDownloadUrl.bind(contents);
  contents.getDownloadUrl = async (path) => {
    const address = new URL(await unsigned(path));
    address.searchParams.set("key", await hmac(serverSettings.token, address.pathname));
    return address.href;
  };
}

async function hmac(secret: string, text: string): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), algorithm, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign(algorithm, key, encoder.encode(text)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
