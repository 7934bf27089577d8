import { ALL_MOVES } from './directions.js';
import { fitsAt, footprintOf, placesCovering, unitCovers } from './footprint.js';
import { CLOSED_WEIGHT, Graph } from './graph.js';
import { FLOOR, Grid, moveCompiler } from './grid.js';
import type { GridData } from './grid-data.js';
import type { DiscreteData, DiscreteMap } from './map.js';
import type { Cell, ChangeTarget, Place, Update } from './types.js';

/** A wall that opens becomes floor, so the map must list that terrain before any algorithm is prepared. */
export function readyForChanges(map: DiscreteMap, updates: readonly Update[]): DiscreteData {
  if (map.type === 'graph') return map.data;
  return updates.some((update) => opensWall(map, update)) ? withOpenedWall(map.data) : map.data;
}

export function opensWall(grid: Grid, { open }: Update): boolean {
  const { levelCells } = footprintOf(grid.data);
  return open.some((cell) => levelCells[grid.find(cell as Cell)] === 0);
}

function withOpenedWall(grid: GridData): GridData {
  const floor = grid.terrains.findIndex(({ cost, exits }) => cost === 1 && exits === ALL_MOVES);
  return floor >= 0
    ? { ...grid, openedWall: floor }
    : { ...grid, terrains: [...grid.terrains, FLOOR], openedWall: grid.terrains.length };
}

/** The copy shares all but what a change writes to. Without `mayOpenWalls`, only what was open at first may be opened. */
export function copyForChanges(map: DiscreteMap, mayOpenWalls = true): DiscreteMap {
  const data = map.type === 'grid' && mayOpenWalls ? withOpenedWall(map.data) : map.data;
  if (data.type === 'graph')
    return new Graph(
      { ...data, targets: data.targets.slice(), weights: data.weights.slice() },
      (map as Graph).snap,
    );
  const footprint = data.footprint && { ...data.footprint, levelCells: data.footprint.levelCells.slice() };
  return new Grid({ ...data, cells: data.cells.slice(), footprint }, (map as Grid).moves.slice());
}

/** The callback is told of each place of a grid that opens or closes, with -1 for `to`, and of each edge of a graph. */
export type OnFlip = (node: number, to: number, isOpen: boolean) => void;

/**
 * A live map is changed in place, and can be restored. It is the one exception to maps being immutable, so
 * the caller must own the map. A search that reads the map as it goes then needs no new preparation.
 */
export class LiveMap {
  private readonly editor: Editor;

  constructor(
    readonly map: DiscreteMap,
    onFlip: OnFlip = () => {},
  ) {
    this.editor = map.type === 'grid' ? new GridEditor(map, onFlip) : new GraphEditor(map, onFlip);
  }

  /** Returns whether an agent can stand on the place now. */
  isOpen(place: Place): boolean {
    return this.map.type === 'graph' || this.map.cost(...(place as Cell)) < Infinity;
  }

  /** Returns the nodes whose moves may have changed. No cell is blocked under the agent, if there is one. */
  apply(update: Update, agent?: Place): number[] {
    return this.applyInDetail(update, agent).touched;
  }

  /** `made` is the update without the targets that were already as it would have them. */
  applyInDetail({ block, open }: Update, agent?: Place): { made: Update; touched: number[] } {
    const { map, editor } = this;
    const isUnderAgent = (target: ChangeTarget): boolean =>
      agent !== undefined && map.type === 'grid' && unitCovers(map.data, agent as Cell, target as Cell);
    const made = {
      block: block.filter((target) => !isUnderAgent(target) && editor.set(target, false)),
      open: open.filter((target) => editor.set(target, true)),
    };
    return { made, touched: editor.finish() };
  }

  /** Puts the map back as it was, and returns the nodes whose moves may have changed by that. */
  restore(): number[] {
    this.editor.restore();
    return this.editor.finish();
  }
}

interface Editor {
  /** Returns false if the target was already in that state. */
  set(target: ChangeTarget, isOpen: boolean): boolean;
  restore(): void;
  /** Ends a batch of calls, and returns the nodes whose moves it may have changed. */
  finish(): number[];
}

