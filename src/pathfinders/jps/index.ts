import type { Grid } from '../../model/grid.js';
import { type AnyMap, countOpenNodes } from '../../model/map.js';
import type { Algorithm, OnProgress, Search } from '../algorithm.js';
import { findCorners, whyNoCorners } from '../corners/corners.js';
import { type BoundsIndex, boundGoals } from './goal-bounds.js';
import { type Guides, JumpPointSearch } from './jump-point-search.js';
import { JumpRules, type Marks } from './jump-rules.js';
import { type LandmarkIndex, Landmarks, placeLandmarks } from './landmarks.js';
import { ScannedJumps } from './scanned-jumps.js';
import { StoredJumps, tabulateJumps } from './stored-jumps.js';
import { whyNoJumps, whyNoStoredJumps } from './support.js';

export const jps: Algorithm = {
  id: 'jps',
  guarantee: 'optimal',
  unsupported: whyNoJumps,
  open(map: AnyMap): Search {
    const rules = new JumpRules(map as Grid);
    return new JumpPointSearch(rules, new ScannedJumps(rules));
  },
};

type JumpIndex = Marks & { readonly jumps: Int16Array };

function storeJumps(rules: JumpRules): JumpIndex {
  return { forced: rules.forced, stops: rules.stops, points: rules.points, jumps: tabulateJumps(rules) };
}

function openStored(map: AnyMap, index: JumpIndex, guides?: Guides): Search {
  return new JumpPointSearch(new JumpRules(map as Grid, index), new StoredJumps(index.jumps), guides);
}

export const jpsPlus: Algorithm = {
  ...jps,
  id: 'jps-plus',
  unsupported: whyNoStoredJumps,
  build: (map: AnyMap): JumpIndex => storeJumps(new JumpRules(map as Grid)),
  open: openStored,
};

export const jpsLandmarks: Algorithm = {
  id: 'jps-landmarks',
  guarantee: 'optimal',
  parameters: {
    landmarks: { default: 16, min: 1, max: 256, integer: true },
    // More would cost more than they save.
    active: { default: 4, min: 1, max: 256, integer: true },
  },
  unsupported: whyNoCorners,
  build(map, _, { landmarks }): JumpIndex & LandmarkIndex {
    const rules = new JumpRules(map as Grid);
    return { ...storeJumps(rules), ...placeLandmarks(rules.grid, rules.points, landmarks) };
  },
  open: (map: AnyMap, index: JumpIndex & LandmarkIndex, { landmarks, active }): Search =>
    openStored(map, index, { landmarks: new Landmarks(map as Grid, index.points, index, landmarks, active) }),
};

/** Corners times walkable cells. It is a minute or two of work. */
const MOST_FLOODED_CELLS = 2e9;

function whyNoFloods(grid: Grid): string | undefined {
  const corners = findCorners(grid).nodes.length;
  const cells = countOpenNodes(grid);
  return corners * cells > MOST_FLOODED_CELLS
    ? `it would flood ${cells} cells from each of ${corners} corners, which takes minutes; use subgoal-ch`
    : undefined;
}

export const jpsBounds: Algorithm = {
  id: 'jps-bounds',
  guarantee: 'optimal',
  unsupported: (map: AnyMap): string | undefined => whyNoCorners(map) ?? whyNoFloods(map as Grid),
  build(map: AnyMap, onProgress: OnProgress): JumpIndex & BoundsIndex {
    const rules = new JumpRules(map as Grid);
    return { ...storeJumps(rules), ...boundGoals(rules, onProgress) };
  },
  open: (map: AnyMap, index: JumpIndex & BoundsIndex): Search =>
    openStored(map, index, { boxes: index.boxes }),
};
