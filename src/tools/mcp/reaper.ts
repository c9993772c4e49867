// A program of its own. Its input closes when its parent ends, even by `kill -9`, and it then ends the server.
import { killTrees } from "../../node/processes.js";

process.stdin.on("close", () => killTrees([Number(process.argv[2])])).resume();
