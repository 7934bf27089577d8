import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readOnlyView } from '../../../maps/map.js';
import type { MeshMap, PathMap, Update } from '../../../maps/types.js';
import { adapterFor, furtherAdapters } from '../../../problems/adapters.js';
import { isLazy } from '../../../problems/foreign-answers.js';
import type { Plugin } from '../../../problems/plugin.js';
import { type Dialect, EntrantError, type Failed, isFailed, type Solver } from '../../../problems/solver.js';
import { InputError, quote } from '../../../util/errors.js';
import { listFolder } from '../../../util/globs.js';
import { isFile, isFolder } from '../../../util/paths.js';
import { hashOfFiles, withImports } from '../code-hash.js';
import type { EntrantSource, ForeignCode, LoadContext, Loader } from '../entrant.js';
import { parseManifest } from '../manifest.js';
import { WatchedView } from './mesh-view.js';
import { nameBundle } from './user-lines.js';

const TYPESCRIPT = /\.([cm]?ts|tsx)$/i;

/** The compiler is imported lazily, so that a timing process never loads it. */
const importCompiler = (): Promise<typeof import('./compile.js')> => import('./compile.js');

export const plugins: EntrantSource = {
  name: 'plugins',
  module: import.meta.url,
  loader: { option: 'plugin', takes: 'file', filesIn, load: loadPlugin },
  mayChangeGlobals: true,
  async readManifest(code) {
    const { loaded, imports } = await withImports(() => importPlugin(code));
    return { ...parseManifest(loaded, 'its default export'), imports };
  },
  async load(entrant, loaded) {
    const { foreign, params, kind, guarantee } = entrant;
    if (foreign?.folder !== undefined) process.chdir(foreign.folder);
    const plugin = await importPlugin(foreign as ForeignCode);
    const adapter = adapterFor(kind);
    const map = adapter.mapFor(loaded, guarantee);
    if (typeof map === 'string') return map;
    const watched = new WatchedView(readOnlyView(map));
    const { view } = watched;
    const reason = await watched.call(() => plugin.unsupported?.(view, { ...params }));
    if (reason) return String(reason).slice(0, 500);
    return {
      async open(): Promise<Solver> {
        // A view lists the portals that can be taken when it is made, and a change may have blocked some since.
        const prepared = await watched.call(() =>
          plugin.prepare(view.features.portals ? readOnlyView(map) : view, { ...params }),
        );
        watched.finishPreparing();
        const solver = adapter.pluginSolver(prepared, map, entrant);
        const others = furtherAdapters(entrant).map((other) => [
          other.kind,
          other.pluginSolver(prepared, map, entrant),
        ]);
        return Object.assign(solver, {
          others: Object.fromEntries(others),
          update: updaterOf(prepared, entrant),
        });
      },
    };
  },
};

function updaterOf(prepared: object, { takesUpdates }: Dialect): Solver['update'] {
  const finder = prepared as { update?(change: Update): unknown };
  if (finder.update == null && !takesUpdates) return undefined;
  if (typeof finder.update !== 'function')
    throw new EntrantError(
      `the update that prepare returns must be a function; found ${quote(finder.update)}`,
    );
  return ({ block, open }: Update): void => {
    if (isLazy(finder.update?.({ block, open })))
      throw new EntrantError('update must be synchronous, and finish its work', 'wrong');
  };
}

