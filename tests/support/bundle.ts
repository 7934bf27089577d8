import { build } from 'esbuild';
import { ROOT } from './cli.js';

/** The most bytes that a bundle may have, minified and gzipped, by what it imports. */
export const SIZE_LIMITS = [
  ['{ createMap, astarFast }', 'core', 22_000],
  ['*', 'core', 60_000],
  ['{ createMap, polyanya }', 'mesh', 36_000],
];

/** These imports from an entry of `petwars-bench`, as a browser game in that folder would ship them. */
export async function bundleOf(imports, entry = 'core', project = ROOT): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: `export ${imports} from 'petwars-bench/${entry}';`, resolveDir: project },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}
