import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashOf } from '../../util/hash.js';

const OUR_FOLDER = fileURLToPath(new URL('../..', import.meta.url));

/**
 * The hash depends on the files' contents and not on their paths. `entry` is a plug-in that Node loads uncompiled.
 * Stored runs hold these hashes, so the method must not change.
 */
export function hashOfFiles(files: readonly string[], entry?: string): string {
  const hashes = files.map((file) => createHash('sha256').update(contentOf(file)).digest('hex')).sort();
  return hashOf('c', entry === undefined ? hashes : [contentOf(entry).toString('latin1'), ...hashes]);
}

/** A checkout on Windows changes the line endings of text, and nothing else. */
function contentOf(file: string): Buffer {
  const bytes = readFileSync(file);
  return bytes.includes(0) ? bytes : Buffer.from(bytes.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1');
}

/** Tells whether one of the user's modules imports a computed name. No hash can cover the module that it loads. */
export function hasComputedImports(files: readonly string[]): boolean {
  return files
    .filter(
      (file) =>
        /\.[cm]?[jt]sx?$/.test(file) &&
        !file.includes(`${sep}node_modules${sep}`) &&
        !file.startsWith(OUR_FOLDER),
    )
    .some((file) =>
      /\b(import|require)\((?!\s*(['"])[^'"]*\2\s*[,)])|\bcreateRequire\(/.test(readFileSync(file, 'latin1')),
    );
}

/** Loads code, and lists every script that loading it brought in. */
export async function withImports<Loaded>(
  load: () => Promise<Loaded>,
): Promise<{ loaded: Loaded; imports: string[] }> {
  const before = await loadedScripts();
  const loaded = await load();
  const added = [...(await loadedScripts())].filter((url) => !before.has(url));
  return { loaded, imports: added.map((url) => fileURLToPath(url)) };
}

/** Node lists ES modules only to a debugger; other runtimes list none. */
async function loadedScripts(): Promise<Set<string>> {
  const urls = new Set<string>();
  if (!process.features.inspector || process.versions.bun || process.versions.deno) return urls;
  const debug = new (await import('node:inspector')).Session();
  debug.connect();
  debug.on('Debugger.scriptParsed', ({ params: { url } }) => url.startsWith('file:') && urls.add(url));
  debug.post('Debugger.enable');
  debug.disconnect();
  return urls;
}
