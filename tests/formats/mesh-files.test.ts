import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadSuite } from '../../src/commands/suite/suite.js';
import { mapToDefinition } from '../../src/formats/json-map.js';
import { readMap } from '../../src/formats/registry.js';
import { sandbox } from '../support/cli.js';
import { brokenRule, measure, ringsOf } from '../support/mesh-rules.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { BLENDER_OBJ, INDEXED_MESH, levelOf, load, MESH_V2, MESH_V3 } from '../support/samples.js';

describe('a .mesh file', () => {
  test.each([MESH_V2, MESH_V3, MESH_V2.replaceAll('\n', ' ')])('gives its polygons (%#)', async (text) =>
    expect(mapToDefinition(await load({ 'm.mesh': text }))).toEqual({ ...INDEXED_MESH, name: 'm' }),
  );

  test('has a wall between two traversable faces whose neighbours are negative', async () => {
    const text = MESH_V3.replace('0 0 3 -1', '0 0 -3 -1').replace('3 2 0 -1', '3 -2 0 -1');
    expect((await load({ 'm.mesh': text })).adjacent.flat()).toEqual(Array(7).fill(-1));
  });

  test.each([
    [MESH_V2.replace('\n2\n', '\n1\n'), 'm.mesh:2: this is version 1 of the .mesh format'],
    ['MeshVersionFormatted 2\n', 'm.mesh:1: a .mesh file of Polyanya'],
    [MESH_V2.replace('5 2', '5000000000 2'), 'm.mesh: a mesh of 5000000000 vertices is over the limit'],
    [MESH_V2.replace('5 2', '5 3'), 'the file ends where polygon 2 needs a count of vertices'],
    [`${MESH_V2}3 0 1 2 -1 -1 -1`, 'm.mesh:11: found "3" after the 5 vertices and 2 polygons'],
    [MESH_V2.replace('8 0', 'nan 0'), 'm.mesh:8: vertex 4 needs a coordinate'],
    [MESH_V3.replace('3 2 5 3', '3 2 6 3'), 'm.mesh:11: face 3 needs a vertex from 1 to 5, found "6"'],
    [MESH_V3.replace('3 2 0 -1', '3 -2 0 -1'), /m\.mesh:10: face 2 has face 3 across .* does not point back/],
    [MESH_V3.replaceAll('\n1 ', '\n0 '), 'm.mesh: no face is traversable'],
  ])('is refused with its line (%#)', (text, message) =>
    expect(load({ 'm.mesh': text })).rejects.toThrow(message),
  );

  test.skipIf(!hasPublicFiles)('keeps the rules, if it is a published one', async () => {
    const files = readdirSync(publicFile('data/mesh'), { recursive: true }).filter((file) =>
      file.endsWith('.mesh'),
    );
    const counts = {};
    for (const file of files) {
      const mesh = await readMap(publicFile('data/mesh', file));
      counts[mesh.name] = mesh.nodeCount;
      if (mesh.nodeCount < 200) expect(brokenRule(mesh), file).toBeUndefined();
    }
    expect(counts).toMatchObject({ arena: 120, 'arena-merged': 55, hard: 38, scene_mp_2p_01: 3860 });
  });
});

