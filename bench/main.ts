// `npm run bench -- NAME` prints the tables in docs/performance.md. Run nothing else meanwhile.

import { agents } from './agents.js';
import { flips, scenario } from './changes.js';
import { interference, stalls } from './disturbance.js';
import { gate } from './gate.js';
import { landmarks } from './landmarks.js';
import { largeGrid } from './large-grid.js';
import { loading } from './loading.js';
import { anyAngle, meshes, meshing } from './meshes.js';
import { peers } from './peers.js';
import { competition, jumps, preparedGrids, preparedRoads } from './prepared.js';
import { queries } from './queries.js';
import { polishing, preparedQuests, quests, realTime, replanning, tuning } from './quests.js';
import { repeatability } from './repeatability.js';
import { roads } from './roads.js';
import { manyRoutes, scale } from './scale.js';

const BENCHMARKS: Record<string, (words: readonly string[]) => Promise<void>> = {
  'large-grid': largeGrid,
  peers,
  jumps,
  'prepared-grids': preparedGrids,
  'prepared-roads': preparedRoads,
  'prepared-quests': preparedQuests,
  competition,
  meshes,
  'any-angle': anyAngle,
  meshing,
  crowd: manyRoutes,
  roads,
  queries,
  quests,
  landmarks,
  'real-time': realTime,
  polishing,
  replanning,
  flips,
  scenario,
  tuning,
  agents,
  repeatability,
  stalls,
  company: interference,
  scale,
  loading,
  gate,
};

const name = process.argv[2] ?? 'peers';
if (Object.hasOwn(BENCHMARKS, name)) {
  await BENCHMARKS[name](process.argv.slice(3));
} else {
  console.error(`error: unknown benchmark; expected one of: ${Object.keys(BENCHMARKS).join(', ')}`);
  process.exitCode = 2;
}
