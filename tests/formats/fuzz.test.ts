import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { loadSuite } from '../../src/commands/suite/suite.js';
import { mapFromDefinition } from '../../src/formats/json-map.js';
import { readMap } from '../../src/formats/registry.js';
import { loadComparedRun } from '../../src/results/compare/load.js';
import { storeMap } from '../../src/results/stored-map.js';
import { InputError } from '../../src/util/errors.js';
import { Random } from '../../src/util/random.js';
import { SEEDED } from '../support/arbitrary-maps.js';
import { FORMAT_1, ROOT, sandbox } from '../support/cli.js';
import { osmPbf, osmXml, TOWN } from '../support/osm.js';
import {
  BLENDER_OBJ,
  csvLayer,
  INDEXED_MESH,
  intGrid,
  ldtk,
  MESH_V2,
  MESH_V3,
  PGM,
  png,
  ROS_YAML,
  TILES,
  tmx,
} from '../support/samples.js';

const shipped = (name) => readFileSync(join(ROOT, name));
const base64 = deflateSync(Buffer.alloc(24, 1)).toString('base64');
// Storing a map reads all of it, so a map that loads broken fails here.
const readRoutes = (file) => loadSuite({ map: 'petwars', routes: [file], diagonal: true }, () => {});
const graph = mapFromDefinition({
  type: 'graph',
  edges: [
    [1, 2, 1],
    [2, 3, 1],
  ],
});
const readQueries = (file) => loadSuite({ map: graph, routes: [file], diagonal: true }, () => {});
// Under --lenient, a mutation gets past each doubt to the code behind it.
const under = (flags) => async (file) => storeMap(await readMap(file, { ...flags, assume() {} }));
const asMap = under({ walkable: 0 });
const asMask = under({ walkable: 'light' });
const asRosMap = (file) => {
  writeFileSync(join(dirname(file), 'm.pgm'), PGM);
  return asMap(file);
};

const SHAPES = `<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>
<group offsetx="8">${csvLayer('a', '1,0,0,0,0,0')}<objectgroup name="walls"><object x="1" y="2" width="9" height="9" rotation="30"><ellipse/></object>
<object x="3" y="4"><polyline points="0,0 9,9"/></object><object><polygon points="0,0 9,0 0,9"/></object><object gid="1" x="8" y="8"/></objectgroup></group>`;
const SIZES = 'width="3" height="2" tilewidth="8" tileheight="8" hexsidelength="4" skewx="2"';

