import { geometricMean } from 'simple-statistics';
import { PEERS } from '../dist/algorithms/peers/registry.js';
import { duration } from '../dist/reports/units.js';
import { GAME_MAPS, gameRoutes, printTable, type Race, race, times } from './harness.js';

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

/** Every peer that takes the rules beside ours: the mean time of a query, and how many answers are wrong. */
export async function peers(): Promise<void> {
  const algorithms = [...OURS, ...PEERS.map(({ id }) => id)];
  for (const diagonal of [true, false]) {
    const races: Race[] = [];
    for (const name of GAME_MAPS)
      races.push(await race({ ...gameRoutes(name), limit: 200, runs: 3, algorithms, diagonal }));

    const ranked = algorithms
      .filter((id) => races[0].rowsOf(id)[0].status !== 'unsupported')
      .map((id) => ({ id, ms: geometricMean(races.map(({ meanOf }) => meanOf(id))) }))
      .sort((a, b) => a.ms - b.ms);
    const cell = ({ rowsOf, meanOf }: Race, id: string): string => {
      const wrong = rowsOf(id).filter(({ status }) => status === 'wrong').length;
      return `${duration(meanOf(id))}${wrong > 0 ? ` (${wrong} wrong)` : ''}`;
    };
    printTable(
      `${diagonal ? 8 : 4} directions`,
      ['Algorithm', ...GAME_MAPS.map((name) => `\`${name}\``), 'Against the fastest'],
      ranked.map(({ id, ms }) => [
        `\`${id}\``,
        ...races.map((one) => cell(one, id)),
        times(ms / ranked[0].ms),
      ]),
    );
  }
}
