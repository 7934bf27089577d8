// Runs in the run's own process, so that no loader or compiler lives beside the timed calls.
import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Loader, type Plugin } from 'esbuild';
import { createFilesMatcher, getTsconfig, parseTsconfig } from 'get-tsconfig';
import { InputError, messageOf } from '../../../util/errors.js';
import { isFile } from '../../../util/paths.js';
import { addInputFiles } from '../../../util/source.js';
import type { Code } from '../entrant.js';

export interface Compiled {
  readonly bundle: NonNullable<Code['bundle']>;
  /** The real paths of the files in it. */
  readonly inputs: string[];
}

/** One module with all that the file imports, as a game's own bundler would make it. */
export async function compile(file: string, role = 'the plug-in'): Promise<Compiled> {
  const entry = realpathSync(file);
  const folder = dirname(entry);
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [entry],
      absWorkingDir: folder,
      tsconfig: referencedTsconfig(entry),
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      // CommonJS modules ask for Node's own through this.
      banner: {
        js: `const require = (await import('node:module')).createRequire(${JSON.stringify(entry)});`,
      },
      define: {
        'import.meta': OWN_PLACE,
        __dirname: `${OWN_PLACE}.dirname`,
        __filename: `${OWN_PLACE}.filename`,
      },
      plugins: [fileUrls, filesKeepTheirPlace, leftOutOfTheBundle],
      outfile: 'bundle.js',
      write: false,
      sourcemap: 'external',
      sourcesContent: false,
      metafile: true,
      logLevel: 'silent',
    });
    const [sourceMap, text] = outputFiles.map((output) => output.text);
    const inputs = Object.keys(metafile.inputs).map((input) => resolve(folder, input));
    addInputFiles(...inputs);
    return { bundle: { text, sourceMap }, inputs: inputs.filter(isFile) };
  } catch (error) {
    const { text = messageOf(error), location } = (error as Partial<BuildFailure>).errors?.[0] ?? {};
    if (!location) throw new InputError(`${file}: cannot load ${role}: ${text}`);
    const at = resolve(folder, location.file);
    throw new InputError(
      at === entry
        ? `${file}:${location.line}: cannot load ${role}: ${text}`
        : `${relative('.', at)}:${location.line}: cannot load ${role} ${file}: ${text}`,
    );
  }
}

/** The files that a bundle of the module would hold, or none if it cannot be bundled. */
export async function bundledFiles(file: string): Promise<string[]> {
  return (await compile(file).catch(() => ({ inputs: [] }))).inputs;
}

/** Vite's templates keep their settings in a file that `tsconfig.json` only refers to, where esbuild does not look. */
function referencedTsconfig(entry: string): string | undefined {
  try {
    const nearest = getTsconfig(dirname(entry));
    if (nearest?.config.references === undefined || nearest.config.files?.length !== 0) return undefined;
    return nearest.config.references
      .map(({ path }) => resolve(dirname(nearest.path), path))
      .map((path) => (isFile(path) ? path : join(path, 'tsconfig.json')))
      .find(
        (path) =>
          isFile(path) && createFilesMatcher({ path, config: parseTsconfig(path) })(entry) !== undefined,
      );
  } catch {
    // As when it extends one that is not installed, which esbuild can do without.
    return undefined;
  }
}

/** Node imports these, and esbuild does not. */
const fileUrls: Plugin = {
  name: 'file URLs',
  setup: ({ onResolve }) => onResolve({ filter: /^file:/ }, ({ path }) => ({ path: fileURLToPath(path) })),
};

const OWN_PLACE = 'import_meta_';
const RESOLVE = 'resolve(name) { return new URL(name, this.url).href; }';

/** A module that reads data from beside itself must not look beside the bundle. */
const filesKeepTheirPlace: Plugin = {
  name: 'files keep their place',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      // `env` is Vite's, which games read for their debug switches.
      const place = { url: pathToFileURL(path).href, dirname: dirname(path), filename: path, env: {} };
      return {
        // On the first line, so that every line keeps its number.
        contents: `var ${OWN_PLACE} = { ...${JSON.stringify(place)}, ${RESOLVE} };${source.replace(/^#!/, '//')}`,
        loader: /[jt]sx?$/.exec(path)?.[0] as Loader,
      };
    }),
};

const OUR_ENTRIES: Record<string, string> = {
  'petwars-bench': new URL('../../../index.js', import.meta.url).href,
  'petwars-bench/core': new URL('../../../core.js', import.meta.url).href,
};

/** This package, which need not be installed in the project, and native add-ons. */
const leftOutOfTheBundle: Plugin = {
  name: 'left out of the bundle',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^petwars-bench(\/core)?$/ }, ({ path }) => ({
      path: OUR_ENTRIES[path],
      external: true,
    }));
    onLoad({ filter: /\.node$/ }, ({ path }) => ({
      contents: `process.dlopen(module, ${JSON.stringify(path)});`,
    }));
  },
};