const SAMPLES = [
  [
    'grid.json',
    JSON.stringify({
      type: 'grid',
      rows: ['.~#', '>+.'],
      legend: { '~': 2, '+': { cost: 1, exits: ['N'] } },
      movement: { diagonal: 3 },
      guards: [[0, 0]],
    }),
    asMap,
  ],
  [
    'graph.json',
    JSON.stringify({ type: 'graph', directed: false, edges: [['a', 1, 2]], nodes: { a: [0, 0], 1: [1, 1] } }),
    asMap,
  ],
  ['mesh.json', JSON.stringify(INDEXED_MESH), asMap],
  ['v2.mesh', MESH_V2, asMap],
  ['v3.mesh', MESH_V3, asMap],
  ['m.obj', BLENDER_OBJ, asMap],
  ['matrix.json', '[[0,1],[1,0]]', asMap],
  ['m.csv', '0,1,0\n1,0,0\n', asMap],
  ['m.map', 'type octile\nheight 2\nwidth 3\nmap\n..@\nTS.\n', asMap],
  ['m.map.gz', gzipSync('..#\n...\n'), asMap],
  ['m.gr', 'c x\np sp 3 2\na 1 2 4\na 2 3 0\n', asMap],
  [
    'm.tmx',
    tmx(
      `<tileset firstgid="1">${TILES}</tileset><group>${csvLayer('a', '1,2,0,0,0,0')}</group><layer><data encoding="base64" compression="zlib">${base64}</data></layer>`,
    ),
    asMap,
  ],
  [
    'm.tmj',
    JSON.stringify({
      width: 2,
      height: 1,
      infinite: true,
      layers: [
        { type: 'tilelayer', name: 'walls', chunks: [{ x: -1, y: 0, width: 2, height: 1, data: [1, 0] }] },
      ],
      tilesets: [{ firstgid: 1, tileproperties: { 0: { cost: 2 } } }],
    }),
    asMap,
  ],
  ...['orthogonal', 'isometric', 'oblique', 'hexagonal', 'staggered'].map((orientation) => [
    `${orientation}.tmx`,
    tmx(SHAPES, SIZES).replace('orthogonal', orientation),
    asMap,
  ]),
  [
    'w.ldtk',
    JSON.stringify(ldtk(intGrid('Walls', [1, 0, 0, 0, 2, 0], { gridTiles: [{ px: [0, 16] }] }))),
    asMap,
  ],
  ['m.png', png(2, 1, [255, 255, 255, 255, 0, 0, 0, 0]), asMask],
  ['text.pgm', PGM, asMask],
  ['bytes.pgm', Buffer.from('P5 3 1 255\n\0\xff\x80', 'latin1'), asMask],
  ['map.yaml', ROS_YAML, asRosMap],
  ['labels.csv', ',a,b\n0,1,2.5\n1,0,3\n', under({ legend: ['0=wall', 'rest=own'] })],
  ['rogue.txt', ' -+-\n|.@\n', under({ legend: [' =wall', '@=1', '+=2', 'rest=wall'] })],
  ['m.osm', osmXml({ ...TOWN, remark: 'runtime remark: Timeout is 25.' }), asMap],
  ['m.pbf', osmPbf(TOWN), asMap],
  // Uncompressed, so that mutations reach the messages and do not just fail a checksum.
  ['raw.pbf', osmPbf(TOWN, { raw: true }), asMap],
  ['plain.pbf', osmPbf(TOWN, { raw: true, plain: true, onWays: true }), asMap],
  ['r.p2p', 'c x\np aux sp p2p 2\nq 1 3\nq 2 1\n', readQueries],
  ['r.json', shipped('routes/petwars.json'), readRoutes],
  ['quests.json', shipped('routes/petwars-quests.json'), readRoutes],
  ['changes.json', shipped('routes/petwars-changes.json'), readRoutes],
  ['r.scen', 'version 1\n0\tm.map\t14\t10\t1\t8\t3\t3\t16\n', readRoutes],
  ['r.csv', 'name,start_x,start_y,goal_x,goal_y\n"a",1,8,3,3\n', readRoutes],
  [
    'results.csv',
    readFileSync(join(FORMAT_1, 'results.csv'), 'utf8').split('\n', 3).join('\n'),
    loadComparedRun,
  ],
];

const TOKENS = [
  '0',
  '-1',
  '1e999',
  '4294967296',
  '0.5',
  'null',
  '""',
  '[]',
  '{}',
  '{"toString":1}',
  '__proto__',
  'constructor',
  '"',
  '<',
  '\n',
  ',',
  ';',
  '\0',
  '\ud83c',
  ' ',
];

function mutate(bytes, random) {
  const at = random.below(bytes.length + 1);
  const around = (middle, skipped) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(at + skipped)]);
  const replaceWord = () => {
    const text = bytes.toString('latin1');
    const word = random.pick([...text.matchAll(/"[^"]*"|\[[^[\]]*]|[\w.]+|$/g)]);
    return Buffer.from(
      text.slice(0, word.index) + random.pick(TOKENS) + text.slice(word.index + word[0].length),
      'latin1',
    );
  };
  return random.pick([
    () => around([random.below(256)], 1),
    () => around('', 1 + random.below(12)),
    () => around(random.pick(TOKENS), 0),
    () => around(bytes.subarray(random.below(bytes.length)).subarray(0, 20), 0),
    () => bytes.subarray(0, at),
    replaceWord,
    replaceWord,
  ])();
}

test.each(SAMPLES)(
  'every mutation of %s loads, or gets an error that names the file',
  async (name, sample, read) => {
    const { write, path } = sandbox({ [name]: sample });
    await read(path(name));
    const random = new Random(SEEDED.seed);
    for (let round = 0; round < 2 * SEEDED.numRuns; round++) {
      let bytes = Buffer.from(sample);
      for (let times = 1 + random.below(2); times > 0; times--) bytes = mutate(bytes, random);
      write(name, bytes);
      const error = await read(path(name)).then(
        () => null,
        (thrown) => thrown,
      );
      if (error && !(error instanceof InputError && error.message.startsWith(path(name))))
        expect.fail(`${error.stack}\non ${JSON.stringify(bytes.toString('latin1'))}`);
    }
  },
);
