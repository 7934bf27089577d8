import { extname } from 'node:path';
import type { AnyMap } from '../maps/map.js';
import type { Warn } from '../util/errors.js';
import { resolveFile } from '../util/paths.js';
import { inFile, Source } from '../util/source.js';
import { changingScenarioMapReader, changingScenarioReader } from './changing-scenario.js';
import { csvRouteReader } from './csv-routes.js';
import { dimacsQueryReader, dimacsReader } from './dimacs.js';
import { jsonMapReader } from './json-map-reader.js';
import { jsonRouteReader } from './json-routes.js';
import type { Level } from './level.js';
import { matrixReader } from './matrix/read.js';
import { movingAiMapReader, movingAiScenarioReader } from './moving-ai.js';
import type { MapReader, Reader, ReadOptions, RouteFile, RouteReader } from './reader.js';
import {
  describeUnsupported,
  hasXmlRoot,
  isBmp,
  isObj,
  isPgm,
  isPng,
  isPolyanyaMesh,
  isRosMap,
} from './signatures.js';

/** The readers that are written inline load their parsers only when a file needs them. */
export const MAP_READERS: readonly MapReader[] = [
  jsonMapReader,
  movingAiMapReader,
  changingScenarioMapReader,
  {
    name: 'Polyanya mesh',
    extensions: ['.mesh'],
    recognises: isPolyanyaMesh,
    read: async (source) => (await import('./polyanya-mesh.js')).readPolyanyaMesh(source),
  },
  {
    name: 'Wavefront OBJ navigation mesh',
    extensions: ['.obj'],
    recognises: isObj,
    read: async (source, options) => (await import('./obj/read.js')).readObj(source, options),
  },
  dimacsReader,
  matrixReader,
  {
    name: 'Tiled TMX',
    extensions: ['.tmx'],
    recognises: hasXmlRoot('map'),
    read: async (source, options) => (await import('./tiled/read.js')).readTmx(source, options),
  },
  {
    name: 'OpenStreetMap XML',
    extensions: ['.osm'],
    recognises: hasXmlRoot('osm'),
    read: async (source) => (await import('./osm/xml.js')).readOsmXml(source),
  },
  {
    name: 'OpenStreetMap PBF',
    extensions: ['.pbf'],
    recognises: (head) => head.slice(0, 24).includes('OSMHeader'),
    read: async (source) => (await import('./osm/pbf.js')).readOsmPbf(source),
  },
  {
    name: 'PNG, PGM or BMP mask (--walkable light|dark)',
    extensions: ['.png', '.pgm', '.bmp'],
    recognises: (head) => isPng(head) || isPgm(head) || isBmp(head),
    read: async (source, options) => (await import('./images/mask.js')).readMask(source, options),
  },
  {
    name: 'ROS map description',
    extensions: ['.yaml', '.yml'],
    recognises: isRosMap,
    read: async (source) => (await import('./images/ros.js')).readRosMap(source),
  },
];
export const ROUTE_READERS: readonly RouteReader[] = [
  jsonRouteReader,
  changingScenarioReader,
  movingAiScenarioReader,
  dimacsQueryReader,
  csvRouteReader,
];

export async function readLevel(reference: string, options: ReadOptions = {}): Promise<Level> {
  const source = await open(resolveFile('maps', reference), options.assume);
  const unsupported = describeUnsupported(source.head);
  if (unsupported !== undefined) throw source.fault(`this looks like ${unsupported}`);
  // Text in arbitrary symbols can be recognised only by the `--legend` that explains them.
  const hasLegend = options.legend !== undefined;
  const reader =
    recognising(MAP_READERS, source) ??
    (hasLegend ? matrixReader : undefined) ??
    byExtension(
      MAP_READERS,
      source,
      'map',
      '. Text of other symbols needs --legend, and a map module (--map FILE.js) can convert anything else',
    );
  return inFile(source, reader.read(source, options));
}

export async function readMap(reference: string, options?: ReadOptions): Promise<AnyMap> {
  return (await readLevel(reference, options)).map;
}

export async function readRoutes(reference: string, assume?: Warn): Promise<RouteFile> {
  const source = await open(resolveFile('routes', reference), assume);
  const reader = recognising(ROUTE_READERS, source) ?? byExtension(ROUTE_READERS, source, 'route');
  return inFile(source, reader.read(source, { assume }));
}

async function open(file: string, assume?: Warn): Promise<Source> {
  const source = await Source.open(file, assume);
  if (source.head === '') throw source.fault('the file is empty');
  return source;
}

function recognising<Content>(
  readers: readonly Reader<Content>[],
  { head }: Source,
): Reader<Content> | undefined {
  return readers.find((reader) => reader.recognises(head));
}

function byExtension<Content>(
  readers: readonly Reader<Content>[],
  source: Source,
  kind: string,
  hint = '',
): Reader<Content> {
  const extension = extname(source.file.toLowerCase().replace(/\.gz$/, ''));
  const reader = readers.find(({ extensions }) => extensions.includes(extension));
  if (reader !== undefined) return reader;
  throw source.fault(
    `not a ${kind} file in a known format (${readers.map(({ name }) => name).join('; ')})${hint}`,
  );
}
