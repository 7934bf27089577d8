import { join } from 'node:path';
import { readRoutes } from '../dist/formats/registry.js';
import type { Row, RunOptions } from '../dist/index.js';
import type { Trip } from '../dist/maps/route.js';
import { duration, NONE, percent, whole } from '../dist/reports/units.js';
import { measure, PUBLIC_DATA, printTable, times } from './harness.js';

const SOLVERS = ['prioritized', 'lacam', 'lacam-lns'];
/** Each instance is a map, a number of agents, and the published sum of costs of lacam0's first plan. */
const INSTANCES = [
  ['random-32-32-20', 100, 3060],
  ['random-32-32-20', 300, 15_363],
  ['room-64-64-8', 500, 82_955],
  ['warehouse-10-20-10-2-2', 1000, 139_372],
  ['den520d', 1000, 222_753],
] as const;
const AGAINST_BFS = ['warehouse-10-20-10-2-2', 'den520d'];

const scenarioOf = (map: string): string => join(PUBLIC_DATA, 'mapf', `${map}-random-1.scen`);

function outcomeOf({ status, cost, medianMs }: Row): string {
  return status === 'ok' ? `${whole(cost)} in ${duration(medianMs)}` : status;
}

/** Times the solvers on the published instances, and `lacam` beside plain searches for the same routes. */
export async function agents(): Promise<void> {
  const few = await measure({
    routes: scenarioOf('random-32-32-20'),
    agents: [5, 10, 20, 30, 50],
    algorithms: 'cbs',
    runs: 3,
  });
  printTable(
    'cbs on random-32-32-20',
    ['Agents', 'Lower bound', 'Sum of costs'],
    few.rowsOf('cbs').map((row) => [whole(row.agents), whole(row.lowerBound), outcomeOf(row)]),
  );

  const lines: string[][] = [];
  for (const [map, count, published] of INSTANCES) {
    const { rowsOf } = await measure({
      routes: scenarioOf(map),
      agents: count,
      algorithms: SOLVERS,
      runs: 3,
    });
    const [{ lowerBound, cost }] = rowsOf('lacam');
    const outcomes = SOLVERS.map((id) => outcomeOf(rowsOf(id)[0]));
    lines.push([
      map,
      whole(count),
      whole(lowerBound),
      ...outcomes,
      cost ? percent(cost / published - 1) : NONE,
    ]);
  }
  printTable(
    'Sum of costs',
    ['Map', 'Agents', 'Lower bound', ...SOLVERS.map((id) => `\`${id}\``), '`lacam` against lacam0'],
    lines,
  );

  const ratios: string[][] = [];
  for (const map of AGAINST_BFS) ratios.push([map, ...(await againstBfs(map))]);
  printTable('1,000 agents', ['Map', '`lacam`', '`bfs`, all 1,000 routes', 'Ratio'], ratios);
}

/** One run has all the agents as one route, and each agent's trip as a route of its own. */
async function againstBfs(name: string): Promise<string[]> {
  const { entries } = await readRoutes(scenarioOf(name));
  const trips = entries.slice(0, 1000).map(({ definition }) => {
    const { start, goal } = definition as Trip;
    return { start, goal };
  });
  const options: RunOptions = {
    map: join(PUBLIC_DATA, 'mapf', `${name}.map`),
    diagonal: false,
    verify: 'legal',
  };
  const { rowsOf } = await measure({
    ...options,
    routes: [{ agents: trips }, ...trips],
    algorithms: ['lacam', 'bfs'],
    runs: 9,
  });
  const totalMs = (id: string): number => rowsOf(id).reduce((sum, row) => sum + (row.medianMs ?? 0), 0);
  const lacamMs = totalMs('lacam');
  const bfsMs = totalMs('bfs');
  return [duration(lacamMs), duration(bfsMs), times(lacamMs / bfsMs)];
}
