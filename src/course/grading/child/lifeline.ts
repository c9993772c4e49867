// A thread of its own, so that the child ends with the grader even while a solution is stuck in a loop.
import { Socket } from "node:net";
import { parentPort } from "node:worker_threads";
import { killTrees } from "../../../node/processes.js";
import { LIFELINE_FD } from "./protocol.js";

let detached: number[] = [];
parentPort?.on("message", (pids: number[]) => {
  detached = pids;
});

new Socket({ fd: LIFELINE_FD, writable: false })
  .on("error", () => {})
  .on("close", () => killTrees([...detached, process.pid]))
  .resume();
