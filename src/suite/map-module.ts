import { Worker } from 'node:worker_threads';
import { levelFromJson } from '../formats/json-map-reader.js';
import type { Level } from '../formats/level.js';
import type { ReadOptions } from '../formats/reader.js';
import { inFile, Source } from '../formats/source.js';
import { InputError, messageOf, quote } from '../model/errors.js';

export function isMapModule(file: string): boolean {
  return /\.([cm]?[jt]s)$/i.test(file);
}

/** A module whose default export is a JSON map's content, or a function that returns it. */
export async function readMapModule(file: string, options: ReadOptions): Promise<Level> {
  const source = await Source.open(file, options.assume);
  const { compile } = await import('../entrants/plugins/compile.js');
  const { bundle } = await compile(file, 'the map module');
  const read = async (): Promise<Level> => {
    const value = await exportOf(bundle.text);
    if (typeof value !== 'object' || value === null)
      throw new InputError(`the map module gave ${quote(value)}, where the content of a JSON map is needed`);
    return levelFromJson({ value, interpret: (interpret) => interpret(value) }, source, options);
  };
  return inFile(source, read());
}

/** In a thread of its own, so that what it prints, leaves running or exits is no part of the command. */
function exportOf(code: string): Promise<unknown> {
  const worker = new Worker(new URL('./map-module-worker.js', import.meta.url), {
    workerData: code,
    stdout: true,
  });
  worker.stdout.pipe(process.stderr, { end: false });
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new InputError(`the map module ${cause}`));
    let given: { value: unknown } | undefined;
    worker.once('message', (message) => {
      given = message;
    });
    worker.once('error', (error) => fail(`failed: ${messageOf(error).split('\n')[0].slice(0, 300)}`));
    worker.once('exit', () => {
      if (given?.value !== undefined) resolve(given.value);
      else
        fail(
          given
            ? 'needs a default export: a map, or a function that returns one'
            : 'ended without giving a map',
        );
    });
  });
}