describe('routes on a mesh', () => {
  const MAPS = {
    'm.mesh': MESH_V2,
    'grid.json': { ...INDEXED_MESH, grid: { width: 8, height: 3 } },
    'm.map': 'type octile\nheight 3\nwidth 8\nmap\n........\n........\n........\n',
  };

  async function partOf(name, text, map) {
    const { path } = sandbox({ ...MAPS, [name]: text });
    const [part] = await loadSuite({ map: map && path(map), routes: [path(name)], diagonal: true }, () => {});
    return part;
  }
  const scenario = (lines, map) => partOf('r.scen', `version 1\n${lines.join('\n')}\n`, map);

  test("a scenario's costs count as far as their digits go, and -1 states none", async () => {
    const { routes } = await scenario(
      ['4', '4.25', '425e-2', '-1'].map((cost) => `0 meshes/m.mesh 1 1 0.5 -1.25 4 0 ${cost}`),
    );
    expect(routes[0].problem).toMatchObject({ start: [0.5, -1.25], goal: [4, 0] });
    expect(routes.map(({ publishedCost, costRounding }) => [publishedCost, costRounding])).toEqual([
      [4, 0.5],
      [4.25, 0.005],
      [4.25, 0.005],
      [undefined, undefined],
    ]);
  });

  test("a grid's scenario keeps its costs on the grid alone, and its bad lines are skipped on the grid's mesh", async () => {
    const lines = ['0 m.map 8 3 0 0 2 1 2.41', '0 m.map 8 3 0 0 7 2 7.83'];
    expect((await scenario(lines)).routes.map(({ publishedCost }) => publishedCost)).toEqual([2.41, 7.83]);
    expect(await scenario(lines, 'grid.json')).toMatchObject({
      routes: [{ publishedCost: undefined }],
      skipped: 1,
    });
    expect((await scenario([lines[0]], 'm.mesh')).routes[0].publishedCost).toBeUndefined();
  });

  test.each([
    ['0 m.mesh 8 3 0 0 7 2.5 1', undefined, /r\.scen:2: .*goal \[7,2\.5\] is off mesh "m"/],
    ['0 m.map 9 3 0 0 1 1 1', 'grid.json', 'r.scen:2: this route is for a map of 9×3, but "grid" is 8×3'],
    ['0 m.map 8 3 0 0.5 1 1 1', undefined, 'r.scen:2: the start y must be a whole number on a grid'],
  ])('the line %j is refused', (line, map, message) =>
    expect(scenario([line], map)).rejects.toThrow(message),
  );

  test.each([
    ['r.json', '[{ "start": [0.5, -1.25], "goal": { "x": "4", "y": -1e-7 } }]'],
    ['r.csv', 'start_x;start_y;goal_x;goal_y\n0,5;-1,25;4;-1E-07\n'],
    ['r.csv', 'start,goal\n"[0.5, -1.25]","[4,-1e-7]"\n'],
    ['r', '0\tm.mesh\t8\t3\t0.5\t-1.25\t4\t-1e-7\t3.7\n'],
  ])('%s takes fractional and negative points (%#)', async (name, text) =>
    expect((await partOf(name, text, 'm.mesh')).routes[0].problem).toMatchObject({
      start: [0.5, -1.25],
      goal: [4, -1e-7],
    }),
  );
});

