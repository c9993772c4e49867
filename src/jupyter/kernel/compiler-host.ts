import { createRequire, isBuiltin } from "node:module";
import { dirname, posix, sep } from "node:path";
import type TypeScript from "@tslab/typescript-for-tslab";
import { packagePath } from "../../node/package-path.js";
import { type CellProgram, lightBuilder } from "./builder.js";
import { adaptDeclarations } from "./declarations.js";
import { LIBRARY } from "./library.js";
import { ts } from "./tslab.js";

const UNWATCHED: TypeScript.FileWatcher = { close() {} };

const withSlashes = (path: string): string => path.replaceAll(sep, "/");
const folder = withSlashes(process.cwd());
/** The library's declarations appear here, beside the notebook, so that a type error names no path of this machine. */
const typesMount = posix.join(folder, `.${LIBRARY}/`);
const realTypes = `${withSlashes(packagePath("dist", "types"))}/`;
const realPath = (path: string): string =>
  `${path}/`.startsWith(typesMount) ? realTypes + path.slice(typesMount.length) : path;

const isLearners = (path: string): boolean =>
  path.startsWith(folder) && !path.startsWith(typesMount) && !path.includes("/node_modules/", folder.length);

/** Makes the compiler that tslab creates strict, and makes "boundary-lab" mean this package in any folder. */
export function configureCompiler(beforeChecking: (files: CellProgram) => void): void {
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
        declaration: false,
        lib: ["lib.es2023.d.ts"],
        moduleResolution: ts.ModuleResolutionKind.Bundler,
        types: ["node"],
        typeRoots: [withSlashes(dirname(nodeTypes))],
      };
      const host = createHost(roots, options, mendSystem(system), ...rest);
      host.createProgram = lightBuilder(beforeChecking);
      const resolve = moduleResolver(options, host);
      host.resolveModuleNameLiterals = (literals, file) => literals.map(({ text }) => resolve(text, file));
      const typesCache = ts.createTypeReferenceDirectiveResolutionCache(folder, (path) => path, options);
      host.resolveTypeReferenceDirectiveReferences = (references, file) =>
        references.map((reference) => {
          const name = typeof reference === "string" ? reference : reference.fileName;
          return ts.resolveTypeReferenceDirective(name, file, options, host, undefined, typesCache);
        });
      host.hasInvalidatedResolutions = () => false;
      return host;
    },
  });
}

function moduleResolver(
  options: TypeScript.CompilerOptions,
  host: TypeScript.ModuleResolutionHost,
): (name: string, importer: string) => TypeScript.ResolvedModuleWithFailedLookupLocations {
  const cache = ts.createModuleResolutionCache(folder, (path) => path, options);
  return (name, importer) => {
    // @types/node declares these by name. Searching the disk for each of them was a third of all compile time.
    if (isBuiltin(name)) return { resolvedModule: undefined };
    if (name === LIBRARY) return ts.resolveModuleName(`${typesMount}index.js`, importer, options, host, cache);
    // A file that was missing a moment ago may be there now.
    if (isLearners(importer)) return ts.resolveModuleName(name, importer, options, host);
    return ts.resolveModuleName(name, name.startsWith(".") ? importer : realPath(importer), options, host, cache);
  };
}

function mendSystem(system: TypeScript.System): TypeScript.System {
  const { readFile, fileExists, directoryExists, watchFile } = system;
  return Object.assign(system, {
    readFile(path, encoding) {
      const text = readFile(realPath(path), encoding);
      return text && adaptDeclarations(path, text);
    },
    fileExists: (path) => fileExists(realPath(path)),
    directoryExists: (path) => directoryExists(realPath(path)),
    watchFile: (path, ...rest) => (isLearners(path) && watchFile?.(path, ...rest)) || UNWATCHED,
    // A change in a watched folder sets a second timer, and tslab then fails every cell.
    watchDirectory: () => UNWATCHED,
  } satisfies Partial<TypeScript.System>);
}
