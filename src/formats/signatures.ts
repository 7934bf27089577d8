// This file tells a file's format from its content, for formats whose readers load on demand and for those that have no reader.

import { isRecord } from '../util/values.js';
import { SCENARIO_LINE } from './moving-ai.js';

export const isPng = (head: string): boolean => /^.PNG\r\n/s.test(head);
/** The zeros are the high bytes of a number in the header, and no text has them. */
export const isBmp = (head: string): boolean => /^BM.{1,16}\0\0/s.test(head);
export const isPgm = (head: string): boolean => /^\s*P[25]\s+[#\d]/.test(head);
export const isPolyanyaMesh = (head: string): boolean => /^\s*mesh\s+\d+\s+\d+\s+\d/i.test(head);
/** A file needs three vertices for a face, and begins with a comment or a statement. */
export const isObj = (head: string): boolean =>
  /^\s*(#|(v[tn]?|o|g|s|mtllib|usemtl)\s)/.test(head) &&
  (head.match(/^[ \t]*v([ \t]+[-+.\d]\S*){3}/gm)?.length ?? 0) >= 3;
export const isRosMap = (head: string): boolean =>
  /^\s*["']?image["']?\s*:/m.test(head) && /^\s*["']?(resolution|free_thresh)["']?\s*:/m.test(head);

export const hasXmlRoot =
  (name: string) =>
  (head: string): boolean =>
    new RegExp(`^\\s*<${name}[\\s>]`).test(head.replace(/<!--.*?-->|<[?!][^>]*>/gs, ''));

// People give the files below as maps, but no reader takes them. The error says what each seems to be.

const CONVERT = 'a map module (--map FILE.js) can convert it';
const SCENARIO = 'a Moving AI scenario, which goes to --routes';
const EXPORT_OBJ = 'export its navigation mesh as Wavefront OBJ';
const NEEDS_MAP = 'give the map (.tmx or .tmj) that uses it';

/** These files are known by their first characters. Bytes outside ASCII may decode to fewer characters. */
const UNSUPPORTED_FILES: readonly [head: RegExp, what: string][] = [
  [
    /^\P{ASCII}{2}.{1,4}(JFIF|Exif)|^GIF8[79]a|^RIFF.{1,4}WEBP|^P[1346]\s+[#\d]/su,
    'an image that is no PNG, PGM or BMP; save it as one of those',
  ],
  [/^PK.{2}.*\[Content_Types\]\.xml/s, 'an office document; save the sheet as CSV'],
  [/^PK\p{Cc}{2}/u, 'a zip archive; unpack it'],
  [
    /^BZh[1-9]1AY&SY/,
    'a bzip2 archive; unpack it with bunzip2, or in place of an .osm.bz2 take the .osm.pbf',
  ],
  [/^glTF\p{Cc}|^Kaydara FBX|^; FBX \d|^BLENDER[-_\d]/u, `a 3D model; ${EXPORT_OBJ}`],
  [/^.NUMPY/s, 'a NumPy array; save it as text, with numpy.savetxt'],
  [/^(<\?.*?\?>)?\s*<tileset[\s>]/s, `a Tiled tileset; ${NEEDS_MAP}`],
  [/^(<\?.*?\?>)?\s*<template[\s>]/s, `a Tiled template; ${NEEDS_MAP}`],
  [/^return \{.*luaversion/s, "Tiled's Lua export; give the .tmx or .tmj itself"],
  [/^\[gd_(scene|resource)\s/, `a Godot scene; ${CONVERT}`],
  [/^%YAML.*unity3d\.com/s, `a Unity scene; ${CONVERT}`],
  [/^\s*version\s+\d[\d.]*\s+\d+\s/, SCENARIO],
  [SCENARIO_LINE, SCENARIO],
  [/^\s*p\s+aux\s+sp\s+co\s/m, "a DIMACS graph's coordinates; give the .gr beside it"],
  [/^\s*p\s+aux\s+sp\s+p2p\s/m, 'DIMACS queries, which go to --routes'],
  [/^(?=.*start)(?=.*goal)[^{[\n]*[,;\t]/i, 'a table of routes, which goes to --routes'],
];

export function describeUnsupported(head: string): string | undefined {
  return UNSUPPORTED_FILES.find(([pattern]) => pattern.test(head))?.[1];
}

/** These JSON files are known by their keys. */
const UNSUPPORTED_JSON: readonly [matches: (value: Record<string, unknown>) => boolean, what: string][] = [
  [
    ({ type, tilecount, layers }) => type === 'tileset' || (tilecount !== undefined && !layers),
    `a Tiled tileset; ${NEEDS_MAP}`,
  ],
  [({ type }) => type === 'template', `a Tiled template; ${NEEDS_MAP}`],
  [({ type }) => type === 'world', 'a Tiled world; give one of its maps'],
  [(value) => 'propertyTypes' in value, 'a Tiled project; give one of its maps'],
  [(value) => 'ogmoVersion' in value, `a level from Ogmo Editor; ${CONVERT}`],
  [(value) => 'tileSize' in value && 'mapWidth' in value, `a level from Sprite Fusion; ${CONVERT}`],
  [(value) => 'tilesetId' in value && 'data' in value, `a map from RPG Maker; ${CONVERT}`],
  [
    ({ type, elements }) => type === undefined && Array.isArray(elements),
    'Overpass JSON; ask for OpenStreetMap XML, with [out:xml] in place of [out:json]',
  ],
  [(value) => 'asset' in value && 'meshes' in value, `a glTF model; ${EXPORT_OBJ}`],
  [({ type }) => type === 'FeatureCollection', `GeoJSON; ${CONVERT}`],
  [
    (value) => 'formatVersion' in value && 'rows' in value,
    'the results of a run, which go to compare, export or report',
  ],
];

export function describeUnsupportedJson(value: unknown): string | undefined {
  return isRecord(value) ? UNSUPPORTED_JSON.find(([matches]) => matches(value))?.[1] : undefined;
}
