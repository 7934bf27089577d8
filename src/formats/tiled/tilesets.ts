import { costOf } from './costs.js';
import { closedSidesOf } from './grid-engine.js';
import { type Classes, overlaid, type Properties, type PropertyNames, verdictOf } from './properties.js';
import type { TiledObject, Tileset } from './schema.js';

/** The top four bits of a tile's number say how it is flipped or turned. */
export const WITHOUT_FLIPS = 0x0fff_ffff;

const NO_ID = -1;

export interface Tile {
  readonly tileset: Tileset;
  /** Of its image, in pixels; 0 where the file does not say. */
  readonly width: number;
  readonly height: number;
  readonly className: string | undefined;
  readonly properties: Properties;
  /** What its collision property says, if it has one. */
  readonly collides: boolean | undefined;
  readonly cost: number | undefined;
  /** From the collision editor. */
  readonly shapes: readonly TiledObject[];
  /** Mask of the directions from which it cannot be entered. */
  readonly closedSides: number;
  /** Each phrase names the tile's tileset, or a template of its shapes, that cannot be read. */
  readonly unread: readonly string[];
}

/** What the collision editor gives a tile. */
export type Shapes = Pick<Tile, 'shapes' | 'unread'>;

export interface TileSheet {
  /** By their ids within the tileset: those of which it says anything. */
  readonly described: ReadonlyMap<number, Tile>;
  /** Any other. */
  readonly plain: Tile;
}

/** A tile has the properties of its tileset, unless its class or the tile itself gives others. */
export function sheetOf(
  tileset: Tileset,
  shapes: ReadonlyMap<number, Shapes>,
  classes: Classes,
  names: PropertyNames,
): TileSheet {
  const entries = new Map(tileset.tiles.map((entry) => [entry.id, entry]));
  const shared = overlaid(classes.of(tileset.class), classes.flatten(tileset.properties));
  const tileOf = (id: number): Tile => {
    const entry = entries.get(id);
    const className = entry?.type || entry?.class || undefined;
    const old = Object.entries(tileset.tileproperties[id] ?? {}).map(([name, value]) => ({ name, value }));
    const own = [...(entry?.properties ?? []), ...old];
    const properties = overlaid(shared, classes.of(className), classes.flatten(own));
    const collides = verdictOf(properties, names);
    return {
      tileset,
      width: entry?.width ?? entry?.imagewidth ?? tileset.tilewidth ?? 0,
      height: entry?.height ?? entry?.imageheight ?? tileset.tileheight ?? 0,
      className,
      properties,
      collides,
      cost: collides ? undefined : costOf(properties, own, names.cost, `tile ${id}`),
      closedSides: closedSidesOf(properties),
      ...(shapes.get(id) ?? { shapes: [], unread: [] }),
    };
  };
  const ids = new Set([...entries.keys(), ...Object.keys(tileset.tileproperties).map(Number)]);
  return { described: new Map([...ids].map((id) => [id, tileOf(id)])), plain: tileOf(NO_ID) };
}

export interface NumberedSheet {
  readonly firstgid: number;
  /** `undefined` for a tileset that is built into the editor. */
  readonly sheet: TileSheet | undefined;
}

/** The tiles of a map or a template, by their global numbers. */
export class Tiles {
  private readonly lastFirst: readonly NumberedSheet[];

  constructor(sheets: readonly NumberedSheet[]) {
    this.lastFirst = sheets.toSorted((a, b) => a.firstgid - b.firstgid).reverse();
  }

  /** Each described tile, and one for all the others of each tileset. */
  get kinds(): Tile[] {
    return this.lastFirst
      .toReversed()
      .flatMap(({ sheet }) => (sheet ? [...sheet.described.values(), sheet.plain] : []));
  }

  /** A number belongs to the last tileset that begins at or below it, even if an earlier one has since grown past it. */
  get(gid: number): Tile | undefined {
    const number = gid & WITHOUT_FLIPS;
    for (const { firstgid, sheet } of this.lastFirst)
      if (firstgid <= number) return sheet?.described.get(number - firstgid) ?? sheet?.plain;
    return undefined;
  }
}
