import type { Hash } from 'node:crypto';
import { whileAvoiding } from '../avoid.js';
import { fitsAt, footprintOf, placesCovering, withUnitSize } from '../footprint.js';
import { Grid } from '../grid.js';
import { refusePortals } from '../map.js';
import type { Cell, ChangeTarget, Movement, Place } from '../types.js';
import { countWalls } from '../walls.js';
import { fillInRuns } from '../waypoints.js';
import type { DiscreteTraits } from './traits.js';

export class GridTraits implements DiscreteTraits {
  readonly size: DiscreteTraits['size'];
  readonly movement: Movement;
  readonly hasNamedPlaces = false;
  readonly hasPositions = true;
  readonly adviceOnPositions = undefined;
  readonly adviceOnNoPath = undefined;

  constructor(private readonly grid: Grid) {
    this.size = { width: grid.width, height: grid.height };
    this.movement = grid.movement;
  }

  definitionSize(): { cells: number; items: number } {
    const { data, nodeCount } = this.grid;
    return { cells: nodeCount, items: countWalls(data) + (data.portals?.length ?? 0) };
  }

  addToHash(hash: Hash): void {
    const { data } = this.grid;
    const { width, height, movement, terrains, cells, guards, portals, footprint } = data;
    // Terrains are renumbered in order of first appearance.
    const numbers = new Map<string, number>();
    const numberOf = new Int32Array(terrains.length).fill(-1);
    const column = new Uint16Array(height);
    for (let x = 0; x < width; x++) {
      for (let y = 0; y < height; y++) {
        const terrain = cells[x * height + y];
        if (numberOf[terrain] < 0) {
          const key = `${terrains[terrain].cost} ${terrains[terrain].exits}`;
          if (!numbers.has(key)) numbers.set(key, numbers.size);
          numberOf[terrain] = numbers.get(key) as number;
        }
        column[y] = numberOf[terrain];
      }
      hash.update(column);
    }
    // For a unit of several cells, the effect of a change depends on the original walls, so they are hashed too.
    if (footprint)
      hash.update(`unit ${footprint.size}`).update(Uint8Array.from(footprint.levelCells, Math.sign));
    const { walls } = footprintOf(data);
    if (walls) hash.update('walls').update(walls);
    if (portals)
      hash.update(JSON.stringify(['portals', portals.map(({ from, to, cost }) => [from, to, cost])]));
    const diagonalRules = movement.diagonal === null ? null : [movement.diagonal, movement.corners, guards];
    hash.update(
      JSON.stringify(['grid', width, height, [...numbers.keys()], movement.orthogonal, diagonalRules]),
    );
  }

  toMessage(): object {
    const { grid } = this;
    const { type, width, height, movement, features, portals } = grid;
    const costs: (number | null)[] = [];
    const moves: number[] = [];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const node = x * height + y;
        costs.push(grid.isOpen(node) ? grid.entryCost(node) : null);
        moves.push(grid.moves[node]);
      }
    }
    return { type, width, height, movement, features, costs, moves, portals };
  }

  toUpdateMessage(_opened: readonly ChangeTarget[], touched: readonly number[]): object {
    const { grid } = this;
    const cells = touched.map((node) => [
      ...grid.placeOf(node),
      grid.isOpen(node) ? grid.entryCost(node) : null,
      grid.moves[node],
    ]);
    return { cells, portals: grid.portals };
  }

  fillIn(
    waypoints: Place[],
    avoid: readonly Place[],
    maxPlaces: number,
    countsSteps: boolean,
  ): Place[] | string {
    return whileAvoiding(this.grid, avoid, () =>
      fillInRuns(this.grid, waypoints as Cell[], maxPlaces, countsSteps),
    );
  }

  withUnitSize(size: number): Grid {
    return new Grid(withUnitSize(this.grid.data, size));
  }

  whyMovesAreNotSteps(): string | undefined {
    if (this.grid.data.footprint !== undefined) return 'the units are larger than a cell';
    return this.grid.isUniform ? refusePortals(this.grid) : 'the grid has cells of differing cost';
  }

  withUnitCosts(): Grid {
    const { data } = this.grid;
    const terrains = data.terrains.map((terrain, index) => (index === 0 ? terrain : { ...terrain, cost: 1 }));
    return new Grid({ ...data, terrains, movement: { ...data.movement, orthogonal: 1 } });
  }

  placesOpenedBy(targets: readonly ChangeTarget[]): Cell[] {
    const { grid } = this;
    const opened = new Set(targets.map((cell) => grid.find(cell as Cell)));
    const { levelCells } = footprintOf(grid.data);
    const isOpen = (cell: number): boolean => levelCells[cell] !== 0 || opened.has(cell);
    return [...opened]
      .flatMap((cell) => placesCovering(grid.data, cell))
      .filter((node) => fitsAt(grid.data, node, isOpen))
      .map((node) => grid.placeOf(node));
  }
}
