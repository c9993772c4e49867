import type { Command } from "commander";
import { examples, print } from "../output.js";

export function register(program: Command): void {
  const help = examples("kernel install", "kernel install --prefix .venv");
  program
    .command("kernel")
    .description("use the lab's TypeScript kernel in a Jupyter that you already have")
    .addHelpText("after", help)
    .command("install")
    .description('register the kernel "boundary-lab" with Jupyter')
    .option("--prefix <dir>", "a virtual or conda environment to install into, instead of your user's Jupyter folder")
    .addHelpText("after", help)
    .action(async ({ prefix }: { prefix?: string }) => {
      const { installKernel } = await import("../../jupyter/kernel/install.js");
      print(`Installed the kernel "boundary-lab" in ${installKernel(prefix)}`);
    });
}
