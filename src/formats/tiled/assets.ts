import { dirname } from 'node:path';
import { valueFor } from '../../model/collections.js';
import { InputError, quote } from '../../model/errors.js';
import { isFile, linkedFile } from '../built-ins.js';
import type { Source } from '../source.js';
import { readLinked, readProjects } from './linked.js';
import { Classes, overlaid, type Properties, type PropertyNames, verdictOf } from './properties.js';
import {
  type Template,
  type TiledObject,
  type Tileset,
  type TilesetReference,
  templateSchema,
  tilesetSchema,
} from './schema.js';
import { type NumberedSheet, type Shapes, sheetOf, type Tile, type TileSheet, Tiles } from './tilesets.js';
import { templateToJson, tilesetToJson } from './tmx.js';

/** An object with all that it gets from its template, its tile and its class. */
export interface MapObject {
  readonly geometry: TiledObject;
  readonly tile: Tile | undefined;
  readonly className: string | undefined;
  readonly properties: Properties;
  readonly collides: boolean | undefined;
}

/** A phrase that names a file which is missing or damaged, and says which. */
export type Unread = string;

const SHAPE_KEYS = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;
const NO_SHAPE = Object.fromEntries(SHAPE_KEYS.map((key) => [key, undefined]));

/** What a map's tiles and objects are, from its tilesets, templates and project. Each file is read once. */
export class Assets {
  /** Their names, as the map gives them. */
  readonly missingTilesets = new Set<string>();
  private readonly sheets = new Map<string, Promise<TileSheet>>();
  private readonly templates = new Map<string, Promise<Template | Unread>>();
  private readonly templateTiles = new Map<string, Promise<Tiles>>();

  private constructor(
    private readonly source: Source,
    readonly classes: Classes,
    readonly names: PropertyNames,
    readonly unreadProject: Unread | undefined,
  ) {}

  static async open(source: Source, names: PropertyNames): Promise<Assets> {
    const reading = readProjects(source).then((projects) => new Classes(projects));
    const classes = await orUnread(reading, 'the project file');
    return classes instanceof Classes
      ? new Assets(source, classes, names, undefined)
      : new Assets(source, new Classes([]), names, classes);
  }

  /** `owner` is the file that refers to them. */
  async tilesOf(references: readonly TilesetReference[], owner = this.source.file): Promise<Tiles> {
    const sheets: NumberedSheet[] = [];
    for (const reference of references)
      sheets.push({ firstgid: reference.firstgid, sheet: await this.sheetOf(reference, owner) });
    return new Tiles(sheets);
  }

  /** `tiles` are the map's. A shape from the collision editor has none, and `owner` is then its tileset's file. */
  async objectOf(own: TiledObject, tiles?: Tiles, owner = this.source.file): Promise<MapObject | Unread> {
    const { classes } = this;
    const file = own.template === undefined ? owner : linkedFile(dirname(owner), own.template);
    const template = own.template === undefined ? undefined : await this.templateOf(file, own.template);
    if (typeof template === 'string') return template;
    const hasOwnShape = SHAPE_KEYS.some((key) => own[key]);
    const geometry: TiledObject = { ...template?.object, ...(hasOwnShape && NO_SHAPE), ...own };
    const numbering =
      tiles && template && !own.gid
        ? await valueFor(this.templateTiles, file, () => this.tilesOf([template.tileset ?? []].flat(), file))
        : tiles;
    const tile = geometry.gid ? numbering?.get(geometry.gid) : undefined;
    const className = geometry.type || geometry.class || tile?.className;
    const properties = overlaid(
      classes.of(className),
      ...(tile ? [tile.properties] : []),
      classes.flatten(template?.object.properties ?? []),
      classes.flatten(own.properties),
    );
    return { geometry, tile, className, properties, collides: verdictOf(properties, this.names) };
  }

  private async sheetOf(reference: TilesetReference, owner: string): Promise<TileSheet | undefined> {
    if (!reference.source) return this.describe(reference, owner);
    // Tiled's own automapping tiles live inside the editor.
    if (reference.source.startsWith(':/')) return undefined;
    const file = linkedFile(dirname(owner), reference.source);
    if (!isFile(file)) {
      this.missingTilesets.add(reference.source);
      const { described, plain } = await this.describe(reference, owner);
      const unread = [`tileset ${quote(reference.source)}, which is not there`];
      return { described, plain: { ...plain, unread } };
    }
    return valueFor(this.sheets, file, async () => {
      const source = await this.source.openLinked(file);
      return this.describe(await readLinked(source, tilesetSchema, 'tileset', tilesetToJson), file);
    });
  }

  private async describe(tileset: Tileset, file: string): Promise<TileSheet> {
    const shapesById = new Map<number, Shapes>();
    for (const { id, objectgroup } of tileset.tiles) {
      const shapes: TiledObject[] = [];
      const unread: Unread[] = [];
      for (const given of objectgroup?.objects ?? []) {
        const shape = await this.objectOf(given, undefined, file);
        if (typeof shape === 'string') unread.push(shape);
        else if (hasOutline(shape) && shape.collides !== false) shapes.push(shape.geometry);
      }
      shapesById.set(id, { shapes, unread });
    }
    return sheetOf(tileset, shapesById, this.classes, this.names);
  }

  private templateOf(file: string, reference: string): Promise<Template | Unread> {
    return valueFor(this.templates, file, async () => {
      const subject = `template ${quote(reference)}`;
      if (!isFile(file)) return `${subject}, which is not there`;
      const reading = this.source
        .openLinked(file)
        .then((source) => readLinked(source, templateSchema, 'template', templateToJson));
      return orUnread(reading, subject);
    });
  }
}

export function hasOutline({ geometry }: MapObject): boolean {
  return geometry.text === undefined && !geometry.point;
}

/** Whether the map needs such a file is known only later. */
async function orUnread<Content>(reading: Promise<Content>, subject: string): Promise<Content | Unread> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `${subject}, which is damaged (${error.message})`;
  }
}
