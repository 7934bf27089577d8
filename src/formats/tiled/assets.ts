// This file loads the files that a Tiled map refers to: tilesets, templates and its project.
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { z } from 'zod';
import { getOrCreate } from '../../util/collections.js';
import { InputError, quote } from '../../util/errors.js';
import { listFolder } from '../../util/globs.js';
import { JsonDocument, looksLikeJson } from '../../util/json.js';
import { isFile, linkedFile } from '../../util/paths.js';
import { parse } from '../../util/schema.js';
import { inFile, type Source } from '../../util/source.js';
import { readXml, type XmlElement } from '../../util/xml.js';
import {
  CustomClasses,
  collidesByProperty,
  mergeProperties,
  type Properties,
  type PropertyNames,
} from './properties.js';
import {
  projectSchema,
  type Template,
  type TiledObject,
  type TiledProject,
  type Tileset,
  type TilesetReference,
  templateSchema,
  tilesetSchema,
} from './schema.js';
import {
  type CollisionShapes,
  type ResolvedTileset,
  resolveTileset,
  type Tile,
  TileLookup,
  type TilesetEntry,
} from './tilesets.js';
import { templateToJson, tilesetToJson } from './tmx.js';

/** A map object has everything that it inherits from its template, its tile and its class. */
export interface MapObject {
  readonly geometry: TiledObject;
  readonly tile: Tile | undefined;
  readonly className: string | undefined;
  readonly properties: Properties;
  readonly collides: boolean | undefined;
}

/** This phrase names a file and says whether the file is missing or damaged. */
export type UnreadableFile = string;

const SHAPE_KEYS = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;
const NO_SHAPE = Object.fromEntries(SHAPE_KEYS.map((key) => [key, undefined]));

/** Loads a map's tilesets, templates and project. Each file is read once. */
export class AssetLoader {
  /** Missing tilesets are named as the map names them. */
  readonly missingTilesets = new Set<string>();
  private readonly tilesets = new Map<string, Promise<ResolvedTileset>>();
  private readonly templates = new Map<string, Promise<Template | UnreadableFile>>();
  private readonly templateTiles = new Map<string, Promise<TileLookup>>();

  private constructor(
    private readonly source: Source,
    readonly classes: CustomClasses,
    readonly names: PropertyNames,
    readonly unreadableProject: UnreadableFile | undefined,
  ) {}

  static async open(source: Source, names: PropertyNames): Promise<AssetLoader> {
    const reading = readProjects(source).then((projects) => new CustomClasses(projects));
    const classes = await orUnreadable(reading, 'the project file');
    return classes instanceof CustomClasses
      ? new AssetLoader(source, classes, names, undefined)
      : new AssetLoader(source, new CustomClasses([]), names, classes);
  }

  /** `owner` is the file that refers to the tilesets. */
  async loadTiles(references: readonly TilesetReference[], owner = this.source.file): Promise<TileLookup> {
    const entries: TilesetEntry[] = [];
    for (const reference of references)
      entries.push({ firstgid: reference.firstgid, tileset: await this.loadTileset(reference, owner) });
    return new TileLookup(entries);
  }

  /**
   * `tiles` are the map's. A shape from the collision editor has no `tiles`, and its `owner` is its tileset's
   * file.
   */
  async resolveObject(
    own: TiledObject,
    tiles?: TileLookup,
    owner = this.source.file,
  ): Promise<MapObject | UnreadableFile> {
    const { classes } = this;
    const file = own.template === undefined ? owner : linkedFile(dirname(owner), own.template);
    const template = own.template === undefined ? undefined : await this.loadTemplate(file, own.template);
    if (typeof template === 'string') return template;
    const hasOwnShape = SHAPE_KEYS.some((key) => own[key]);
    const geometry: TiledObject = { ...template?.object, ...(hasOwnShape && NO_SHAPE), ...own };
    const lookup =
      tiles && template && !own.gid
        ? await getOrCreate(this.templateTiles, file, () =>
            this.loadTiles([template.tileset ?? []].flat(), file),
          )
        : tiles;
    const tile = geometry.gid ? lookup?.get(geometry.gid) : undefined;
    const className = geometry.type || geometry.class || tile?.className;
    const properties = mergeProperties(
      classes.of(className),
      ...(tile ? [tile.properties] : []),
      classes.flatten(template?.object.properties ?? []),
      classes.flatten(own.properties),
    );
    return { geometry, tile, className, properties, collides: collidesByProperty(properties, this.names) };
  }

