import { ALL_MOVES } from '../../maps/directions.js';
import { FLOOR, WALL } from '../../maps/grid.js';
import type { Terrain } from '../../maps/grid-data.js';
import { MAX_TERRAINS } from '../../maps/limits.js';
import { getOrCreate } from '../../util/collections.js';
import { InputError, quote } from '../../util/errors.js';
import { formatCount } from '../../util/messages.js';
import { hasOutline } from './assets.js';
import { ClosedMoves } from './closed-moves.js';
import type { ExactShapes } from './exact-shapes.js';
import { type FlatLayer, isSpawn, layerName } from './layers.js';
import { GRID_ENGINE_COST } from './properties.js';
import type { ShapeVisitor } from './raster.js';
import type { ResolvedMap } from './resolved-map.js';

const TOO_SMALL = 'too small to block a cell or a move';
const NO_EXTENT = 'of no size, or off the map';

/** Applies a map's walls and costs to its cells. The topmost cost wins, but a wall stays a wall. */
export class TiledGridBuilder {
  readonly cells: Uint16Array;
  readonly terrains: Terrain[] = [WALL, FLOOR];
  readonly closedMoves: ClosedMoves;
  readonly unpainted: Uint8Array;
  /** These phrases name the tiles and objects that a rule applies to, but that block nothing. */
  readonly ignored: string[] = [];
  /** These layers have damaged data that nothing depends on. Each value is the error's message. */
  readonly damaged = new Map<FlatLayer, string>();
  /**
   * Each count is the number of tiles or objects that a rule applied to. An exempt one has `collides =
   * false`.
   */
  readonly counts = { tiles: 0, shapes: 0, smallShapes: 0, oneSided: 0, objects: 0, exempt: 0 };
  private readonly terrainIndexes = new Map([[FLOOR.cost, 1]]);
  private readonly block: ShapeVisitor<number> = {
    cell: (cell) => {
      this.cells[cell] = 0;
    },
    move: (from, to) => this.closedMoves.cross(from, to),
  };

  /** With `exact`, shapes are kept there, and block only the cells that they fill. */
  constructor(
    private readonly resolved: ResolvedMap,
    private readonly exact?: ExactShapes,
  ) {
    const { locator, tiles, layers, wallLayers, usesTileCollision, options } = resolved;
    const { width, height } = locator.extent;
    this.cells = new Uint16Array(width * height).fill(1);
    this.closedMoves = new ClosedMoves(this.cells, height);
    this.unpainted = new Uint8Array(width * height).fill(1);
    const hasCosts = [...tiles.all, ...layers].some(({ cost = 1 }) => cost !== 1);
    const doAllTilesCount =
      usesTileCollision || hasCosts || options.empty === 'blocked' || locator.map.infinite;

    for (const layer of layers) {
      const isWallLayer = wallLayers.includes(layer);
      try {
        if (layer.hasTiles) this.addTileLayer(layer, isWallLayer);
        else this.addObjectLayer(layer, isWallLayer);
      } catch (error) {
        if (!layer.hasTiles || isWallLayer || doAllTilesCount || !(error instanceof InputError)) throw error;
        this.damaged.set(layer, error.message);
      }
    }
  }

  private addTileLayer(layer: FlatLayer, isWallLayer: boolean): void {
    const { locator, tiles, usesTileCollision, usesOnlyNamedLayers } = this.resolved;
    const { cells, counts, exact } = this;
    const isShifted = exact !== undefined && layer.offset.some((pixels) => pixels !== 0);
    let small = 0;
    let offMap = 0;
    locator.forEachTile(layer, (gid, cell, x, y) => {
      const tile = tiles.get(gid);
      const sides = tile === undefined || usesOnlyNamedLayers ? 0 : tile.closedSides;
      const isWall = isWallLayer
        ? (tile?.collides ?? sides === 0)
        : usesTileCollision && tile?.collides === true;
      if (usesTileCollision && tile !== undefined && tile.shapes.length > 0 && tile.collides !== false) {
        if ((exact ?? locator).traceShapes(layer, tile, gid, [x, y], this.block)) counts.shapes++;
        else if (!isWall) small++;
      }
      if (isWall && !isWallLayer) counts.tiles++;
      if (isWallLayer && tile?.collides === false) counts.exempt++;
      if (isWall && isShifted) exact.traceShiftedTile(layer, [x, y], this.block);
      if (cell < 0) {
        offMap += Number(isWall && !isShifted);
        return;
      }
      this.unpainted[cell] = 0;
      if (isWall && !isShifted) cells[cell] = 0;
      if (isWall || cells[cell] === 0) return;
      const cost = tile?.cost ?? layer.cost;
      if (cost !== undefined) this.setCost(cell, cost);
      if (sides === 0) return;
      this.closedMoves.forbidEntry(cell, sides);
      counts.oneSided++;
    });
    counts.smallShapes += small;
    this.noteIgnored(small, 'tile', layer, `with collision shapes ${exact ? NO_EXTENT : TOO_SMALL}`);
    this.noteIgnored(offMap, 'wall tile', layer, "that the layer's offset moves off the map");
  }

  private setCost(cell: number, cost: number): void {
    const { cells, terrains } = this;
    // In Grid Engine the highest cost wins.
    if (this.resolved.assets.names.cost === GRID_ENGINE_COST && cost < terrains[cells[cell]].cost) return;
    cells[cell] = getOrCreate(this.terrainIndexes, cost, () => {
      if (terrains.length > MAX_TERRAINS)
        throw new InputError(`its tiles have over the limit of ${MAX_TERRAINS} different costs`);
      return terrains.push({ cost, exits: ALL_MOVES }) - 1;
    });
  }

  private addObjectLayer(layer: FlatLayer, isWallLayer: boolean): void {
    const { locator, usesOnlyNamedLayers } = this.resolved;
    let small = 0;
    let spawns = 0;
    for (const object of layer.objects) {
      if (!isWallLayer && (usesOnlyNamedLayers || !object.collides)) continue;
      if (object.collides === false) this.counts.exempt++;
      else if (isSpawn(object)) spawns++;
      else if (!hasOutline(object) || !(this.exact ?? locator).traceObject(layer, object, this.block))
        small++;
      else if (!isWallLayer) this.counts.objects++;
    }
    this.noteIgnored(spawns, 'object', layer, 'named as a player, an enemy or a spawn point');
    this.noteIgnored(small, 'shape', layer, this.exact ? NO_EXTENT : `${TOO_SMALL}, or off the map`);
  }

  private noteIgnored(count: number, noun: string, layer: FlatLayer, why: string): void {
    if (count > 0)
      this.ignored.push(`${formatCount(count, noun)} on layer ${quote(layerName(layer))} ${why}`);
  }
}
