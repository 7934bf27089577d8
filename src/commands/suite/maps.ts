// This file loads one map from a file, a module or a generator, and applies the movement flags to it.

import { Worker } from 'node:worker_threads';
import { levelAsMesh } from '../../formats/as-mesh.js';
import { levelFromJson } from '../../formats/json-map-reader.js';
import type { Level } from '../../formats/level.js';
import type { ReadOptions } from '../../formats/reader.js';
import { readLevel } from '../../formats/registry.js';
import type { MapOptions } from '../../maps/definition.js';
import { type AnyMap, countOpenNodes, isMap } from '../../maps/map.js';
import { hasCorners, withMovement } from '../../maps/movement-rules.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import type { Place } from '../../maps/types.js';
import { InputError, messageOf, quote, type Warn } from '../../util/errors.js';
import { formatCount } from '../../util/messages.js';
import { flagOf } from '../../util/options.js';
import { isFile } from '../../util/paths.js';
import { inFile, Source } from '../../util/source.js';
import { asNumber } from '../../util/values.js';
import { generateMap, type MapSpec } from './generated-maps.js';
import { type MapSettings, READ_OPTIONS } from './options.js';

export const DEFAULT_MAP = 'petwars';

/** A loaded map is a level with `--corners`, `--no-diagonal`, `--unit-size` and `--as-mesh` applied. */
export interface LoadedMap extends Omit<Level, 'water'> {
  readonly rulesChanged: boolean;
  /** The file is `undefined` if the map is built in or came from a program. */
  readonly file: string | undefined;
  readonly water?: LoadedMap;
}

/** Returns a function that records each assumption and warns of it, or `undefined` without `--lenient`. */
export function assumptionRecorder(
  assumed: Set<string>,
  lenient: boolean | undefined,
  warn: Warn,
): Warn | undefined {
  if (!lenient) return undefined;
  return (assumption: string): void => {
    assumed.add(assumption);
    warn(assumption);
  };
}

/**
 * Reads a map that the user has named, which may therefore be code, and warns of flags that had no effect.
 */
export async function readNamedLevel(
  reference: string,
  options: MapOptions,
  warn: Warn,
  mayRunCode = true,
): Promise<Level> {
  const isModule = isMapModule(reference);
  if (isModule && !mayRunCode)
    throw new InputError(
      `${reference}: a route file's map never runs code; if you trust this module, give it with --map`,
    );
  const assumed = new Set<string>();
  const assume = assumptionRecorder(assumed, options.lenient, warn);
  const level = await (isModule ? readMapModule : readLevel)(reference, { ...options, assume });
  for (const key of Object.keys(READ_OPTIONS) as (keyof typeof READ_OPTIONS)[]) {
    if (key !== 'lenient' && options[key] !== undefined && !level.usedOptions?.includes(key))
      warn(`${reference}: ${flagOf(key)} does not apply to this kind of file, and has no effect`);
  }
  return { ...level, assumed: [...assumed] };
}

/** A reference is a file, a built-in name, a map from the library, or the spec of a map to generate. */
export type MapReference = string | AnyMap | MapSpec;

export function loadOneMap(settings: MapSettings, warn: Warn): Promise<LoadedMap> {
  return loadMap(settings.map ?? DEFAULT_MAP, settings, warn);
}

export async function loadMap(
  reference: MapReference,
  settings: MapSettings,
  warn: Warn,
): Promise<LoadedMap> {
  const isNamed = typeof reference === 'string';
  const level: Level = isNamed
    ? await readNamedLevel(reference, settings, warn, reference === settings.map)
    : { map: isMap(reference) ? reference : generateMap(reference), rules: [] };
  const file = isNamed && isFile(reference) ? reference : undefined;
  const water =
    level.water && applyMovementFlags({ map: level.water(), rules: ['all but water (W)'] }, settings, file);
  const land = applyMovementFlags(level, settings, file);
  const loaded = settings.asMesh
    ? asMesh({ ...land, water }, isNamed ? reference : `map ${quote(land.map.name)}`, settings, warn)
    : { ...land, water };
  if (!hasCorners(loaded.map) && (settings.corners || !settings.diagonal))
    warn(`--corners and --no-diagonal do not apply to ${loaded.map.type} ${quote(loaded.map.name)}`);
  return loaded;
}

