import { Graph, toAdjacency } from './graph.js';
import { FREE_SIDES_NEEDED, Grid } from './grid.js';
import type { GridData, HexGrid } from './grid-data.js';
import { checkGraphSize } from './limits.js';
import type { DiscreteMap } from './map.js';
import { fromLattice, latticeSteps, type Stagger, toLattice } from './stagger.js';
import type { Cell } from './types.js';

interface LatticeMove {
  /** The offset is in lattice coordinates; see `toLattice`. */
  readonly offset: Cell;
  readonly cost: number;
  /** A move across a diamond's corner passes between these two cells. */
  readonly sides: readonly Cell[];
}

/**
 * Builds the graph whose nodes are the open cells. As on a grid, a move costs its base cost times the cost of
 * the cell entered.
 */
export function graphOfHexGrid(hexGrid: HexGrid): Graph {
  const { stagger, grid } = hexGrid;
  const { width, height, cells, terrains, movement } = grid;
  const steps = movesOf(stagger, grid);
  const nodeOf = new Int32Array(cells.length).fill(-1);
  let nodeCount = 0;
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] !== 0) nodeOf[cell] = nodeCount++;
  checkGraphSize(nodeCount, nodeCount * steps.length);

  const names = new Float64Array(nodeCount);
  const coordinates = new Float64Array(2 * nodeCount);
  const from = new Int32Array(nodeCount * steps.length);
  const to = new Int32Array(from.length);
  const costs = new Float64Array(from.length);
  const [across, down] = latticeSteps(stagger);
  const cellCosts = new Set<number>();
  let edges = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    const node = nodeOf[cell];
    if (node < 0) continue;
    const [u, v] = toLattice(stagger, Math.floor(cell / height), cell % height);
    const openCellAt = ([du, dv]: Cell): number => {
      const [x, y] = fromLattice(stagger, u + du, v + dv) as Cell;
      const isInside = x >= 0 && y >= 0 && x < width && y < height;
      return isInside && cells[x * height + y] !== 0 ? x * height + y : -1;
    };
    names[node] = cell;
    coordinates[2 * node] = u * across;
    coordinates[2 * node + 1] = v * down;
    cellCosts.add(terrains[cells[cell]].cost);
    for (const { offset, cost, sides } of steps) {
      const next = openCellAt(offset);
      const freeSides = sides.filter((side) => openCellAt(side) >= 0).length;
      if (next < 0 || (sides.length > 0 && freeSides < FREE_SIDES_NEEDED[movement.corners])) continue;
      from[edges] = node;
      to[edges] = nodeOf[next];
      costs[edges++] = cost * terrains[cells[next]].cost;
    }
  }
  return new Graph({
    type: 'graph',
    name: grid.name,
    // Between cells of differing cost, a move and its reverse cost different amounts.
    directed: cellCosts.size > 1,
    names,
    coordinates,
    hexGrid,
    ...toAdjacency(nodeCount, from.subarray(0, edges), to, costs),
  });
}

/** Returns a map of the grid's cells, which have the same shape as the cells of `model`. */
export function withCells(model: DiscreteMap, grid: GridData): DiscreteMap {
  if (model.type === 'grid') return new Grid(grid);
  return graphOfHexGrid({ ...(model.data.hexGrid as HexGrid), grid });
}

function movesOf({ shape, axis }: Stagger, { movement: { orthogonal, diagonal } }: GridData): LatticeMove[] {
  const acrossEdge = (u: number, v: number): LatticeMove => ({ offset: [u, v], cost: orthogonal, sides: [] });
  const acrossCorner = (u: number, v: number): LatticeMove => ({
    offset: [2 * u, 2 * v],
    cost: diagonal as number,
    sides: [
      [u + v, v + u],
      [u - v, v - u],
    ],
  });
  const slanted = [acrossEdge(1, -1), acrossEdge(1, 1), acrossEdge(-1, 1), acrossEdge(-1, -1)];
  if (shape === 'hexagon')
    return [...slanted, ...[2, -2].map((far) => (axis === 'y' ? acrossEdge(far, 0) : acrossEdge(0, far)))];
  if (diagonal === null) return slanted;
  return [...slanted, acrossCorner(0, -1), acrossCorner(1, 0), acrossCorner(0, 1), acrossCorner(-1, 0)];
}
