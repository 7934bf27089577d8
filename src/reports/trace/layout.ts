import type { Graph } from '../../maps/graph.js';
import type { HexGrid } from '../../maps/grid-data.js';
import type { AnyMap } from '../../maps/map.js';
import { latticeSteps, toLattice } from '../../maps/stagger.js';
import type { Cell } from '../../maps/types.js';

export const MAX_LABELLED_NODES = 40;
const MAX_RING_NODES = 200;
const MARGIN = 1.5;

/** A layout says where a map's nodes are drawn, in units of about one node's size, with y downward. */
export interface MapLayout {
  readonly width: number;
  readonly height: number;
  centreOf(node: number): Cell;
  /** Only maps of hexagons or diamonds have this field. */
  readonly hexGrid?: {
    /** Returns the centre of any cell, blocked or not. */
    centreAt(cell: Cell): Cell;
    /** The corners are offsets from a cell's centre. */
    readonly corners: readonly Cell[];
  };
}

/**
 * Returns `undefined` for a large graph without coordinates. A small graph without coordinates is drawn as a
 * ring.
 */
export function layoutOf(map: AnyMap): MapLayout | undefined {
  if (map.type === 'grid') {
    const centreOf = (node: number): Cell => [Math.floor(node / map.height) + 0.5, (node % map.height) + 0.5];
    return { width: map.width, height: map.height, centreOf };
  }
  if (map.data.hexGrid) return boardLayout(map, map.data.hexGrid);
  const {
    nodeCount,
    data: { coordinates },
  } = map;
  if (coordinates === null && nodeCount > MAX_RING_NODES) return undefined;
  const onRing = (_: unknown, index: number): number => {
    const angle = (2 * Math.PI * (index >> 1)) / nodeCount;
    return index % 2 === 0 ? -Math.cos(angle) : Math.sin(angle);
  };
  const points = coordinates ?? Float64Array.from({ length: 2 * nodeCount }, onRing);
  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  points.forEach((value, index) => {
    low[index % 2] = Math.min(low[index % 2], value);
    high[index % 2] = Math.max(high[index % 2], value);
  });
  const side = Math.min(300, coordinates ? 4 * Math.sqrt(nodeCount) : 8 + nodeCount / 2);
  const scale = side / (Math.max(high[0] - low[0], high[1] - low[1]) || 1);
  return {
    width: round((high[0] - low[0]) * scale + 2 * MARGIN),
    height: round((high[1] - low[1]) * scale + 2 * MARGIN),
    centreOf: (node: number): Cell => [
      round(MARGIN + (points[2 * node] - low[0]) * scale),
      round(MARGIN + (high[1] - points[2 * node + 1]) * scale),
    ],
  };
}

function boardLayout(map: Graph, { stagger, grid }: HexGrid): MapLayout {
  const [across, down] = latticeSteps(stagger);
  const sides = stagger.shape === 'hexagon' ? 6 : 4;
  const radius = 1 / (2 * Math.cos(Math.PI / sides));
  const corners = Array.from({ length: sides }, (_, corner): Cell => {
    const angle = (2 * Math.PI * corner) / sides + (stagger.axis === 'y' ? Math.PI / 2 : 0);
    return [round(radius * Math.cos(angle)), round(radius * Math.sin(angle))];
  });
  const [halfWidth, halfHeight] = [0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])));
  const centreAt = ([x, y]: Cell): Cell => {
    const [u, v] = toLattice(stagger, x, y);
    return [round(halfWidth + u * across), round(halfHeight + v * down)];
  };
  const lastU = stagger.axis === 'y' ? 2 * grid.width - 1 : grid.width - 1;
  const lastV = stagger.axis === 'x' ? 2 * grid.height - 1 : grid.height - 1;
  return {
    width: round(2 * halfWidth + lastU * across),
    height: round(2 * halfHeight + lastV * down),
    centreOf: (node) => centreAt(map.placeOf(node) as Cell),
    hexGrid: { centreAt, corners },
  };
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}
