// Jump point search (Harabor and Grastien, 2011) is A* that skips the symmetric paths of a uniform grid.
// `jps` finds its jumps in bitmaps, and `jps-plus` in a table. The other two variants add landmarks or goal
// bounding to `jps-plus`.

import type { Grid } from '../../../maps/grid.js';
import { countOpenNodes, type DiscreteMap } from '../../../maps/map.js';
import type { Algorithm, OnProgress, PathSearch } from '../algorithm.js';
import { findCorners, whyNoCorners } from '../subgoal-graph.js';
import { type BoundsIndex, buildGoalBounds } from './goal-bounds.js';
import { JumpPointSearch, RepairableJumpSearch, type SearchAids } from './jump-point-search.js';
import { type JumpMarks, JumpRules, whyNoJps, whyNoJpsPlus } from './jump-rules.js';
import { ScannedJumps, StoredJumps, tabulateJumps } from './jumps.js';
import { type LandmarkIndex, Landmarks, placeLandmarks } from './landmarks.js';

export const jps: Algorithm = {
  id: 'jps',
  guarantee: 'optimal',
  unsupported: whyNoJps,
  open(map: DiscreteMap): PathSearch {
    const rules = new JumpRules(map as Grid);
    return new RepairableJumpSearch(rules, new ScannedJumps(rules));
  },
};

type JumpIndex = JumpMarks & { readonly jumps: Int16Array };

function storeJumps(rules: JumpRules): JumpIndex {
  const { forced, stops, rayHits, points } = rules;
  return { forced, stops, rayHits, points, jumps: tabulateJumps(rules) };
}

function openStored(map: DiscreteMap, index: JumpIndex, aids: SearchAids): PathSearch {
  return new JumpPointSearch(new JumpRules(map as Grid, index), new StoredJumps(index.jumps), aids);
}

export const jpsPlus: Algorithm = {
  id: 'jps-plus',
  guarantee: 'optimal',
  unsupported: whyNoJpsPlus,
  build: (map: DiscreteMap): JumpIndex => storeJumps(new JumpRules(map as Grid)),
  open: (map: DiscreteMap, index: JumpIndex): PathSearch =>
    new RepairableJumpSearch(new JumpRules(map as Grid, index), new StoredJumps(index.jumps)),
};

export const jpsLandmarks: Algorithm = {
  id: 'jps-landmarks',
  guarantee: 'optimal',
  parameters: {
    landmarks: { default: 16, min: 1, max: 256, integer: true },
    // More active landmarks would cost more time than they save.
    active: { default: 4, min: 1, max: 256, integer: true },
  },
  unsupported: whyNoCorners,
  build(map, _, { landmarks }): JumpIndex & LandmarkIndex {
    const rules = new JumpRules(map as Grid);
    return { ...storeJumps(rules), ...placeLandmarks(rules.grid, rules.points, landmarks) };
  },
  open: (map: DiscreteMap, index: JumpIndex & LandmarkIndex, { landmarks, active }): PathSearch =>
    openStored(map, index, { landmarks: new Landmarks(map as Grid, index.points, index, landmarks, active) }),
};

/** The limit applies to corners times walkable cells, and allows a minute or two of work. */
const MAX_FLOODED_CELLS = 2e9;

function whyNoGoalBounds(grid: Grid): string | undefined {
  const corners = findCorners(grid).nodes.length;
  const cells = countOpenNodes(grid);
  return corners * cells > MAX_FLOODED_CELLS
    ? `it would flood ${cells} cells from each of ${corners} corners, which takes minutes; use subgoal-ch`
    : undefined;
}

export const jpsBounds: Algorithm = {
  id: 'jps-bounds',
  guarantee: 'optimal',
  unsupported: (map: DiscreteMap): string | undefined => whyNoCorners(map) ?? whyNoGoalBounds(map as Grid),
  build(map: DiscreteMap, onProgress: OnProgress): JumpIndex & BoundsIndex {
    const rules = new JumpRules(map as Grid);
    return { ...storeJumps(rules), ...buildGoalBounds(rules, onProgress) };
  },
  open: (map: DiscreteMap, index: JumpIndex & BoundsIndex): PathSearch =>
    openStored(map, index, { boxes: index.boxes }),
};
