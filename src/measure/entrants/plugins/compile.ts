// Plug-ins are compiled in the run's own process, so that no compiler is loaded beside the timed calls.
import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Loader, type Plugin } from 'esbuild';
import { createFilesMatcher, getTsconfig, parseTsconfig } from 'get-tsconfig';
import { InputError, messageOf } from '../../../util/errors.js';
import { isFile } from '../../../util/paths.js';
import { addInputFiles } from '../../../util/source.js';
import type { ForeignCode } from '../entrant.js';

export interface Compiled {
  readonly bundle: NonNullable<ForeignCode['bundle']>;
  /** The bundle holds the files at these real paths. */
  readonly inputs: string[];
}

/** Bundles a file and all its imports into one module, as a game's own bundler would. */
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
      // Bundled CommonJS modules need `require` to load Node's built-in modules.
      banner: {
        js: `const require = (await import('node:module')).createRequire(${JSON.stringify(entry)});`,
      },
      define: {
        'import.meta': IMPORT_META,
        __dirname: `${IMPORT_META}.dirname`,
        __filename: `${IMPORT_META}.filename`,
      },
      plugins: [fileUrls, originalLocations, externals],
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

/** Lists the files that a bundle of the module would hold. The list is empty if the module cannot be bundled. */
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
    // A tsconfig may extend a package that is not installed, and esbuild can do without it.
    return undefined;
  }
}

/** Node can import a `file:` URL, but esbuild cannot. */
const fileUrls: Plugin = {
  name: 'file URLs',
  setup: ({ onResolve }) => onResolve({ filter: /^file:/ }, ({ path }) => ({ path: fileURLToPath(path) })),
};

const IMPORT_META = 'import_meta_';
const RESOLVE = 'resolve(name) { return new URL(name, this.url).href; }';

/** Each module keeps its own `import.meta` and `__dirname`, so that it still finds the data files beside it. */
const originalLocations: Plugin = {
  name: 'original locations',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
      // `env` is Vite's, which games read for their debug switches.
      const meta = { url: pathToFileURL(path).href, dirname: dirname(path), filename: path, env: {} };
      return {
        // The declaration joins the first line, so that every line keeps its number.
        contents: `var ${IMPORT_META} = { ...${JSON.stringify(meta)}, ${RESOLVE} };${source.replace(/^#!/, '//')}`,
        loader: /[jt]sx?$/.exec(path)?.[0] as Loader,
      };
    }),
};

const OUR_ENTRIES: Record<string, string> = {
  'petwars-bench': new URL('../../../index.js', import.meta.url).href,
  'petwars-bench/core': new URL('../../../core.js', import.meta.url).href,
  'petwars-bench/mesh': new URL('../../../mesh.js', import.meta.url).href,
};

/** The bundle leaves out native add-ons, and this package, which need not be installed in the project. */
const externals: Plugin = {
  name: 'externals',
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