  private async loadTileset(
    reference: TilesetReference,
    owner: string,
  ): Promise<ResolvedTileset | undefined> {
    if (!reference.source) return this.resolveWithShapes(reference, owner);
    // Tiled's own automapping tiles live inside the editor.
    if (reference.source.startsWith(':/')) return undefined;
    const file = linkedFile(dirname(owner), reference.source);
    if (!isFile(file)) {
      this.missingTilesets.add(reference.source);
      const { described, plain } = await this.resolveWithShapes(reference, owner);
      const unreadable = [`tileset ${quote(reference.source)}, which is not there`];
      return { described, plain: { ...plain, unreadable } };
    }
    return getOrCreate(this.tilesets, file, async () => {
      const source = await this.source.openLinked(file);
      return this.resolveWithShapes(await readLinked(source, tilesetSchema, 'tileset', tilesetToJson), file);
    });
  }

  private async resolveWithShapes(tileset: Tileset, file: string): Promise<ResolvedTileset> {
    const shapesById = new Map<number, CollisionShapes>();
    for (const { id, objectgroup } of tileset.tiles) {
      const shapes: TiledObject[] = [];
      const unreadable: UnreadableFile[] = [];
      for (const given of objectgroup?.objects ?? []) {
        const shape = await this.resolveObject(given, undefined, file);
        if (typeof shape === 'string') unreadable.push(shape);
        else if (hasOutline(shape) && shape.collides !== false) shapes.push(shape.geometry);
      }
      shapesById.set(id, { shapes, unreadable });
    }
    return resolveTileset(tileset, shapesById, this.classes, this.names);
  }

  private loadTemplate(file: string, reference: string): Promise<Template | UnreadableFile> {
    return getOrCreate(this.templates, file, async () => {
      const subject = `template ${quote(reference)}`;
      if (!isFile(file)) return `${subject}, which is not there`;
      const reading = this.source
        .openLinked(file)
        .then((source) => readLinked(source, templateSchema, 'template', templateToJson));
      return orUnreadable(reading, subject);
    });
  }
}

export function hasOutline({ geometry }: MapObject): boolean {
  return geometry.text === undefined && !geometry.point;
}

/** A damaged file is no error yet, because the map may turn out not to need the file. */
async function orUnreadable<Content>(
  reading: Promise<Content>,
  subject: string,
): Promise<Content | UnreadableFile> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `${subject}, which is damaged (${error.message})`;
  }
}

/** Reads a tileset or a template, which may be JSON or XML. */
async function readLinked<Schema extends z.ZodType>(
  source: Source,
  schema: Schema,
  rootName: string,
  toJson: (root: XmlElement) => object,
): Promise<z.output<Schema>> {
  if (looksLikeJson(source.head))
    return (await JsonDocument.read(source)).interpret((value) => parse(schema, value));
  return inFile(
    source,
    readXml(source, rootName).then((root) => parse(schema, toJson(root))),
  );
}

/**
 * Reads the projects beside the map. If there are none, the nearest folder above with any projects gives
 * those that list the map's folder.
 */
async function readProjects(map: Source): Promise<TiledProject[]> {
  const mapFolder = resolve(dirname(map.file));
  for (let folder = mapFolder; ; folder = dirname(folder)) {
    const projects: TiledProject[] = [];
    for (const { name } of listFolder(folder).filter(({ name }) => name.endsWith('.tiled-project'))) {
      const document = await JsonDocument.read(await map.openLinked(join(folder, name)));
      projects.push(document.interpret((value) => parse(projectSchema, value)));
    }
    const holdsMap = (listed: string): boolean => {
      const below = relative(resolve(folder, listed), mapFolder);
      return !below.startsWith('..') && !isAbsolute(below);
    };
    if (projects.length > 0 || folder === dirname(folder))
      return projects.filter(({ folders }) => folder === mapFolder || folders.some(holdsMap));
  }
}
