// This file gives each tile of a tileset its properties, cost and collision shapes.
import {
  type CustomClasses,
  closedSidesOf,
  collidesByProperty,
  costOf,
  mergeProperties,
  type Properties,
  type PropertyNames,
} from './properties.js';
import type { TiledObject, Tileset } from './schema.js';

/** The top four bits of a global tile id (gid) say how the tile is flipped or rotated. */
export const GID_MASK = 0x0fff_ffff;

const NO_ID = -1;

export interface Tile {
  readonly tileset: Tileset;
  /** The size is that of the tile's image, in pixels; it is 0 where the file does not say. */
  readonly width: number;
  readonly height: number;
  readonly className: string | undefined;
  readonly properties: Properties;
  /** `collides` is `undefined` if the tile has no collision property. */
  readonly collides: boolean | undefined;
  readonly cost: number | undefined;
  /** The shapes come from Tiled's collision editor. */
  readonly shapes: readonly TiledObject[];
  /** This mask has the directions from which the tile cannot be entered. */
  readonly closedSides: number;
  /** Each phrase names the tile's tileset, or a template of its shapes, that cannot be read. */
  readonly unreadable: readonly string[];
}

export type CollisionShapes = Pick<Tile, 'shapes' | 'unreadable'>;

export interface ResolvedTileset {
  /** A tile is described if the tileset says anything about it. The keys are local tile ids. */
  readonly described: ReadonlyMap<number, Tile>;
  /** This tile stands for every tile that is not described. */
  readonly plain: Tile;
}

/** A tile has the properties of its tileset, unless its class or the tile itself gives others. */
export function resolveTileset(
  tileset: Tileset,
  shapes: ReadonlyMap<number, CollisionShapes>,
  classes: CustomClasses,
  names: PropertyNames,
): ResolvedTileset {
  const entries = new Map(tileset.tiles.map((entry) => [entry.id, entry]));
  const shared = mergeProperties(classes.of(tileset.class), classes.flatten(tileset.properties));
  const tileOf = (id: number): Tile => {
    const entry = entries.get(id);
    const className = entry?.type || entry?.class || undefined;
    const old = Object.entries(tileset.tileproperties[id] ?? {}).map(([name, value]) => ({ name, value }));
    const own = [...(entry?.properties ?? []), ...old];
    const properties = mergeProperties(shared, classes.of(className), classes.flatten(own));
    const collides = collidesByProperty(properties, names);
    return {
      tileset,
      width: entry?.width ?? entry?.imagewidth ?? tileset.tilewidth ?? 0,
      height: entry?.height ?? entry?.imageheight ?? tileset.tileheight ?? 0,
      className,
      properties,
      collides,
      cost: collides ? undefined : costOf(properties, own, names.cost, `tile ${id}`),
      closedSides: closedSidesOf(properties),
      ...(shapes.get(id) ?? { shapes: [], unreadable: [] }),
    };
  };
  const ids = new Set([...entries.keys(), ...Object.keys(tileset.tileproperties).map(Number)]);
  return { described: new Map([...ids].map((id) => [id, tileOf(id)])), plain: tileOf(NO_ID) };
}

export interface TilesetEntry {
  readonly firstgid: number;
  /** The tileset is `undefined` if it is built into the editor. */
  readonly tileset: ResolvedTileset | undefined;
}

/** Finds the tiles of a map or a template by their gids. */
export class TileLookup {
  private readonly descending: readonly TilesetEntry[];

  constructor(entries: readonly TilesetEntry[]) {
    this.descending = entries.toSorted((a, b) => a.firstgid - b.firstgid).reverse();
  }

  /** Returns each described tile, and each tileset's `plain` tile. */
  get all(): Tile[] {
    return this.descending
      .toReversed()
      .flatMap(({ tileset }) => (tileset ? [...tileset.described.values(), tileset.plain] : []));
  }

  /**
   * A gid belongs to the last tileset that begins at or below it, even if an earlier tileset has since grown
   * past it.
   */
  get(gid: number): Tile | undefined {
    const number = gid & GID_MASK;
    for (const { firstgid, tileset } of this.descending)
      if (firstgid <= number) return tileset?.described.get(number - firstgid) ?? tileset?.plain;
    return undefined;
  }
}
