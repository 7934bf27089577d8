import { resolve } from 'node:path';
import { readOnlyView } from '../../../maps/map.js';
import { adapterFor } from '../../../problems/adapters.js';
import { type Failed, isFailed } from '../../../problems/solver.js';
import { InputError } from '../../../util/errors.js';
import { isFile, isFolder } from '../../../util/paths.js';
import { hashOfFiles, withImports } from '../code-hash.js';
import type { Code, EntrantSource, LoadContext, Loader } from '../entrant.js';
import { parseManifest } from '../manifest.js';
import { filesIn } from './folders.js';
import { importPlugin } from './import.js';

const TYPESCRIPT = /\.([cm]?ts|tsx)$/i;

/** A timing process does not pay for loading this. */
const compiler = (): Promise<typeof import('./compile.js')> => import('./compile.js');

export const plugins: EntrantSource = {
  name: 'plugins',
  module: import.meta.url,
  loader: { option: 'plugin', takes: 'file', filesIn, load: admit },
  mayChangeGlobals: true,
  async readManifest(code) {
    const { loaded, imports } = await withImports(() => importPlugin(code));
    return { ...parseManifest(loaded, 'its default export'), imports };
  },
  async load(entrant, loaded) {
    const { foreign, params, kind, guarantee } = entrant;
    if (foreign?.folder !== undefined) process.chdir(foreign.folder);
    const plugin = await importPlugin(foreign as Code);
    const adapter = adapterFor(kind);
    const map = adapter.mapFor(loaded, guarantee);
    if (typeof map === 'string') return map;
    const view = readOnlyView(map);
    const reason = await plugin.unsupported?.(view, { ...params });
    if (reason) return String(reason).slice(0, 500);
    return { open: async () => adapter.pluginSolver(await plugin.prepare(view, { ...params }), map) };
  },
};

/** Even to learn its name, a plug-in is loaded only in a timing process. JavaScript is compiled only if Node refuses it. */
async function admit(file: string, { inspect }: LoadContext): ReturnType<Loader['load']> {
  if (isFolder(file)) throw new InputError(`${file}: this folder holds no plug-in`);
  if (!isFile(file)) throw new InputError(`${file}: no such plug-in file`);
  const refusal = ({ note }: Failed): InputError =>
    new InputError(`${file}: cannot load the plug-in: ${note.replace(/^threw: /, '')}`);
  const location = resolve(file);
  if (!TYPESCRIPT.test(file)) {
    const [reply, bundled] = await Promise.all([
      inspect(plugins.name, { location }),
      compiler().then(({ bundledFiles }) => bundledFiles(file)),
    ]);
    if (!isFailed(reply)) {
      // Loading misses JSON and what a module imports later, and a bundle misses what it requires by a computed name.
      const imports = [...new Set([...reply.imports, ...bundled])].filter(isFile);
      return { ...reply, code: { location }, codeHash: hashOfFiles(imports, location), imports };
    }
    if (reply.status !== 'unsupported') throw refusal(reply);
  }
  const { bundle, inputs } = await (await compiler()).compile(file);
  const code = { location, bundle };
  const reply = await inspect(plugins.name, code);
  if (isFailed(reply)) throw refusal(reply);
  return { ...reply, code, codeHash: hashOfFiles(inputs), imports: inputs };
}
