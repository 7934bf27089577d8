// These schemas cover the parts of LDtk's JSON format that bear on walking.
import { z } from 'zod';
import { name, numeric } from '../../util/schema.js';

const size = numeric(z.number().int().min(0));
const id = numeric(z.number());
const pixels = numeric(z.number().min(-1e12).max(1e12));
/** The lists are long, so their items are checked only as they are used. */
const list = z.custom<unknown[]>(Array.isArray, 'expected a list');

const tiles = z.array(z.object({ px: z.tuple([pixels, pixels]), t: id.optional() })).default([]);

const layerSchema = z.object({
  __identifier: name,
  __type: z.string(),
  __cWid: size,
  __cHei: size,
  __gridSize: numeric(z.number().int().min(1)),
  __pxTotalOffsetX: pixels.default(0),
  __pxTotalOffsetY: pixels.default(0),
  intGridCsv: list.optional(),
  __tilesetDefUid: id.nullish(),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: z.array(z.object({ __identifier: name })).default([]),
});
export type LayerInstance = z.output<typeof layerSchema>;

/** A level that is saved in a file of its own has no layers in the project's file. */
const entrySchema = z.object({
  identifier: name,
  iid: z.string().optional(),
  pxWid: size.optional(),
  pxHei: size.optional(),
  externalRelPath: z.string().nullish(),
  layerInstances: list.nullish(),
});
export type LevelEntry = z.output<typeof entrySchema>;

export const levelSchema = entrySchema.extend({ layerInstances: z.array(layerSchema) });
export type LdtkLevel = z.output<typeof levelSchema>;

const layerDefinitionSchema = z.object({
  identifier: name,
  intGridValues: z
    .array(z.object({ value: size.optional(), identifier: name.nullish(), groupUid: id.nullish() }))
    .default([]),
  intGridValuesGroups: z.array(z.object({ uid: id, identifier: name.nullish() })).default([]),
});

const tilesetSchema = z.object({
  uid: id,
  enumTags: z.array(z.object({ enumValueId: name, tileIds: z.array(id) })).default([]),
  customData: z.array(z.object({ tileId: id, data: z.string() })).default([]),
});
export type TilesetDefinition = z.output<typeof tilesetSchema>;

export const projectSchema = z.object({
  levels: z.array(entrySchema).default([]),
  worlds: z.array(z.object({ identifier: name, levels: z.array(entrySchema) })).default([]),
  defs: z
    .object({
      layers: z.array(layerDefinitionSchema).default([]),
      tilesets: z.array(tilesetSchema).default([]),
    })
    .default({ layers: [], tilesets: [] }),
});
export type LdtkProject = z.output<typeof projectSchema>;
