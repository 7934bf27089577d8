import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bytes, duration, whole } from '../dist/reports/units.js';
import { inScratchFolder, node, petwars } from './command.js';
import { measure, printTable, times } from './harness.js';

const WORKER = fileURLToPath(new URL('./roads-worker.js', import.meta.url));
const SIZES = [130_000, 1_300_000];
const PEER = 'ngraph/astar';

export function roads(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const loading: string[][] = [];
    for (const nodes of SIZES) {
      await petwars(folder, 'generate', 'roads', '--nodes', String(nodes), '--out', `${nodes}.gr`);
      const { seconds, peakBytes } = JSON.parse((await node(folder, WORKER, `${nodes}.gr`)).stdout);
      loading.push([whole(nodes), duration(1000 * seconds), bytes(peakBytes)]);
    }
    printTable('Loading a .gr and its .co', ['Nodes', 'Time', 'Memory'], loading);

    // ngraph.path's Dijkstra is its A* without a heuristic, which is what a map without coordinates gives it.
    const maps = { dijkstra: join(folder, 'bare.gr'), astar: join(folder, `${SIZES[1]}.gr`) };
    copyFileSync(maps.astar, maps.dijkstra);
    const rows: string[][] = [];
    for (const [id, map] of Object.entries(maps)) {
      const { meanOf, preparationOf } = await measure({
        map,
        randomRoutes: 5,
        algorithms: [id, PEER],
        runs: 1,
      });
      rows.push([
        `\`${id}\``,
        duration(meanOf(id)),
        times(meanOf(PEER) / meanOf(id)),
        ...[id, PEER].map((entrant) => bytes(preparationOf(entrant).memoryBytes)),
      ]);
    }
    printTable(
      'Against ngraph.path',
      ['Algorithm', 'A query', 'Faster by', 'Our prepared memory', "ngraph.path's"],
      rows,
    );
  });
}
