// A program of its own. Its input closes when its parent ends, even by `kill -9`, and it then ends the server.
import { killTree } from "./kill-tree.js";

process.stdin.on("close", () => killTree(Number(process.argv[2]), "SIGKILL")).resume();
