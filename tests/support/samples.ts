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

/** The next four samples are the same mesh: a square, and a triangle on its right. */
export const INDEXED_MESH = {
  type: 'mesh',
  vertices: [
    [0, -1.5],
    [4, -1.5],
    [4, 3],
    [0, 3],
    [8, 0],
  ],
  polygons: [
    [0, 1, 2, 3],
    [1, 4, 2],
  ],
  adjacent: [
    [-1, 1, -1, -1],
    [-1, -1, 0],
  ],
};
export const MESH_V2 = `mesh
2
5 2
0 -1.5 2 0 -1
4 -1.5 3 1 0 -1
4 3 3 0 1 -1
0 3 2 0 -1
8 0 2 1 -1
4 0 1 2 3 -1 -1 1 -1
3 1 4 2 0 -1 -1
`;
export const MESH_V3 = `mesh
3
5 3 // The first face is an obstacle.
0 -1.5
4 -1.5
4 3
0 3
8 0
0 3 4 3 5 0 -2 -3
1 4 1 2 3 4 0 0 3 -1
1 3 2 5 3 2 0 -1
`;
export const BLENDER_OBJ = `# Blender 4.2.0
mtllib level.mtl
o Navmesh
v 0.000000 0.250000 -1.500000 0.5 0.5 0.5
v 4.000000 0.250000 -1.500000 0.5 0.5 0.5
v 4.000000 0.250000 3.000000 0.5 0.5 0.5
v 0.000000 0.250000 3.000000 0.5 0.5 0.5
vn -0.0000 1.0000 -0.0000
vt 0.000000 0.000000
s off
usemtl Floor
f 1/1/1 4/1/1 \\
  3/1/1 2/1/1
g Ramp
v 8.000000 1.000000 0.000000
f -4//1 -3//1 -1//1 # The ramp.
l 1 3
`;
