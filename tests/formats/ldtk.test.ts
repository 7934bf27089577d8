import { describe, expect, test } from 'vitest';
import { expectBadInput } from '../support/library.js';
import { intGrid, ldtk, levelOf } from '../support/samples.js';

const WALLS = intGrid('Walls', [1, 0, 0, 0, 2, 0]);
const ROCKS = intGrid('Rocks', [0, 0, 1, 0, 0, 0]);
const renamed = (layer, __identifier) => ({ ...layer, __identifier });
const moved = (layer, __pxTotalOffsetX, __pxTotalOffsetY = 0) => ({
  ...layer,
  __pxTotalOffsetX,
  __pxTotalOffsetY,
});

/** Each tile is `[x, y, id]`. */
const tiles = (name, ...placed) =>
  intGrid(name, [], {
    __type: 'Tiles',
    __tilesetDefUid: 9,
    gridTiles: placed.map(([x, y, t]) => ({ px: [16 * x, 16 * y], t })),
  });

const TILESET = {
  uid: 9,
  enumTags: ['Flower', 'Solid', 'Collides', 'Furniture'].map((enumValueId, id) => ({
    enumValueId,
    tileIds: [id],
  })),
  customData: [
    { tileId: 4, data: '{"blocked": true}' },
    { tileId: 5, data: 'blocked=false' },
    { tileId: 6, data: 'cost: 3' },
  ],
};

/** `names` has the names of each layer's values, from 1. */
const defsOf = (names = {}) => ({
  tilesets: [TILESET],
  layers: Object.entries(names).map(([identifier, own]) => ({
    identifier,
    intGridValuesGroups: [{ uid: 1, identifier: 'walls' }],
    intGridValues: own.map((name, index) => ({
      value: index + 1,
      identifier: name?.replace('walls/', ''),
      groupUid: name?.startsWith('walls/') ? 1 : 0,
    })),
  })),
});
const project = (names, ...layers) => ({ ...ldtk(...layers), defs: defsOf(names) });
const read = (content, flags) => levelOf({ 'w.ldtk': content }, flags);

