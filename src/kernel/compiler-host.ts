import Module, { createRequire } from "node:module";
import { dirname, posix, sep } from "node:path";
import type TypeScript from "@tslab/typescript-for-tslab";
import { packagePath } from "../input/package-path.js";
import { ts } from "./tslab.js";

const LIBRARY = "boundary-lab";
const UNWATCHED: TypeScript.FileWatcher = { close() {} };

const withSlashes = (path: string): string => path.replaceAll(sep, "/");
const folder = withSlashes(process.cwd());
/**
 * The library's declarations appear here, beside the notebook. tslab carries a variable's type to the next cell as
 * text, and TypeScript refuses to spell a type that lies deep inside node_modules.
 */
const typesMount = posix.join(folder, `.${LIBRARY}/`);
const realTypes = `${withSlashes(packagePath("dist", "types"))}/`;
const realPath = (path: string): string =>
  `${path}/`.startsWith(typesMount) ? realTypes + path.slice(typesMount.length) : path;

/** Makes the compiler that tslab creates strict, and makes "boundary-lab" mean this package in any folder. */
export function configureCompiler(): void {
  const createHost = ts.createWatchCompilerHost as (
    ...args: unknown[]
  ) => TypeScript.WatchCompilerHost<TypeScript.BuilderProgram>;
  const nodeTypes = dirname(createRequire(import.meta.url).resolve("@types/node/package.json"));
  Object.assign(ts, {
    createWatchCompilerHost(
      roots: string[],
      given: TypeScript.CompilerOptions,
      system: TypeScript.System,
      ...rest: unknown[]
    ) {
      const options: TypeScript.CompilerOptions = {
        ...given,
        strict: true,
        checkJs: false,
        lib: ["lib.es2023.d.ts"],
        moduleResolution: ts.ModuleResolutionKind.Bundler,
        types: ["node"],
        typeRoots: [withSlashes(dirname(nodeTypes))],
      };
      const host = createHost(roots, options, mendSystem(system), ...rest);
      host.resolveModuleNameLiterals = (literals, file) =>
        literals.map(({ text }) =>
          text === LIBRARY
            ? ts.resolveModuleName(`${typesMount}index.js`, file, options, host)
            : ts.resolveModuleName(text, text.startsWith(".") ? file : realPath(file), options, host),
        );
      host.hasInvalidatedResolutions = () => false;
      return host;
    },
  });
  resolveLibraryAtRunTime();
}

function mendSystem(system: TypeScript.System): TypeScript.System {
  const { readFile, fileExists, directoryExists, watchFile } = system;
  const isLearners = (path: string): boolean =>
    path.startsWith(folder) && !path.startsWith(typesMount) && !path.includes("/node_modules/", folder.length);
  return Object.assign(system, {
    readFile: (path, encoding) => readFile(realPath(path), encoding),
    fileExists: (path) => fileExists(realPath(path)),
    directoryExists: (path) => directoryExists(realPath(path)),
    watchFile: (path, ...rest) => (isLearners(path) && watchFile?.(path, ...rest)) || UNWATCHED,
    // A change in a watched folder sets a second timer, and tslab then fails every cell.
    watchDirectory: () => UNWATCHED,
  } satisfies Partial<TypeScript.System>);
}

function resolveLibraryAtRunTime(): void {
  const loader = Module as unknown as { _resolveFilename(request: string, ...rest: unknown[]): string };
  const resolveFilename = loader._resolveFilename;
  loader._resolveFilename = (request, ...rest) =>
    request === LIBRARY ? packagePath("dist", "src", "index.js") : resolveFilename.call(loader, request, ...rest);
}
