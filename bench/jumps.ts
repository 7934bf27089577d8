import { percent } from '../dist/reports/units.js';
import { GAME_MAPS, gameRoutes, printTable, race, times } from './harness.js';

/** What the two engines that prepare a grid pay for it, and what `navgraph` gives up. */
export async function jumps(): Promise<void> {
  const lines: string[][] = [];
  for (const name of GAME_MAPS) {
    const algorithms = ['astar', 'jps-plus', 'navgraph'];
    const { meanOf, preparationOf } = await race({ ...gameRoutes(name), algorithms });
    lines.push([
      `\`${name}\``,
      ...algorithms.slice(1).map((id) => (preparationOf(id).prepareMs / meanOf('astar')).toFixed(0)),
      times(meanOf('astar') / meanOf('navgraph')),
      percent(meanOf('navgraph', ({ cost, optimalCost }) => (cost as number) / (optimalCost as number) - 1)),
    ]);
  }
  const head = [
    'Map',
    '`jps-plus` prepares, in `astar` queries',
    '`navgraph` does',
    '`navgraph` over `astar`',
    '`navgraph` longer by',
  ];
  printTable('Jumps and waypoints', head, lines);
}
