import { dirname, join, resolve, sep, win32 } from 'node:path';
import { quote } from '../model/errors.js';
import type { RouteEntry, RouteFile, RouteReader } from './reader.js';
import type { Source } from './source.js';
import { asNumber } from './values.js';

const NUMBER_FIELDS = ['map width', 'map height', 'start x', 'start y', 'goal x', 'goal y', 'length'];
const MOST_LEVELS_UP = 3;

/** `version 1` files part their fields with tabs, `version 1.0` files with spaces. */
export const movingAiScenarioReader: RouteReader = {
  name: 'Moving AI scenario',
  extensions: ['.scen'],
  recognises: (head: string): boolean => /^\s*version\s+\d/i.test(head),

  async read(source: Source): Promise<RouteFile> {
    const entries: RouteEntry[] = [];
    const lineNumbers: number[] = [];
    for (const [index, line] of (await source.lines()).entries()) {
      const fields = line.trim().split(/\s+/);
      if (fields[0].toLowerCase() === 'version') {
        if (Number(fields[1]) !== 1)
          throw source.fault(`expected "version 1", found ${quote(line)}`, index + 1);
      } else if (fields[0] !== '') {
        entries.push(readEntry(fields, (cause) => source.fault(cause, index + 1)));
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

function readEntry(fields: string[], fault: (cause: string) => Error): RouteEntry {
  if (fields.length < 9) {
    throw fault(`expected 9 fields (bucket, map, ${NUMBER_FIELDS.join(', ')}), found ${fields.length}`);
  }
  // Counted from the end, since a map's name may hold spaces.
  const [width, height, startX, startY, goalX, goalY, cost] = fields.slice(-7).map((field, index) => {
    const value = asNumber(field) as number;
    const isLength = index === 6;
    if (isLength ? Number.isFinite(value) : Number.isInteger(value)) return value;
    throw fault(
      `the ${NUMBER_FIELDS[index]} must be a ${isLength ? '' : 'whole '}number, found ${quote(field)}`,
    );
  });
  const bucket = asNumber(fields[0]);
  return {
    bucket: typeof bucket === 'number' && Number.isFinite(bucket) ? bucket : undefined,
    map: fields.slice(1, -7).join(' '),
    mapSize: [width, height],
    definition: { start: [startX, startY], goal: [goalX, goalY], cost },
  };
}
