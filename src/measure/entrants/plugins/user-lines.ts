import { SourceMap } from 'node:module';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { publicPath } from '../../../util/paths.js';

const OUR_CODE = fileURLToPath(new URL('../../..', import.meta.url));
const FRAME = /^ +at (?:.*? \()?(?:async )?(.+?):(\d+):(\d+)\)?$/gm;

/** The key is a bundle's name in a stack trace. A source map is parsed only when an error needs it. */
const bundles = new Map<string, { readonly folder: string; readonly sourceMap: string }>();

/** Records a bundle's source map, and returns the name that the bundle is to have in a stack trace. */
export function nameBundle(location: string, sourceMap: string): string {
  const name = `compiled-plug-in-${bundles.size}`;
  bundles.set(name, { folder: dirname(location), sourceMap });
  return name;
}

/** Finds the innermost line of the user's own code in an error's stack, as FILE:LINE. */
export function userLineOf({ stack }: Error): string | undefined {
  for (const [, script, line, column] of String(stack).matchAll(FRAME)) {
    const place = originalPlace(script, Number(line), Number(column));
    if (place && isUserFile(place.file)) return `${publicPath(place.file, process.cwd())}:${place.line}`;
  }
  return undefined;
}

function originalPlace(
  script: string,
  line: number,
  column: number,
): { file: string; line: number } | undefined {
  const bundle = bundles.get(script);
  if (bundle === undefined)
    return { file: script.startsWith('file:') ? fileURLToPath(script) : script, line };
  const entry = new SourceMap(JSON.parse(bundle.sourceMap)).findEntry(line - 1, column - 1);
  if (!('originalSource' in entry) || entry.originalSource === undefined) return undefined;
  return {
    file: resolve(bundle.folder, decodeURIComponent(entry.originalSource)),
    line: entry.originalLine + 1,
  };
}

function isUserFile(file: string): boolean {
  return isAbsolute(file) && !file.startsWith(OUR_CODE) && !file.split(sep).includes('node_modules');
}
