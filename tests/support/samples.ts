import { PNG } from 'pngjs';
import { loadOneMap } from '../../src/commands/suite/maps.js';
import { mapToDefinition } from '../../src/formats/json-map.js';
import { readMap } from '../../src/formats/registry.js';
import { sandbox } from './cli.js';

/** Loads the first of these files as a map. */
export function load(files, options = {}) {
  return readMap(sandbox(files).path(Object.keys(files)[0]), options);
}

export const rowsOf = async (files, options) => mapToDefinition(await load(files, options)).rows;

/** Loads the first of these files as a command does, with what is said of it. */
export async function levelOf(files, options = {}) {
  const warnings = [];
  const map = sandbox(files).path(Object.keys(files)[0]);
  const level = await loadOneMap({ map, diagonal: true, ...options }, (line) => warnings.push(line));
  const ignored = (level.ignored ?? []).map(({ what }) => what);
  return { ...level, rows: mapToDefinition(level.map).rows, ignored, warnings };
}

export const tmx = (body, attributes = 'width="3" height="2"') =>
  `<?xml version="1.0"?>\n<!-- A level -->\n<map orientation="orthogonal" ${attributes}>${body}</map>`;
export const csvLayer = (name, tiles) =>
  `<layer name="${name}" visible="0"><data encoding="csv">\n${tiles}\n</data></layer>`;
export const TILES = `<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="1"><properties><property name="cost" type="float" value="2.5"/></properties></tile>`;

export function png(width, height, pixels) {
  return PNG.sync.write({ width, height, data: Buffer.from(pixels.flat()) });
}

export const intGrid = (name, values, more = {}) => ({
  __identifier: name,
  __type: 'IntGrid',
  __cWid: 3,
  __cHei: 2,
  __gridSize: 16,
  intGridCsv: values,
  ...more,
});
export const ldtk = (...layerInstances) => ({ levels: [{ identifier: 'One', layerInstances }] });

export const ROS_YAML =
  'image: m.pgm\nresolution: 0.05\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n';
export const PGM = 'P2\n# A comment\n3 2\n255\n254 205 0\n100 255 254\n';
