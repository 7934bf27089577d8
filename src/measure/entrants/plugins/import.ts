import { pathToFileURL } from 'node:url';
import type { Plugin } from '../../../problems/plugin.js';
import { EntrantError } from '../../../problems/solver.js';
import type { Code } from '../entrant.js';
import { nameBundle } from './user-lines.js';

type Module = { default?: Plugin & { default?: Plugin } };

/** By the plug-in's file. Node would find them again too, but only by decoding each whole. */
const bundles = new Map<string, Promise<Module>>();

/** Fails as `unsupported` where Node cannot load the file as it stands, though it might once compiled. */
export async function importPlugin(code: Code): Promise<Plugin> {
  const exported = (await importModule(code)).default;
  // A compiled CommonJS module keeps its default export one level down.
  const plugin = exported?.default ?? exported;
  if (typeof plugin?.prepare !== 'function')
    throw new EntrantError('its default export must be an object with a prepare(map) function');
  return plugin;
}

function importModule({ location, bundle }: Code): Promise<Module> {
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
