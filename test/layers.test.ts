import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { packagePath } from "../src/node/package-path.js";
import * as assert from "./support/assert.js";
import { suite } from "./support/suite.js";

const test = suite("the layers");
const CORE = packagePath("src", "core");
const inBrowser = { bundle: true, platform: "browser", write: false, metafile: true, logLevel: "silent" };

async function filesReached(...modules) {
  const { metafile } = await build({
    ...inBrowser,
    entryPoints: modules.map((name) => join(CORE, name)),
    outdir: "unused",
  });
  return Object.keys(metafile.inputs);
}

test("the monitor reaches neither the shell interpreter, nor logs, nor masking", async () => {
  const isOutside = (file) => /\/(shell|unbash|transcripts|agents|conversation|secrets)\/|excerpt/.test(file);
  assert.equal((await filesReached("monitor/monitor.ts")).filter(isOutside), []);
  assert.ok((await filesReached("conversation/conversation.ts")).some(isOutside));
});

test("all of core bundles for a browser", async () => {
  const modules = readdirSync(CORE, { recursive: true }).filter((file) => /(?<!\.test|\.d)\.ts$/.test(file));
  const contents = modules.map((file, index) => `export * as module${index} from "./${file}";`).join("\n");
  const { metafile } = await build({ ...inBrowser, format: "esm", stdin: { contents, resolveDir: CORE } });
  const ours = Object.keys(metafile.inputs).filter((file) => /^src\//.test(file));
  assert.ok(ours.length > 100);
  assert.equal(
    ours.filter((file) => !file.startsWith("src/core/")),
    [],
  );
});

test("with only a browser's globals, that bundle reads a log and judges its calls", async () => {
  const contents = `
    import { agentOf } from "./agents/list.ts";
    import { Conversation } from "./conversation/conversation.ts";
    import { recordedPlace } from "./conversation/host.ts";
    import { validate } from "./json/validate.ts";
    import { parseYaml } from "./json/yaml.ts";
    import { resolvePolicy } from "./policy/policy.ts";
    import { LogParser } from "./transcripts/parser.ts";

    const document = parseYaml(policyText, "policy");
    validate("policy", document);
    const policy = resolvePolicy(document);
    const parser = new LogParser("log");
    const [{ format, cwd, entries }] = [...parser.push(logText), ...parser.end()];
    const host = { place: recordedPlace(policy, undefined, cwd), environment: {} };
    const calls = new Conversation({ policy, agent: agentOf(format), host }).replay(entries);
    report(calls.map(({ verdict }) => verdict.outcome).join(" "));`;
  const { outputFiles } = await build({ ...inBrowser, stdin: { contents, resolveDir: CORE } });
  let outcomes;
  runInNewContext(outputFiles[0].text, {
    ...{ TextDecoder, TextEncoder, URL, atob, btoa, structuredClone },
    policyText: readFileSync(packagePath("data", "policies", "software-project.yaml"), "utf8"),
    logText: readFileSync(packagePath("data", "transcripts", "coding-session.jsonl"), "utf8"),
    report: (text) => (outcomes = text),
  });
  assert.is(outcomes, "allow allow allow deny deny allow allow allow ask");
});

test.run();
