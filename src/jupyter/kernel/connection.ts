// Jupyter signs requests, but publishes cells and their output to whoever connects. So nobody else may connect.
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Connection } from "./wire.js";

const FOLDER_PREFIX = "boundary-lab-kernel-";
/** The limit on macOS and the BSDs. Linux allows four more. */
const MAX_SOCKET_PATH_BYTES = 103;

export interface ConnectionFile {
  /** In a new folder that only this user can enter, which also holds the sockets. */
  path: string;
  connection: Connection;
}

/** Writes the connection file for a new kernel. The caller removes its folder. */
export async function createConnectionFile(platform: NodeJS.Platform = process.platform): Promise<ConnectionFile> {
  const hasIpc = platform !== "win32";
  const folder = hasIpc ? await createSocketFolder() : mkdtempSync(join(tmpdir(), FOLDER_PREFIX));
  // On tcp the kernel binds whichever ports are free and reports them, so nobody can take one in between.
  const port = (ipcNumber: number): number => (hasIpc ? ipcNumber : 0);
  const connection: Connection = {
    transport: hasIpc ? "ipc" : "tcp",
    ip: hasIpc ? join(folder, "ipc") : "127.0.0.1",
    signature_scheme: "hmac-sha256",
    key: randomBytes(32).toString("hex"),
    shell_port: port(1),
    control_port: port(2),
    stdin_port: port(3),
    iopub_port: port(4),
    hb_port: port(5),
  };
  const path = join(folder, "connection.json");
  writeFileSync(path, JSON.stringify(connection), { mode: 0o600 });
  return { path, connection };
}

/** The usual temporary folder may have too long a path for sockets, or be on a file system that has none. */
async function createSocketFolder(): Promise<string> {
  const parents = new Set([tmpdir(), process.env.XDG_RUNTIME_DIR || "/tmp", "/tmp", "/var/tmp"]);
  for (const parent of parents) {
    let folder: string;
    try {
      folder = mkdtempSync(resolve(parent, FOLDER_PREFIX));
    } catch {
      continue;
    }
    if (await canListenAt(join(folder, "ipc-0"))) return folder;
    rmSync(folder, { recursive: true, force: true });
  }
  const tried = [...parents].join(", ");
  throw new Error(`the kernel cannot make its sockets in any of ${tried}: set TMPDIR to a short path you can write to`);
}

async function canListenAt(path: string): Promise<boolean> {
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) return false;
  return new Promise((answer) => {
    const server = createServer().on("error", () => answer(false));
    server.listen(path, () => server.close(() => answer(true)));
  });
}
