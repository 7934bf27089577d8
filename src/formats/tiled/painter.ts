import { valueFor } from '../../model/collections.js';
import { ALL_MOVES } from '../../model/directions.js';
import { InputError, quote } from '../../model/errors.js';
import { FLOOR, WALL } from '../../model/grid.js';
import type { Terrain } from '../../model/grid-data.js';
import { MAX_TERRAINS } from '../../model/limits.js';
import { counted } from '../wording.js';
import { hasOutline } from './assets.js';
import type { Blueprint } from './blueprint.js';
import { ClosedMoves } from './closed-moves.js';
import { GRID_ENGINE_COST } from './grid-engine.js';
import { isSpawn, nameOf, type PlacedLayer } from './layers.js';
import type { Visitor } from './raster.js';

/** Lays a blueprint's walls and costs on its cells. The topmost cost wins, but a wall stays a wall. */
export class Painter {
  readonly cells: Uint16Array;
  readonly terrains: Terrain[] = [WALL, FLOOR];
  readonly closedMoves: ClosedMoves;
  readonly unpainted: Uint8Array;
  /** What the rule applies to, and yet blocks nothing. */
  readonly ignored: string[] = [];
  /** The layers whose data is damaged, though nothing depends on it, with the fault in each. */
  readonly damaged = new Map<PlacedLayer, string>();
  /** How many tiles and objects each rule has made walls, or spared. */
  readonly counts = { tiles: 0, shapes: 0, smallShapes: 0, oneSided: 0, objects: 0, spared: 0 };
  private readonly terrainNumbers = new Map([[FLOOR.cost, 1]]);
  private readonly block: Visitor<number> = {
    cell: (cell) => {
      this.cells[cell] = 0;
    },
    move: (from, to) => this.closedMoves.cross(from, to),
  };

  constructor(private readonly blueprint: Blueprint) {
    const { canvas, tiles, layers, wallLayers, doTilesDecide, options } = blueprint;
    const { width, height } = canvas.extent;
    this.cells = new Uint16Array(width * height).fill(1);
    this.closedMoves = new ClosedMoves(this.cells, height);
    this.unpainted = new Uint8Array(width * height).fill(1);
    const hasCosts = [...tiles.kinds, ...layers].some(({ cost = 1 }) => cost !== 1);
    const doAllTilesCount = doTilesDecide || hasCosts || options.empty === 'blocked' || canvas.map.infinite;

    for (const layer of layers) {
      const isWallLayer = wallLayers.includes(layer);
      try {
        if (layer.hasTiles) this.paintTiles(layer, isWallLayer);
        else this.paintObjects(layer, isWallLayer);
      } catch (error) {
        if (!layer.hasTiles || isWallLayer || doAllTilesCount || !(error instanceof InputError)) throw error;
        this.damaged.set(layer, error.message);
      }
    }
  }

  private paintTiles(layer: PlacedLayer, isWallLayer: boolean): void {
    const { canvas, tiles, doTilesDecide, doLayersDecideAlone } = this.blueprint;
    const { cells, counts } = this;
    let small = 0;
    let offMap = 0;
    canvas.forEachTile(layer, (gid, cell, x, y) => {
      const tile = tiles.get(gid);
      const sides = tile === undefined || doLayersDecideAlone ? 0 : tile.closedSides;
      const isWall = isWallLayer ? (tile?.collides ?? sides === 0) : doTilesDecide && tile?.collides === true;
      if (doTilesDecide && tile !== undefined && tile.shapes.length > 0 && tile.collides !== false) {
        if (canvas.traceShapes(layer, tile, gid, [x, y], this.block)) counts.shapes++;
        else if (!isWall) small++;
      }
      if (isWall && !isWallLayer) counts.tiles++;
      if (isWallLayer && tile?.collides === false) counts.spared++;
      if (cell < 0) {
        offMap += Number(isWall);
        return;
      }
      this.unpainted[cell] = 0;
      if (isWall) cells[cell] = 0;
      if (cells[cell] === 0) return;
      const cost = tile?.cost ?? layer.cost;
      if (cost !== undefined) this.setCost(cell, cost);
      if (sides === 0) return;
      this.closedMoves.forbidEntry(cell, sides);
      counts.oneSided++;
    });
    counts.smallShapes += small;
    this.note(small, 'tile', layer, 'with collision shapes too small to block a cell or a move');
    this.note(offMap, 'wall tile', layer, "that the layer's offset moves off the map");
  }

  private setCost(cell: number, cost: number): void {
    const { cells, terrains } = this;
    // In Grid Engine the highest cost wins.
    if (this.blueprint.assets.names.cost === GRID_ENGINE_COST && cost < terrains[cells[cell]].cost) return;
    cells[cell] = valueFor(this.terrainNumbers, cost, () => {
      if (terrains.length > MAX_TERRAINS)
        throw new InputError(`its tiles have over the limit of ${MAX_TERRAINS} different costs`);
      return terrains.push({ cost, exits: ALL_MOVES }) - 1;
    });
  }

  private paintObjects(layer: PlacedLayer, isWallLayer: boolean): void {
    const { canvas, doLayersDecideAlone } = this.blueprint;
    let small = 0;
    let spawns = 0;
    for (const object of layer.objects) {
      if (!isWallLayer && (doLayersDecideAlone || !object.collides)) continue;
      if (object.collides === false) this.counts.spared++;
      else if (isSpawn(object)) spawns++;
      else if (!hasOutline(object) || !canvas.traceObject(layer, object, this.block)) small++;
      else if (!isWallLayer) this.counts.objects++;
    }
    this.note(spawns, 'object', layer, 'named as a player, an enemy or a spawn point');
    this.note(small, 'shape', layer, 'too small to block a cell or a move, or off the map');
  }

  private note(count: number, noun: string, layer: PlacedLayer, why: string): void {
    if (count > 0) this.ignored.push(`${counted(count, noun)} on layer ${quote(nameOf(layer))} ${why}`);
  }
}
