import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { hashOf } from '../model/hash.js';
import type { Introduction } from './entrant.js';

export function hashOfFiles(files: readonly string[]): string {
  const hashes = files.map((file) => createHash('sha256').update(readFileSync(file)).digest('hex'));
  return hashOf('c', hashes.sort());
}

/** Loads a file, and hashes it together with every script that loading it brought in. */
export async function hashLoadedCode<Loaded>(
  file: string,
  load: () => Promise<Loaded>,
): Promise<{ loaded: Loaded } & Pick<Introduction, 'codeHash' | 'imports'>> {
  const before = await loadedScripts();
  const loaded = await load();
  const scripts = [...(await loadedScripts())].filter(([url]) => !before.has(url));
  return {
    loaded,
    codeHash: hashOf('c', [readFileSync(file, 'latin1'), ...scripts.map(([, hash]) => hash).sort()]),
    imports: scripts.map(([url]) => fileURLToPath(url)),
  };
}

/** Each file's URL, with V8's hash of its text. Node lists ES modules only to a debugger; other runtimes list none. */
async function loadedScripts(): Promise<Map<string, string>> {
  const scripts = new Map<string, string>();
  if (!process.features.inspector || process.versions.bun || process.versions.deno) return scripts;
  const debug = new (await import('node:inspector')).Session();
  debug.connect();
  debug.on(
    'Debugger.scriptParsed',
    ({ params: { url, hash } }) => url.startsWith('file:') && scripts.set(url, hash),
  );
  debug.post('Debugger.enable');
  debug.disconnect();
  return scripts;
}
