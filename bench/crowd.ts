import { bytes } from '../dist/reports/units.js';
import { inScratchFolder, petwars } from './command.js';
import { movingAiMap } from './harness.js';

export function crowd(): Promise<void> {
  return inScratchFolder(async (folder) => {
    const flags =
      '--random-routes 20000 --algorithms jps-plus,navgraph --protocol once --runs 1 --verify legal --format table';
    const { stdout, seconds, peakBytes } = await petwars(
      folder,
      'run',
      '--map',
      movingAiMap('moonglade'),
      ...flags.split(' '),
    );
    console.log(
      `${stdout}\n${seconds.toFixed(0)} s in all; peak memory of both processes ${bytes(peakBytes)}`,
    );
  });
}
