import { z } from 'zod';
import { DISTANCES } from '../../maps/types.js';
import { OWN_CODE_OPTIONS } from '../../measure/entrants/own-code.js';
import { count, type OptionTable, type SettingsOf, seconds, toggle } from '../../util/options.js';
import { RUN_OPTIONS } from '../run/options.js';
import { MAP_OPTIONS } from '../suite/options.js';
import { agentSolvers } from './agents/agent-solvers.js';
import type { CheckedLevel } from './checked-kind.js';
import { GRADE_FORMATS } from './grades.js';
import { pathfinders } from './pathfinders.js';

export const DEFAULT_MAPS = 300;

const FORMATS = Object.keys(GRADE_FORMATS) as (keyof typeof GRADE_FORMATS)[];

export const CHECK_OPTIONS = {
  ...OWN_CODE_OPTIONS,
  algorithms: { ...RUN_OPTIONS.algorithms, help: 'built-in algorithms or peers to check' },
  ...MAP_OPTIONS,
  map: { ...MAP_OPTIONS.map, help: 'your own level, in place of generated maps' },
  asMesh: {
    ...MAP_OPTIONS.asMesh,
    help: 'generate meshes, in place of grids; with --map, make a mesh of the level',
  },
  corners: {
    ...MAP_OPTIONS.corners,
    help: 'only this corner rule; generated maps then have diagonals, unless --no-diagonal',
  },
  plain: toggle('--plain', 'walls and floor only, with moves of 1 and √2'),
  distance: {
    flag: '--distance <name>',
    help: 'only this measure for range and closest',
    choices: DISTANCES,
    schema: z.enum(DISTANCES).optional(),
  },
  count: {
    flag: '--count <n>',
    help: `maps for each pathfinder (default: ${DEFAULT_MAPS}); with --map, routes (default: ${pathfinders.levelRouteCount}, ${pathfinders.meshRouteCount} on a mesh, or ${agentSolvers.levelRouteCount} of many agents)`,
    schema: count(1, 1e7).optional(),
  },
  seed: { ...RUN_OPTIONS.seed, help: 'picks the maps and routes (default: 1)' },
  timeout: {
    ...RUN_OPTIONS.timeout,
    help: 'the time limit for each call (default: 1, or 5 for many agents, and up to 60 on large maps)',
    schema: seconds.optional(),
  },
  prepareTimeout: {
    ...RUN_OPTIONS.prepareTimeout,
    help: 'the time limit for each preparation (default: as for a call)',
    schema: seconds.optional(),
  },
  format: {
    flag: '--format <format>',
    help: 'how to print the closing lines, one for each pathfinder (default: table)',
    choices: FORMATS,
    schema: z.enum(FORMATS).default('table'),
  },
  out: {
    ...RUN_OPTIONS.out,
    help: 'where a failure is saved (default: results/check-<algorithm>-<UTC time>)',
  },
  force: toggle('--force', 'replace a failure that is in --out'),
} satisfies OptionTable;

export type Settings = SettingsOf<typeof CHECK_OPTIONS>;

export function hasMeshes(level: CheckedLevel | undefined, { asMesh }: Settings): boolean {
  return level ? level.map.type === 'mesh' : Boolean(asMesh);
}
