import { ALL_MOVES } from './directions.js';
import { fitsAt, footprintOf, placesCovering, unitCovers } from './footprint.js';
import { CLOSED_WEIGHT, type Graph } from './graph.js';
import { compileMoves, FLOOR, type Grid } from './grid.js';
import type { GridData } from './grid-data.js';
import type { AnyMap, MapData } from './map.js';
import type { Change, ChangeTarget, ChangingTour } from './route.js';
import type { Cell, Place } from './types.js';

/** A wall that opens becomes floor, so the map must list that terrain before any algorithm is prepared. */
export function readyForChanges(map: AnyMap, routes: readonly ChangingTour[]): MapData {
  if (map.type === 'graph') return map.data;
  const opened = routes.flatMap(({ changes }) => changes.flatMap(({ open }) => open)) as Cell[];
  if (opened.every(([x, y]) => map.cost(x, y) < Infinity)) return map.data;
  const floor = map.data.terrains.findIndex(({ cost, exits }) => cost === 1 && exits === ALL_MOVES);
  return floor >= 0
    ? { ...map.data, openedWall: floor }
    : { ...map.data, terrains: [...map.data.terrains, FLOOR], openedWall: map.data.terrains.length };
}

/**
 * A live map is changed in place, and can be restored. It is the one exception to maps being immutable, so
 * the caller must own the map. A search that reads the map as it goes then needs no new preparation.
 */
export class LiveMap {
  private readonly originalCells = new Map<number, number>();
  private readonly originalEdges = new Map<number, { source: number; target: number; weight: number }>();

  constructor(readonly map: AnyMap) {}

  /** Returns whether an agent can stand on the place now. */
  isOpen(place: Place): boolean {
    return this.map.type === 'graph' || this.map.cost(...(place as Cell)) < Infinity;
  }

  /** Returns the nodes whose moves may have changed. */
  apply({ block, open }: Pick<Change, 'block' | 'open'>, agent: Place): number[] {
    const { map } = this;
    const set = (target: ChangeTarget, isOpen: boolean): number[] => {
      if (map.type === 'graph') {
        const [a, b] = (target as readonly Place[]).map((name) => map.find(name));
        return [
          this.setEdges(map, a, b, isOpen),
          ...(map.data.directed ? [] : [this.setEdges(map, b, a, isOpen)]),
        ];
      }
      const [x, y] = target as Cell;
      if (!isOpen && unitCovers(map.data, agent as Cell, [x, y])) return [];
      const node = x * map.height + y;
      const original = this.originalCells.get(node) ?? footprintOf(map.data).levelCells[node];
      this.originalCells.set(node, original);
      return setLevelCell(map, node, isOpen ? original || (map.data.openedWall as number) : 0);
    };
    return [...block.flatMap((target) => set(target, false)), ...open.flatMap((target) => set(target, true))];
  }

  restore(): void {
    const { map } = this;
    if (map.type === 'grid')
      for (const [node, terrain] of this.originalCells) setLevelCell(map, node, terrain);
    else
      for (const { source, target } of this.originalEdges.values()) this.setEdges(map, source, target, true);
    this.originalCells.clear();
    this.originalEdges.clear();
  }

  /** A closed edge keeps its slot as a loop of no cost, which no search follows. */
  private setEdges(
    { data: { firstEdge, targets, weights } }: Graph,
    source: number,
    target: number,
    isOpen: boolean,
  ): number {
    for (let edge = firstEdge[source]; edge < firstEdge[source + 1]; edge++) {
      const original = this.originalEdges.get(edge) ?? {
        source,
        target: targets[edge],
        weight: weights[edge],
      };
      if (original.target !== target) continue;
      this.originalEdges.set(edge, original);
      targets[edge] = isOpen ? target : source;
      weights[edge] = isOpen ? original.weight : CLOSED_WEIGHT;
    }
    return source;
  }
}

/** A change to one cell affects every place at which a large unit would cover that cell. */
function setLevelCell(grid: Grid, cell: number, terrain: number): number[] {
  const { data } = grid;
  if (data.footprint === undefined) return setCell(grid, cell, terrain);
  const { levelCells } = data.footprint;
  levelCells[cell] = terrain;
  const isOpen = (under: number): boolean => levelCells[under] !== 0;
  return placesCovering(data, cell).flatMap((place) =>
    setCell(grid, place, fitsAt(data, place, isOpen) ? levelCells[place] : 0),
  );
}

/** Recompiles the 5×5 window round the cell, which gives the moves of the 3×3 cells within it. */
function setCell(grid: Grid, node: number, terrain: number): number[] {
  const { data, moves, height } = grid;
  data.cells[node] = terrain;
  const [centreX, centreY] = grid.placeOf(node);
  const nodes = Array.from({ length: 25 }, (_, index) => {
    const [x, y] = [centreX - 2 + Math.floor(index / 5), centreY - 2 + (index % 5)];
    return grid.contains(x, y) ? x * height + y : -1;
  });
  const { walls } = data;
  const window: GridData = {
    ...data,
    width: 5,
    height: 5,
    cells: Uint16Array.from(nodes, (cell) => (cell < 0 ? 0 : data.cells[cell])),
    walls: walls && Uint8Array.from(nodes, (cell) => walls[cell] ?? 0),
    guards: data.guards.map((guard) => nodes.indexOf(guard)).filter((index) => index >= 0),
  };
  const compiled = compileMoves(window);
  const inner = [6, 7, 8, 11, 12, 13, 16, 17, 18].filter((index) => nodes[index] >= 0);
  for (const index of inner) moves[nodes[index]] = compiled[index];
  const entrances = grid.portalsTo.get(node)?.map(({ from }) => from) ?? [];
  return [...inner.map((index) => nodes[index]), ...entrances];
}
