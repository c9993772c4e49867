import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { placeIn } from "../../course/workspace/installed.js";
import { BOOKKEEPING } from "../../course/workspace/locate.js";
import { sha256 } from "../../node/digest.js";
import { openUserFolder } from "../../node/user-folder.js";
import { createApp } from "./app.js";
import { Authenticator } from "./authenticator.js";
import { Checkpoints } from "./contents/checkpoints.js";
import { Editor } from "./contents/editor.js";
import { Tree } from "./contents/tree.js";
import { TrustedOutputs } from "./contents/trust.js";
import { Registry } from "./kernels/registry.js";
import { LOOPBACK, listen } from "./listen.js";
import { acceptSockets } from "./sockets.js";

const FIRST_NOTEBOOK = "notebooks/00-orientation.ipynb";

interface Options {
  /** The real path of the folder to serve. */
  root: string;
  /** True for the lab's own source, where the server keeps no files. */
  inPlace: boolean;
  port: number;
  warn(text: string): void;
}

interface LabServer {
  port: number;
  url: string;
  /** Like `url`, with a token that works once. */
  singleUseUrl: string;
  /** Resolves once no kernel is left. */
  stop(): Promise<void>;
}

/** Serves JupyterLab on a folder, to this machine only. */
export async function startServer({ root, inPlace, port: firstPort, warn }: Options): Promise<LabServer> {
  const userFolder = openUserFolder(warn);
  const bookkeeping = (path: string): string =>
    inPlace ? join(userFolder, "checkouts", sha256(root), path) : placeIn(root, join(BOOKKEEPING, path));
  const tree = new Tree(root);
  const trusted = new TrustedOutputs(join(userFolder, "trusted-outputs-v1"));
  const checkpoints = new Checkpoints((path) => bookkeeping(join("checkpoints", path)));
  const editor = new Editor(tree, checkpoints, trusted);
  const home = existsSync(join(root, FIRST_NOTEBOOK)) ? `/lab/tree/${FIRST_NOTEBOOK}` : "/lab";

  const server = createServer();
  const port = await listen(server, firstPort);
  const authenticator = new Authenticator(port);
  const registry = new Registry(tree, warn);
  const dropSockets = acceptSockets(server, authenticator, registry);

  async function stop(): Promise<void> {
    server.close();
    server.closeAllConnections();
    dropSockets();
    editor.uploads.abandonAll();
    await registry.close();
  }

  try {
    const contents = { tree, editor, checkpoints, trusted };
    const places = { settingsFolder: join(userFolder, "settings"), layoutsFile: () => bookkeeping("layouts.json") };
    server.on("request", createApp({ authenticator, contents, registry, home, ...places }));
  } catch (error) {
    await stop();
    throw error;
  }
  const urlWith = (token: string): string => `http://${LOOPBACK}:${port}${home}?token=${token}`;
  return { port, url: urlWith(authenticator.token), singleUseUrl: urlWith(authenticator.ticket), stop };
}
