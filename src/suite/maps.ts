import { isFile } from '../formats/built-ins.js';
import type { Level } from '../formats/level.js';
import type { MapOptions } from '../formats/map-definition.js';
import { flagOf } from '../formats/options.js';
import { readLevel } from '../formats/registry.js';
import { counted } from '../formats/wording.js';
import { InputError, quote, type Warn } from '../model/errors.js';
import { withUnitSize } from '../model/footprint.js';
import { Grid } from '../model/grid.js';
import { type AnyMap, countOpenNodes, isMap } from '../model/map.js';
import { hasCorners, withMovement } from '../model/movement-rules.js';
import { isMapModule, readMapModule } from './map-module.js';
import { type MapSettings, READ_OPTIONS } from './options.js';
import { generatedMap, type Recipe } from './recipes.js';

export const DEFAULT_MAP = 'petwars';

/** A level under the flags that change how one moves on it. */
export interface LoadedMap extends Omit<Level, 'water'> {
  readonly rulesChanged: boolean;
  /** Its file, unless it is built in or came from a program. */
  readonly file: string | undefined;
  readonly water?: LoadedMap;
}

/** Under `--lenient`, the function that gathers each assumption and warns of it. */
export function assumeInto(assumed: Set<string>, lenient: boolean | undefined, warn: Warn): Warn | undefined {
  if (!lenient) return undefined;
  return (assumption: string): void => {
    assumed.add(assumption);
    warn(assumption);
  };
}

/** Reads a map that the user has named, which may therefore be code. It warns of flags that had no effect. */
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
  const assume = assumeInto(assumed, options.lenient, warn);
  const level = await (isModule ? readMapModule : readLevel)(reference, { ...options, assume });
  for (const key of Object.keys(READ_OPTIONS) as (keyof typeof READ_OPTIONS)[]) {
    if (key !== 'lenient' && options[key] !== undefined && !level.heeds?.includes(key))
      warn(`${reference}: ${flagOf(key)} does not apply to this kind of file, and has no effect`);
  }
  return { ...level, assumed: [...assumed] };
}

/** A file, a built-in name, a map from the library, or one to generate. */
export type MapReference = string | AnyMap | Recipe;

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
    : { map: isMap(reference) ? reference : generatedMap(reference), rules: [] };
  const file = isNamed && isFile(reference) ? reference : undefined;
  if (!hasCorners(level.map) && (settings.corners || !settings.diagonal))
    warn(`--corners and --no-diagonal do not apply to graph ${quote(level.map.name)}`);
  const water =
    level.water && underFlags({ map: level.water(), rules: ['all but water (W)'] }, settings, file);
  return { ...underFlags(level, settings, file), water };
}

function underFlags(
  { water: _, ...level }: Level,
  settings: MapSettings,
  file: string | undefined,
): LoadedMap {
  const { unitSize = 1 } = settings;
  const moving = withMovement(level.map, settings);
  if (unitSize === 1) return { ...level, map: moving, file, rulesChanged: moving !== level.map };
  if (moving.type !== 'grid')
    throw new InputError(`--unit-size needs a grid of square cells, and ${quote(moving.name)} is a graph`);
  const map = new Grid(withUnitSize(moving.data, unitSize));
  const tight = counted(countOpenNodes(moving) - countOpenNodes(map), 'cell');
  const rules = [...level.rules, `${tight} with no room for a unit of ${unitSize}×${unitSize}`];
  return { ...level, map, rules, file, rulesChanged: true };
}
