import { geometricMean } from 'simple-statistics';
import { PEERS } from '../dist/algorithms/peers/registry.js';
import { duration } from '../dist/reports/units.js';
import { GAME_MAPS, gameRoutes, type Measurement, measure, printTable, times } from './harness.js';

const OURS = [
  'subgoal-ch',
  'jps-landmarks',
  'jps-plus',
  'jps',
  'astar-fast',
  'astar',
  'dijkstra-fast',
  'dijkstra',
];

/**
 * Gives the mean time of a query and the count of wrong answers, for our algorithms and each peer that supports the
 * rules.
 */
export async function peers(): Promise<void> {
  const algorithms = [...OURS, ...PEERS.map(({ id }) => id)];
  for (const diagonal of [true, false]) {
    const measurements: Measurement[] = [];
    for (const name of GAME_MAPS)
      measurements.push(await measure({ ...gameRoutes(name), limit: 200, runs: 3, algorithms, diagonal }));

    const ranked = algorithms
      .filter((id) => measurements[0].rowsOf(id)[0].status !== 'unsupported')
      .map((id) => ({ id, ms: geometricMean(measurements.map(({ meanOf }) => meanOf(id))) }))
      .sort((a, b) => a.ms - b.ms);
    const cell = ({ rowsOf, meanOf }: Measurement, id: string): string => {
      const wrong = rowsOf(id).filter(({ status }) => status === 'wrong').length;
      return `${duration(meanOf(id))}${wrong > 0 ? ` (${wrong} wrong)` : ''}`;
    };
    printTable(
      `${diagonal ? 8 : 4} directions`,
      ['Algorithm', ...GAME_MAPS.map((name) => `\`${name}\``), 'Against the fastest'],
      ranked.map(({ id, ms }) => [
        `\`${id}\``,
        ...measurements.map((one) => cell(one, id)),
        times(ms / ranked[0].ms),
      ]),
    );
  }
}