describe('an LDtk level', () => {
  const fine = intGrid('Fine', [1, ...Array(23).fill(0)], { __cWid: 6, __cHei: 4, __gridSize: 8 });
  const worlds = [
    { identifier: 'A', ...ldtk(WALLS) },
    { identifier: 'B', ...ldtk(ROCKS) },
  ];

  test.each([
    [ldtk(ROCKS), {}, ['..#', '...']],
    [ldtk(ROCKS, WALLS), {}, ['#..', '.#.']],
    [ldtk(ROCKS, WALLS), { collisionLayer: 'Rocks' }, ['..#', '...']],
    [ldtk(WALLS), { legend: '2=1' }, ['#..', '...']],
    [ldtk(fine, ROCKS), { collisionLayer: ['Fine', 'Rocks'] }, ['#...##', '....##', '......', '......']],
    [{ worlds }, { level: 'B/One' }, ['..#', '...']],
    [ldtk(WALLS, ROCKS), { collisionLayer: ['Walls', 'Rocks'], legend: 'Walls/1=1' }, ['..#', '.#.']],
    [ldtk(WALLS, renamed(ROCKS, 'Solids')), { collisionLayer: 'Walls' }, ['#..', '.#.']],
    [ldtk(WALLS, renamed(WALLS, 'Solids')), {}, ['#..', '.#.']],
    [ldtk(WALLS, renamed(ROCKS, 'Background_walls')), {}, ['#..', '.#.']],
    [ldtk(WALLS, { ...tiles('Wall_tops', [1, 0, 0]), __type: 'AutoLayer' }), {}, ['#..', '.#.']],
    [project({}, WALLS, tiles('Props', [1, 0, 3])), {}, ['#..', '.#.']],
    [ldtk(tiles('Collisions', [1, 0, 0])), {}, ['.#.', '...']],
    [ldtk(tiles('Island', [1, 0, 0])), { empty: 'blocked' }, ['#.#', '###']],
    [ldtk(intGrid('Walls', [0, 0, 0, 0, 0, 0]), tiles('Props', [1, 0, 0])), {}, ['...', '...']],
    [project({ Walls: ['stone_chair', 'water'] }, WALLS), {}, ['#..', '.#.']],
    [project({ Walls: ['grass_wall', 'walls/dirt'] }, WALLS), {}, ['#..', '.#.']],
    [
      project({ Walls: ['walls/dirt', 'walls/stone'] }, WALLS),
      { legend: ['walls=1', 'Stone=wall'] },
      ['...', '.#.'],
    ],
    [project({ Walls: ['wall', 'ground'] }, WALLS), { legend: 'ground=wall' }, ['#..', '.#.']],
    [project({ Walls: ['wall', 'ground'] }, WALLS), { legend: 'rest=wall' }, ['#..', '.#.']],
    [project({ Walls: ['wall', 'wall', 'floor'] }, WALLS), {}, ['#..', '.#.']],
    [project({}, WALLS, tiles('Props', [0, 0, 1], [1, 0, 0], [2, 0, 2], [2, 1, 5])), {}, ['#.#', '.#.']],
    [
      project({}, WALLS, tiles('Props', [1, 0, 0], [2, 0, 1])),
      { collisionProperty: 'flower' },
      ['##.', '.#.'],
    ],
    [project({}, WALLS, tiles('Props', [2, 0, 1])), { collisionProperty: 'Furniture' }, ['#..', '.#.']],
  ])('has the walls that its layers and the flags give it (%#)', async (content, flags, rows) => {
    expect(await read(content, flags)).toMatchObject({ rows, warnings: [] });
  });

  test.each([-15, -8, -1, 8, 15])(
    'keeps every value in its cell under an offset of %i pixels',
    async (offset) => {
      expect((await read(ldtk(moved(WALLS, offset, offset)))).rows).toEqual(['#..', '.#.']);
    },
  );

  test('is moved by the whole cells of an offset, and lists what that puts outside', async () => {
    expect((await read(ldtk(moved(WALLS, 16)))).rows).toEqual(['.#.', '..#']);
    expect(await read(ldtk(moved(WALLS, -24)))).toMatchObject({
      rows: ['...', '#..'],
      ignored: ['1 cell of layer "Walls" that its offset puts outside the level'],
    });
  });

  test.each([
    [-12, 0],
    [0, -12],
    [-12, -12],
  ])(
    'opens no way round a wall across it where its layers have the offsets %i and %i',
    async (first, second) => {
      const layerInstances = [
        moved(intGrid('Walls', [0, 0, 0, 0, 0, 0]), first),
        moved(intGrid('Blocked', [0, 0, 0, 1, 1, 1]), second),
      ];
      const levels = [{ identifier: 'One', pxWid: 36, pxHei: 32, layerInstances }];
      expect((await read({ levels })).rows).toEqual(['...', '###']);
    },
  );

  test('lists its entities and the tags that it passes over', async () => {
    const entityInstances = ['Wall', 'Wall', 'Player'].map((__identifier) => ({ __identifier }));
    const entities = intGrid('Collisions', [], { __type: 'Entities', entityInstances });
    expect(await read(project({}, entities, ROCKS, tiles('Props', [0, 0, 0])))).toMatchObject({
      rows: ['..#', '...'],
      ignored: ['tiles tagged "Flower"', '3 instances of entities on layer "Collisions" (Wall, Player)'],
    });
  });

  test('gives a value a cost by its name', async () => {
    const { map } = await read(project({ Walls: [null, 'mud'] }, WALLS), { legend: 'mud=4' });
    expect([map.cost(0, 0), map.cost(1, 1)]).toEqual([Infinity, 4]);
  });

  test.each([
    [ldtk(intGrid('Walls', [1])), {}, /holds 1 values, but 3×2 needs 6/],
    [ldtk(intGrid('Walls', [], { __cWid: 1e6, __cHei: 1e6 })), {}, /over the limit/],
    [{ levels: [{ identifier: 'One', externalRelPath: 'w/One.ldtkl' }] }, {}, /its level "One" is not at/],
    [ldtk(tiles('Props', [0, 0, 0])), { lenient: true }, /nothing says.*The layers are: "Props"/],
    [ldtk(ROCKS, renamed(ROCKS, 'Zones')), { lenient: true }, /2 IntGrid layers.*--collision-layer Rocks/],
    [ldtk(WALLS), { collisionLayer: 'Wall' }, /no IntGrid or tile layer is called "Wall". They are: "Walls"/],
    [project({}, WALLS), { collisionProperty: 'Soild' }, /no tile is tagged "Soild". The tags are: "Flower"/],
    [project({ Walls: ['rock'] }, WALLS), { legend: 'mud=4' }, /no value is called "mud".*1 \(rock\), 2/],
    [project({}, WALLS, tiles('Props', [2, 0, 6])), {}, /"cost: 3" look like cost data/],
  ])('is refused where it or a flag is bad (%#)', (content, flags, message) =>
    expectBadInput(read(content, flags), message),
  );
});