class GridEditor implements Editor {
  /** Each cell that is not as it was at first has its terrain of then here. */
  private readonly originals = new Map<number, number>();
  private readonly levelCells: Uint16Array;
  private readonly moves: Uint8Array;
  private readonly compile: (node: number) => number;
  private readonly isTouched: Uint8Array;
  private touched: number[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly onFlip: OnFlip,
  ) {
    this.levelCells = footprintOf(grid.data).levelCells;
    this.moves = grid.moves;
    this.compile = moveCompiler(grid.data);
    this.isTouched = new Uint8Array(grid.nodeCount);
  }

  set(target: ChangeTarget, isOpen: boolean): boolean {
    const cell = this.grid.find(target as Cell);
    if ((this.levelCells[cell] !== 0) === isOpen) return false;
    const original = this.originals.get(cell);
    if (original === undefined) this.originals.set(cell, this.levelCells[cell]);
    else this.originals.delete(cell);
    this.setLevelCell(cell, original ?? (isOpen ? (this.grid.data.openedWall as number) : 0));
    return true;
  }

  restore(): void {
    for (const [cell, terrain] of this.originals) this.setLevelCell(cell, terrain);
    this.originals.clear();
  }

  finish(): number[] {
    const { touched } = this;
    for (const node of touched) {
      this.moves[node] = this.compile(node);
      this.isTouched[node] = 0;
    }
    this.touched = [];
    return touched;
  }

  /** A change to one cell affects every place at which a large unit would cover that cell. */
  private setLevelCell(cell: number, terrain: number): void {
    const { levelCells } = this;
    const { data } = this.grid;
    if (data.footprint === undefined) {
      this.setPlace(cell, terrain);
      return;
    }
    levelCells[cell] = terrain;
    const isOpen = (under: number): boolean => levelCells[under] !== 0;
    for (const place of placesCovering(data, cell))
      this.setPlace(place, fitsAt(data, place, isOpen) ? levelCells[place] : 0);
  }

  private setPlace(node: number, terrain: number): void {
    const { data, width, height, portalsTo } = this.grid;
    if (data.cells[node] === terrain) return;
    data.cells[node] = terrain;
    this.onFlip(node, -1, terrain !== 0);
    const centreX = (node / height) | 0;
    const centreY = node - centreX * height;
    for (let x = Math.max(0, centreX - 1); x <= Math.min(width - 1, centreX + 1); x++)
      for (let y = Math.max(0, centreY - 1); y <= Math.min(height - 1, centreY + 1); y++)
        this.touch(x * height + y);
    if (portalsTo.size > 0) for (const { from } of portalsTo.get(node) ?? []) this.touch(from);
  }

  private touch(node: number): void {
    if (this.isTouched[node] === 0) this.touched.push(node);
    this.isTouched[node] = 1;
  }
}

/** A closed edge keeps its slot as a loop of no cost, which no search follows. */
class GraphEditor implements Editor {
  private readonly closed = new Map<number, { source: number; target: number; weight: number }>();
  private touched: number[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly onFlip: OnFlip,
  ) {}

  set(target: ChangeTarget, isOpen: boolean): boolean {
    const [from, to] = (target as readonly Place[]).map((place) => this.graph.find(place));
    if (!this.graph.data.directed && from !== to) this.setEdges(to, from, isOpen);
    return this.setEdges(from, to, isOpen);
  }

  restore(): void {
    for (const { source, target } of this.closed.values()) this.setEdges(source, target, true);
  }

  finish(): number[] {
    return this.touched.splice(0);
  }

  private setEdges(source: number, target: number, isOpen: boolean): boolean {
    const { graph, closed } = this;
    const { firstEdge, targets, weights } = graph.data;
    // A graph lists its predecessors on first use, which must be while it has all its edges.
    if (closed.size === 0) graph.forEachPredecessor(source, () => {});
    let hasFlipped = false;
    for (let edge = firstEdge[source]; edge < firstEdge[source + 1]; edge++) {
      const original = closed.get(edge);
      if ((original?.target ?? targets[edge]) !== target || (original === undefined) === isOpen) continue;
      if (original) closed.delete(edge);
      else closed.set(edge, { source, target, weight: weights[edge] });
      targets[edge] = original ? target : source;
      weights[edge] = original ? original.weight : CLOSED_WEIGHT;
      hasFlipped = true;
    }
    if (!hasFlipped) return false;
    this.touched.push(source);
    this.onFlip(source, target, isOpen);
    return true;
  }
}
