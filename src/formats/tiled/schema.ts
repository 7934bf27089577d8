// These schemas cover the parts of Tiled's JSON format that bear on walking. `tmx.ts` gives XML the same
// shape.
import { z } from 'zod';
import { STAGGER_AXES, STAGGER_INDEXES } from '../../maps/stagger.js';
import { booleanish, name, numeric, record } from '../../util/schema.js';
import { isRecord } from '../../util/values.js';

const whole = numeric(z.number().int());
const size = numeric(z.number().int().min(0));
const pixels = numeric(z.number().min(-1e12).max(1e12));
const data = z.custom<string | unknown[]>(
  (value) => typeof value === 'string' || Array.isArray(value),
  'expected the tiles',
);

const chunkSchema = z.object({ x: whole.default(0), y: whole.default(0), width: size, height: size, data });
export type Chunk = z.output<typeof chunkSchema>;

const propertySchema = z.object({
  name,
  value: z.unknown().optional(),
  /** A value that has members names its class here. A project file spells the key `propertyType`. */
  propertytype: z.string().optional(),
  propertyType: z.string().optional(),
});
export type Property = z.output<typeof propertySchema>;

/** Before Tiled 1.2, properties were the keys of an object. */
const properties = z.preprocess(
  (given) =>
    isRecord(given) ? Object.entries(given).map(([name, value]) => ({ name, value })) : (given ?? []),
  z.array(propertySchema),
);

const points = z.array(z.object({ x: pixels, y: pixels }));

/** No field has a default, since what an object leaves out comes from its template. */
const objectSchema = z.object({
  name: name.optional(),
  /** Only Tiled 1.9 writes `class` in place of `type`. */
  type: name.optional(),
  class: name.optional(),
  template: z.string().optional(),
  gid: size.optional(),
  x: pixels.optional(),
  y: pixels.optional(),
  width: pixels.optional(),
  height: pixels.optional(),
  rotation: pixels.optional(),
  ellipse: booleanish.optional(),
  capsule: booleanish.optional(),
  point: booleanish.optional(),
  polygon: points.optional(),
  polyline: points.optional(),
  text: z.unknown().optional(),
  properties,
});
export type TiledObject = z.output<typeof objectSchema>;

export interface TiledLayer {
  type: string;
  name: string;
  class?: string;
  offsetx: number;
  offsety: number;
  properties: Property[];
  encoding?: string;
  compression?: string;
  data?: Chunk['data'];
  chunks?: Chunk[];
  objects?: TiledObject[];
  layers?: TiledLayer[];
}

const layerSchema: z.ZodType<TiledLayer> = z.object({
  type: z.string(),
  name: name.default(''),
  class: name.optional(),
  offsetx: pixels.default(0),
  offsety: pixels.default(0),
  properties,
  encoding: z.string().optional(),
  compression: z.string().optional(),
  data: data.optional(),
  chunks: z.array(chunkSchema).optional(),
  objects: z.array(objectSchema).optional(),
  layers: z.lazy(() => z.array(layerSchema)).optional(),
});

const tileSchema = z.object({
  id: size,
  type: name.optional(),
  class: name.optional(),
  /** In a collection of images, `width` and `height` give the part of the image that is the tile. */
  width: pixels.optional(),
  height: pixels.optional(),
  imagewidth: pixels.optional(),
  imageheight: pixels.optional(),
  properties,
  objectgroup: z.object({ objects: z.array(objectSchema).default([]) }).nullish(),
});

/** Before Tiled 1.2, `tiles` was an object by id, and their properties stood in `tileproperties`. */
function listTiles(tiles: unknown): unknown {
  if (!isRecord(tiles)) return tiles ?? [];
  return Object.entries(tiles).map(([id, tile]) => ({ ...(isRecord(tile) && tile), id }));
}

export const tilesetSchema = z.object({
  class: name.optional(),
  tilewidth: pixels.optional(),
  tileheight: pixels.optional(),
  objectalignment: z.string().default('unspecified'),
  tilerendersize: z.string().optional(),
  fillmode: z.string().optional(),
  tileoffset: z.object({ x: pixels.default(0), y: pixels.default(0) }).default({ x: 0, y: 0 }),
  grid: z.object({ orientation: z.string().optional(), width: pixels, height: pixels }).optional(),
  properties,
  tiles: z.preprocess(listTiles, z.array(tileSchema)),
  tileproperties: z.record(z.string(), record).default({}),
});
export type Tileset = z.output<typeof tilesetSchema>;

const tilesetReference = tilesetSchema.extend({ firstgid: size, source: z.string().optional() });
export type TilesetReference = z.output<typeof tilesetReference>;

export const tiledMapSchema = z.object({
  orientation: z.enum(['orthogonal', 'isometric', 'oblique', 'staggered', 'hexagonal']).default('orthogonal'),
  width: size,
  height: size,
  tilewidth: pixels.default(0),
  tileheight: pixels.default(0),
  skewx: pixels.default(0),
  skewy: pixels.default(0),
  hexsidelength: pixels.default(0),
  staggeraxis: z.enum(STAGGER_AXES).default('y'),
  staggerindex: z.enum(STAGGER_INDEXES).default('odd'),
  infinite: booleanish.default(false),
  layers: z.array(layerSchema),
  tilesets: z.array(tilesetReference).default([]),
});
export type TiledMap = z.output<typeof tiledMapSchema>;

export const templateSchema = z.object({ tileset: tilesetReference.optional(), object: objectSchema });
export type Template = z.output<typeof templateSchema>;

export const projectSchema = z.object({
  folders: z.array(z.string()).default([]),
  propertyTypes: z.array(z.object({ name, members: z.array(propertySchema).default([]) })).default([]),
});
export type TiledProject = z.output<typeof projectSchema>;