describe('a doubtful LDtk level', () => {
  const TERRAIN = renamed(WALLS, 'Terrain');

  /** Reads the level under the flags that its refusal gives, which must be exactly the expected flags. */
  async function followHint(content, hint, given = {}) {
    await expectBadInput(read(content, given), new RegExp(`if so, give ${hint}(;|\\.|$)`));
    const valuesOf = (flag) =>
      [...hint.matchAll(new RegExp(`--${flag} (\\S+)`, 'g'))].map(([, value]) => value);
    const flags = Object.entries({
      collisionLayer: valuesOf('collision-layer'),
      collisionProperty: valuesOf('collision-property'),
      legend: valuesOf('legend'),
    });
    return read(content, {
      ...given,
      ...Object.fromEntries(flags.filter(([, values]) => values.length > 0)),
    });
  }

  test.each([
    ['--legend floor=1', project({ Terrain: ['wall', 'floor'] }, TERRAIN), ['#..', '...']],
    ['--legend ladder=1', project({ Walls: ['walls/dirt', 'ladder'] }, WALLS), ['#..', '...']],
    ['--legend noCollision=1', project({ Walls: ['rock', 'noCollision'] }, WALLS), ['#..', '...']],
    ['--legend Floor/1=1 --legend 0=wall', ldtk(renamed(ROCKS, 'Floor')), ['##.', '###']],
    ['--collision-property Solid', project({}, WALLS, tiles('Props', [1, 0, 0], [2, 0, 1])), ['#.#', '.#.']],
    [
      '--collision-property Solid --collision-property Furniture',
      project({}, tiles('Props', [0, 0, 0], [1, 0, 1], [2, 0, 3])),
      ['.##', '...'],
    ],
    ['--collision-property blocked', project({}, tiles('Props', [1, 0, 4], [2, 0, 5])), ['.#.', '...']],
    [
      '--collision-property Collides --collision-property Solid',
      project({}, tiles('Props', [1, 0, 1], [2, 0, 2])),
      ['.##', '...'],
    ],
    [
      '--collision-layer Walls --collision-layer Solids',
      ldtk(WALLS, renamed(ROCKS, 'Solids')),
      ['#.#', '.#.'],
    ],
    [
      '--collision-layer Walls --collision-layer Rocks',
      project({ Rocks: ['solid'] }, WALLS, ROCKS),
      ['#.#', '.#.'],
    ],
    [
      '--collision-layer Rocks --collision-layer Walls',
      ldtk(ROCKS, tiles('Walls', [0, 1, 0])),
      ['..#', '#..'],
    ],
    [
      '--collision-layer Walls --collision-layer Rocks',
      ldtk(intGrid('Walls', [0, 0, 0, 0, 0, 0]), ROCKS),
      ['..#', '...'],
    ],
    [
      '--collision-layer Terrain --collision-property Solid --legend grass=1',
      project({ Terrain: ['wall', 'grass'] }, ROCKS, TERRAIN, tiles('Props', [1, 1, 1])),
      ['#..', '.#.'],
    ],
  ])('is settled by the hint %s', async (hint, content, rows) => {
    expect(await followHint(content, hint)).toMatchObject({ rows, warnings: [] });
  });

  test('takes costs from a layer that is named for them, or whose value the legend names', async () => {
    const costs = ldtk(WALLS, intGrid('Cost', [0, 0, 2, 0, 0, 0]));
    const { map } = await followHint(
      costs,
      '--collision-layer Walls --collision-layer Cost --legend Cost/2=2',
    );
    expect([map.cost(2, 0), map.cost(1, 1)]).toEqual([2, Infinity]);
    const named = project({ Rocks: ['scree'] }, WALLS, ROCKS);
    const level = await followHint(named, '--collision-layer Walls --collision-layer Rocks', {
      legend: 'scree=3',
    });
    expect(level.map.cost(2, 0)).toBe(3);
  });

  test('loads without the flags under --lenient, and says so', async () => {
    const content = project({ Terrain: ['wall', 'floor'] }, TERRAIN, tiles('Props', [2, 0, 1]));
    expect(await read(content, { lenient: true })).toMatchObject({
      rows: ['#..', '.#.'],
      assumed: [expect.stringMatching(/\(floor\).*"Solid".*such values block, and such tags are ignored$/)],
    });
  });
});

describe("an LDtk level's own file", () => {
  const level = { 'game/One.ldtkl': JSON.stringify(ldtk(WALLS, tiles('Props', [2, 0, 2])).levels[0]) };

  test.each(['game.ldtk', 'game.json'])('has the names and tags of %s beside its folder', async (name) => {
    const files = { ...level, [name]: { defs: defsOf({ Walls: ['rock', 'water'] }) } };
    const { map } = await levelOf(files, { legend: 'water=5' });
    expect([map.cost(0, 0), map.cost(1, 1), map.cost(2, 0)]).toEqual([Infinity, 5, Infinity]);
  });

  test('loads without its project, but then has no names', async () => {
    expect(await levelOf(level, { legend: ['2=1', '3=1'] })).toMatchObject({
      rows: ['#..', '...'],
      ignored: [expect.stringMatching(/project is not beside its folder/)],
    });
    await expectBadInput(
      levelOf(level, { legend: 'water=5' }),
      /"water", as the level's project is not beside/,
    );
  });
});
