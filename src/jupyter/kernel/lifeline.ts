const POLL_MS = 250;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Calls back once the process that started the kernel is gone, however it ended. */
export function whenOrphaned(callback: () => void): void {
  const firstParent = process.ppid;
  // The variable covers a parent that died before this line ran. On Windows, Jupyter puts a handle in it.
  const starter = (process.platform !== "win32" && Number(process.env.JPY_PARENT_PID)) || firstParent;
  const timer = setInterval(() => {
    if (process.ppid === firstParent && isAlive(starter)) return;
    clearInterval(timer);
    callback();
  }, POLL_MS);
}