/** Even to learn its name, a plug-in is loaded only in a timing process. JavaScript is compiled only if Node refuses it. */
async function loadPlugin(file: string, { inspect }: LoadContext): ReturnType<Loader['load']> {
  if (isFolder(file)) throw new InputError(`${file}: this folder holds no plug-in`);
  if (!isFile(file)) throw new InputError(`${file}: no such plug-in file`);
  const loadError = ({ note }: Failed): InputError =>
    new InputError(`${file}: cannot load the plug-in: ${note.replace(/^threw: /, '')}`);
  const location = resolve(file);
  if (!TYPESCRIPT.test(file)) {
    const [reply, bundled] = await Promise.all([
      inspect(plugins.name, { location }),
      importCompiler().then(({ bundledFiles }) => bundledFiles(file)),
    ]);
    if (!isFailed(reply)) {
      // Loading misses JSON and what a module imports later, and a bundle misses what it requires by a computed name.
      const imports = [...new Set([...reply.imports, ...bundled])].filter(isFile);
      return { ...reply, code: { location }, codeHash: hashOfFiles(imports, location), imports };
    }
    if (reply.status !== 'unsupported') throw loadError(reply);
  }
  const { bundle, inputs } = await (await importCompiler()).compile(file);
  const code = { location, bundle };
  const reply = await inspect(plugins.name, code);
  if (isFailed(reply)) throw loadError(reply);
  return { ...reply, code, codeHash: hashOfFiles(inputs), imports: inputs };
}

const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/i;
/** Hidden files, declarations, tests and tools' settings are never plug-ins. */
const IGNORED_NAME = /^\.|^node_modules$|\.(d|test|spec|config)\.\w+$/;
/** Even a broken plug-in matches this pattern, and a helper module such as a heap does not. */
const LOOKS_LIKE_PLUGIN = /\bguarantee\b|export\s+default\s*\{|export\s*\{\s*default\b/;

/**
 * In a folder that the user named, each script and each subfolder is an entrant. A folder that a glob matched is
 * treated as such a subfolder. A folder with no plug-in is returned itself, so that the error can name it.
 */
function filesIn(folder: string, wasMatched: boolean): string[] {
  const files = wasMatched
    ? scriptsIn(folder).filter((file) => LOOKS_LIKE_PLUGIN.test(readFileSync(file, 'latin1')))
    : [
        ...scriptsIn(folder),
        ...namesIn(folder)
          .filter(isFolder)
          .flatMap((subfolder) => filesIn(subfolder, true)),
      ].sort();
  return files.length > 0 ? files : [folder];
}

function scriptsIn(folder: string): string[] {
  return namesIn(folder).filter((name) => SCRIPT.test(name) && isFile(name));
}

function namesIn(folder: string): string[] {
  return listFolder(folder).flatMap(({ name }) => (IGNORED_NAME.test(name) ? [] : join(folder, name)));
}

type AnyPlugin = Plugin<PathMap | MeshMap>;
type Module = { default?: AnyPlugin & { default?: AnyPlugin } };

/** The key is the plug-in's file. Node caches these modules too, but would decode a whole `data:` URL to find one. */
const bundles = new Map<string, Promise<Module>>();

/** The import fails as `unsupported` if Node cannot load the file, since compiling it may still work. */
async function importPlugin(code: ForeignCode): Promise<AnyPlugin> {
  const exported = (await importModule(code)).default;
  // A compiled CommonJS module keeps its default export one level down.
  const plugin = exported?.default ?? exported;
  if (typeof plugin?.prepare !== 'function')
    throw new EntrantError('its default export must be an object with a prepare(map) function');
  return plugin;
}

function importModule({ location, bundle }: ForeignCode): Promise<Module> {
  if (bundle === undefined) {
    return import(pathToFileURL(location).href).catch((error: unknown) => {
      throw isLoaderError(error) ? new EntrantError(error.message, 'unsupported') : error;
    });
  }
  if (!bundles.has(location)) {
    const text = `${bundle.text}\n//# sourceURL=${nameBundle(location, bundle.sourceMap)}`;
    bundles.set(location, import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`));
  }
  return bundles.get(location) as Promise<Module>;
}

function isLoaderError(error: unknown): error is Error {
  return (
    error instanceof SyntaxError ||
    /^(ERR_|MODULE_NOT_FOUND)/.test((error as NodeJS.ErrnoException | undefined)?.code ?? '')
  );
}
