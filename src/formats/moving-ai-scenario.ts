import { dirname, join, resolve, sep, win32 } from 'node:path';
import { quote } from '../model/errors.js';
import type { RouteEntry, RouteFile, RouteReader } from './reader.js';
import type { Source } from './source.js';
import { asNumber } from './values.js';

const SIZE_FIELDS = ['map width', 'map height'];
const ROUTE_FIELDS = ['start x', 'start y', 'goal x', 'goal y', 'length'];
/** The numbers that end a line, by the file's version. */
const NUMBER_FIELDS = [ROUTE_FIELDS, [...SIZE_FIELDS, ...ROUTE_FIELDS]];
const MOST_LEVELS_UP = 3;

/** How a scenario with no version line begins. */
export const SCENARIO_LINE = /^\s*\d+[ \t].*\.map([ \t]+\d+){4,6}[ \t]+\d/i;

/** `version 1` files part their fields with tabs, `version 1.0` files with spaces. Version 0 has no map size, and needs no version line. */
export const movingAiScenarioReader: RouteReader = {
  name: 'Moving AI scenario',
  extensions: ['.scen'],
  recognises: (head: string): boolean => /^\s*version\s+\d/i.test(head) || SCENARIO_LINE.test(head),

  async read(source: Source): Promise<RouteFile> {
    const entries: RouteEntry[] = [];
    const lineNumbers: number[] = [];
    let version: number | undefined;
    for (const [index, line] of (await source.lines()).entries()) {
      const fields = line.trim().split(/\s+/);
      if (fields[0].toLowerCase() === 'version') {
        version = Number(fields[1]);
        if (version !== 0 && version !== 1)
          throw source.fault(`expected "version 1" or "version 0", found ${quote(line)}`, index + 1);
      } else if (fields[0] !== '') {
        // A file of version 1 that has lost its first line has more numbers after the map's name.
        version ??= endsInNumber(fields.slice(1, -ROUTE_FIELDS.length)) ? 1 : 0;
        entries.push(readEntry(fields, NUMBER_FIELDS[version], (cause) => source.fault(cause, index + 1)));
        lineNumbers.push(index + 1);
      }
    }
    if (entries.length === 0) throw source.fault('holds no routes');
    const folder = dirname(source.file);
    return {
      entries,
      skipsBadEnds: true,
      locate: (index, { reason }) => source.fault(reason, lineNumbers[index]),
      mapCandidates: (reference: string): string[] =>
        placesOfMap(folder, reference).flatMap((file) => [file, `${file}.gz`]),
    };
  },
};

/**
 * Published files carry the folders of their author's machine, and two families may share a map's name. So the base name
 * comes first: beside the file, then where the published layout has it.
 */
function placesOfMap(folder: string, reference: string): string[] {
  const name = win32.basename(reference);
  const parts = resolve(folder).split(sep);
  const twins: string[] = [];
  const above: string[] = [];
  for (let up = 1; up <= Math.min(MOST_LEVELS_UP, parts.length - 1); up++) {
    const parent = join(folder, '../'.repeat(up));
    const [own, ...below] = parts.slice(-up);
    // scenarios/dao has maps/dao, dao-scen has dao-map, and scenarios/mapf/scen-random has maps/mapf.
    const twin = own.replace(/scenarios?/i, 'maps').replace(/scen/i, 'map');
    for (let kept = below.length; kept >= 0 && twin !== own; kept--)
      twins.push(join(parent, twin, ...below.slice(0, kept), name));
    above.push(join(parent, reference));
  }
  const nearby = ['maps', 'mapf-map'].map((sibling) => join(folder, '..', sibling, name));
  return [join(folder, name), join(folder, reference), ...twins, ...above, ...nearby];
}

/** Whether a number follows the first word of what would be a map's name. */
function endsInNumber(words: readonly string[]): boolean {
  return words.length > 1 && typeof asNumber(words.at(-1)) === 'number';
}

function readEntry(fields: string[], names: readonly string[], fault: (cause: string) => Error): RouteEntry {
  // The numbers are counted from the end, since a map's name may hold spaces.
  const map = fields.slice(1, -names.length);
  if (map.length === 0 || (names === ROUTE_FIELDS && endsInNumber(map)))
    throw fault(
      `expected ${names.length + 2} fields (bucket, map, ${names.join(', ')}), found ${fields.length}`,
    );
  const numbers = fields.slice(-names.length).map((field, index) => {
    const value = asNumber(field) as number;
    const isLength = index === names.length - 1;
    if (isLength ? Number.isFinite(value) : Number.isInteger(value)) return value;
    throw fault(`the ${names[index]} must be a ${isLength ? '' : 'whole '}number, found ${quote(field)}`);
  });
  const [startX, startY, goalX, goalY, cost] = numbers.slice(-ROUTE_FIELDS.length);
  const bucket = asNumber(fields[0]);
  return {
    bucket: typeof bucket === 'number' && Number.isFinite(bucket) ? bucket : undefined,
    map: map.join(' '),
    mapSize: names === ROUTE_FIELDS ? undefined : [numbers[0], numbers[1]],
    definition: { start: [startX, startY], goal: [goalX, goalY], cost },
  };
}
