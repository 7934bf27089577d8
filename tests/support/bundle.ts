import { build } from 'esbuild';
import { ROOT } from './cli.js';

/** The most bytes that a bundle may have, minified and gzipped, by what it imports. */
export const SIZE_LIMITS = [
  ['{ createMap, astarFast }', 22_000],
  ['*', 50_000],
];

/** These imports from `petwars-bench/core`, as a browser game in that folder would ship them. */
export async function bundleCore(imports = '*', project = ROOT): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: `export ${imports} from 'petwars-bench/core';`, resolveDir: project },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}