describe('an OBJ file', () => {
  /** Writes faces that are given as `x,y,z x,y,z x,y,z`, each with vertices of its own. */
  const obj = (...faces) =>
    faces
      .map((face) => face.split(' '))
      .flatMap((corners) => [
        ...corners.map((corner) => `v ${corner.replaceAll(',', ' ')}`),
        `f ${corners.map((_, at) => at - corners.length).join(' ')}`,
      ])
      .join('\n');
  const floor = (x, y, z = 0, depth = 10) =>
    `${x},${y},${z} ${x},${y},${z + depth} ${x + 10},${y},${z + depth} ${x + 10},${y},${z}`;
  const riser = (x, y) => `${x},0,0 ${x},0,10 ${x},${y},10 ${x},${y},0`;
  const wallsOf = async (faces, options) =>
    measure((await levelOf({ 'm.obj': obj(...faces) }, options)).map).walls;

  test('joins a narrow ramp to the middle of a wide one', async () => {
    const ramps = ['0,0,0 0,5,20 10,5,20 10,0,0', '10,2,8 10,3,12 20,3,12 20,2,8'];
    expect(await wallsOf(ramps)).toBe(60 + 20);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'joins faces along a slanted edge that has six digits (%d)',
    async (angle) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const turned = (face) =>
        face.replace(/(\d+),0,(\d+)/g, (_, x, z) =>
          [100 + x * cos - z * sin, 0, 100 + x * sin + z * cos].map((value) => value.toPrecision(6)).join(),
        );
      expect(await wallsOf([floor(0, 0), floor(10, 0, 3, 4)].map(turned))).toBeCloseTo(60, 1);
    },
  );

  test.each([
    ['y', BLENDER_OBJ, 'y is up, so a place is [x, z]'],
    ['z', BLENDER_OBJ.replace(/^v (\S+) (\S+) (\S+)/gm, 'v $1 $3 $2'), 'z is up, so a place is [x, y]'],
    ['y, in decimal commas,', BLENDER_OBJ.replace(/(?<=\d)\./g, ','), 'y is up, so a place is [x, z]'],
    [
      'y, after a comment that ends in a backslash,',
      `# C:\\\n${BLENDER_OBJ}`,
      'y is up, so a place is [x, z]',
    ],
  ])('with %s up is laid flat', async (_, text, rule) => {
    const { map, rules, ignored } = await levelOf({ 'm.obj': text });
    expect([ringsOf(map), map.vertices.length, rules, ignored]).toEqual([
      ringsOf(INDEXED_MESH),
      5,
      [rule],
      ['1 loose edge'],
    ]);
  });

  test.each([
    ['a small difference in height', [floor(0, 0), floor(10, 0.3)], {}, 60],
    ['a riser', [floor(0, 0), riser(10, 0.3), floor(10, 0.3)], {}, 60],
    [
      'tiles that meet in a T',
      [floor(0, 0), floor(10.000002, 0.1, 2, 3), floor(9.999998, 0.2, 5, 8)],
      {},
      66,
    ],
    ['an upright sliver', [floor(0, 0), '10,0,0 10,0.6,1 10,0,10', floor(10, 0)], {}, 60],
    ['a ledge', [floor(0, 0), floor(10, 2)], {}, 80],
    ['a ledge with a T', [floor(0, 0), floor(9.999998, 2, 2, 3)], {}, 66],
    ['a ramp beside a floor', [floor(0, 0), '10,0,0 10,3,10 20,3,10 20,0,0'], {}, 80],
    ['a step under --max-step', [floor(0, 0), floor(10, 2)], { maxStep: 2 }, 60],
    ['a ledge over --max-step', [floor(0, 0), floor(10, 0.3)], { maxStep: 0.2 }, 80],
    ['a doubtful ledge under --lenient', [floor(0, 0), floor(10, 0.7)], { lenient: true }, 80],
    ['a steep ramp under --up-axis', ['0,0,0 0,10,10 10,10,10 10,0,0'], { upAxis: 'z' }, 40],
  ])('with %s has the right walls', async (_, faces, options, walls) =>
    expect(await wallsOf(faces, options)).toBeCloseTo(walls, 3),
  );

  test('says how many ledges it has', async () =>
    expect((await levelOf({ 'm.obj': obj(floor(0, 0), floor(10, 2)) })).rules).toContain(
      'a wall at 1 ledge over 0.5 high',
    ));

  test.each([
    [
      obj(floor(0, 0), floor(5, 3, 5)),
      /m\.obj:10: laid flat with y up, face 2 \(line 10\) overlaps face 1 \(line 5\); export/,
    ],
    [obj(floor(0, 0), floor(0, 3)), 'face 2 (line 10) overlaps face 1 (line 5)'],
    [obj(floor(0, 0), riser(5, 0.8)), 'm.obj:10: face 2 is upright and 0.8 high'],
    [obj(floor(0, 0), '5,0,0 5,3,5 5,0,10'), 'm.obj:9: face 2 is upright and 3 high'],
    [obj(floor(0, 0), floor(10, 0.7)), /m\.obj:10: .* heights 0\.7 apart.*--max-step/],
    [obj(floor(0, 0, 0, 5000), floor(10, 20, 0, 5000)), /heights 20 apart.*--max-step/],
    [obj('0,0,0 0,10,10 10,10,10 10,0,0'), /which way is up.*--up-axis/],
    [`${obj(floor(0, 0))}\nf 1 2 9`, 'm.obj:6: face 2 has vertex 9, but the file has 4'],
    [`${obj(floor(0, 0))}\nf 0 1 2`, 'm.obj:6: face 2 needs the numbers of vertices, which count from 1'],
    [`${obj(floor(0, 0))}\nf 1 2 -5`, 'm.obj:6: face 2 has vertex -5, but only 4 come before it'],
    [`${obj(floor(0, 0))}\nf 1 2 3 \\`, 'm.obj:6: the file ends in the middle'],
    [`${obj(floor(0, 0))}\ncurv 0 1 1 2`, 'm.obj:6: curves and free-form surfaces'],
    [`${obj(floor(0, 0))}\nF 1 2 3`, 'm.obj:6: expected a statement of OBJ'],
    [`${obj(floor(0, 0))}\nv 0 0 nan`, 'm.obj:6: a vertex needs numbers'],
    ['v 0 0 0\n'.repeat(3), 'm.obj: the file has no faces'],
    ['glTF\x02\0\0\0', 'export its navigation mesh as Wavefront OBJ'],
  ])('is refused with its line (%#)', (text, message) =>
    expect(load({ 'm.obj': text })).rejects.toThrow(message),
  );

  test('is not taken to be any text with a line of "v" and three numbers', async () => {
    await expect(load({ m: 'c x\np aux sp co 1\nv 1 2 3\n' })).rejects.toThrow(
      "a DIMACS graph's coordinates",
    );
    const legend = ['v=1', '0=1', '1=wall'];
    expect((await levelOf({ 'm.txt': 'v 0 0 1\n0 v 0 0\n' }, { legend })).rows).toEqual(['...#', '....']);
  });
});
