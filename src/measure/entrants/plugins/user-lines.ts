import { SourceMap } from 'node:module';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { publicPath } from '../../../util/paths.js';

const OUR_CODE = fileURLToPath(new URL('../../..', import.meta.url));
const FRAME = /^ +at (?:.*? \()?(?:async )?(.+?):(\d+):(\d+)\)?$/gm;

/** By the name that each has in a stack. A map is parsed only when there is an error to place. */
const bundles = new Map<string, { readonly folder: string; readonly sourceMap: string }>();

/** What the bundle of that file is to be called in a stack. */
export function nameBundle(location: string, sourceMap: string): string {
  const name = `compiled-plug-in-${bundles.size}`;
  bundles.set(name, { folder: dirname(location), sourceMap });
  return name;
}

/** The innermost line of the user's own code in an error's stack, as FILE:LINE. */
export function userLineOf({ stack }: Error): string | undefined {
  for (const [, script, line, column] of String(stack).matchAll(FRAME)) {
    const place = originalPlace(script, Number(line), Number(column));
    if (place && isUsers(place.file)) return `${publicPath(place.file, process.cwd())}:${place.line}`;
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

function isUsers(file: string): boolean {
  return isAbsolute(file) && !file.startsWith(OUR_CODE) && !file.split(sep).includes('node_modules');
}