function asMesh(loaded: LoadedMap, origin: string, settings: MapSettings, warn: Warn): LoadedMap {
  const { water, file, rulesChanged: _, ...level } = loaded;
  if (level.map.type === 'mesh') return loaded;
  const assumed = new Set(level.assumed);
  const converted = levelAsMesh(level, origin, assumptionRecorder(assumed, settings.lenient, warn));
  return {
    ...converted,
    assumed: [...assumed],
    file,
    rulesChanged: true,
    water: water && countOpenNodes(water.map) > 0 ? asMesh(water, origin, settings, warn) : undefined,
  };
}

function applyMovementFlags(
  { water: _, ...level }: Level,
  settings: MapSettings,
  file: string | undefined,
): LoadedMap {
  const { unitSize = 1 } = settings;
  const withRules = withMovement(level.map, settings);
  if (unitSize === 1) return { ...level, map: withRules, file, rulesChanged: withRules !== level.map };
  const map = traitsOf(withRules).withUnitSize(unitSize);
  if (map === undefined)
    throw new InputError(
      `--unit-size needs a grid of square cells, and ${quote(withRules.name)} is a ${withRules.type}`,
    );
  const tooNarrow = formatCount(countOpenNodes(withRules) - countOpenNodes(map), 'cell');
  const rules = [...level.rules, `${tooNarrow} with no room for a unit of ${unitSize}×${unitSize}`];
  return { ...level, map, rules, file, rulesChanged: true };
}

export function isMapModule(file: string): boolean {
  return /\.([cm]?[jt]s)$/i.test(file);
}

/** Reads a module whose default export is a JSON map's content, or a function that returns that content. */
async function readMapModule(file: string, options: ReadOptions): Promise<Level> {
  const source = await Source.open(file, options.assume);
  const { compile } = await import('../../measure/entrants/plugins/compile.js');
  const { bundle } = await compile(file, 'the map module');
  const read = async (): Promise<Level> => {
    const value = await runModule(bundle.text);
    if (typeof value !== 'object' || value === null)
      throw new InputError(`the map module gave ${quote(value)}, where the content of a JSON map is needed`);
    return levelFromJson({ value, interpret: (interpret) => interpret(value) }, source, options);
  };
  return inFile(source, read());
}

/**
 * The module runs in a thread of its own, so it cannot write to the command's stdout, keep the command
 * running or exit it.
 */
function runModule(code: string): Promise<unknown> {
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

/** npm's shim for PowerShell turns 1,8 into "1 8". */
export function withCommas(numbers: string): string {
  return numbers.trim().replace(/\s*,\s*|\s+/g, ',');
}

/** Returns the node that a flag names: by X,Y, by its name, or on a road map by LON,LAT. */
export function nodeFromFlag(map: AnyMap, text: string, flag: string): number {
  return map.nodeAt(parsePlace(map, text), `${flag}:`);
}

/** Returns the place of the node that a flag names, or on a mesh the point itself. */
export function placeFromFlag(map: AnyMap, text: string, flag: string): Place {
  const node = nodeFromFlag(map, text, flag);
  return map.type === 'mesh' ? parsePlace(map, text) : map.placeOf(node);
}

function parsePlace(map: AnyMap, text: string): Place {
  const pair = withCommas(text.replace(/^\[|\]$/g, ''))
    .split(',')
    .map(asNumber);
  const isPair = pair.length === 2 && pair.every(Number.isFinite) && map.find(text) < 0;
  return isPair ? (pair as [number, number]) : text;
}
