import { describe, expect, test } from 'vitest';
import { listWalls } from '../../src/maps/walls.js';
import { expectBadInput } from '../support/library.js';
import { levelOf } from '../support/samples.js';
import { layer, properties, property, tileset, tilesWith, tmx, walls } from './tiled-samples.js';

const open = (body, flags) => levelOf({ 'm.tmx': tmx(body) }, flags);
/** Returns the costs of the first row, with # for a blocked cell. */
const topRow = ({ map }) =>
  [0, 1, 2, 3]
    .map((x) => map.cost(x, 0))
    .join('')
    .replaceAll('Infinity', '#');
const box = (x, attributes, inner = '') =>
  `<object x="${10 * x}" width="10" height="10" ${attributes}>${inner}</object>`;
const things = (objects, name = 'things') => `<objectgroup name="${name}">${objects}</objectgroup>`;
const GONE = '<tileset firstgid="1" source="gone.tsx"/>';
const COLLIDES = { collides: true };

/** Returns each set of flags that a refusal gives. */
function hintsIn(message) {
  return [...message.matchAll(/give ((?:--[\w-]+ [\w/]+(?:\.\w+)* ?)+)/g)].map(([, words]) => {
    const flags = {};
    for (const [, flag, value] of words.matchAll(/--([\w-]+) (\S+)/g)) {
      const key = flag.replace(/-(.)/, (_, letter) => letter.toUpperCase());
      flags[key] = key in flags ? [flags[key], value].flat() : value;
    }
    return flags;
  });
}

test.each([
  ['a second layer', layer('walls', '1') + layer('Obstacles', '01'), ['##11', '#111']],
  ['a second property', tilesWith(COLLIDES, { solid: true }) + layer('a', '12'), ['##11', '#111']],
  ['a member', tilesWith(COLLIDES, { body: { solid: true } }) + layer('a', '12'), ['##11', '#111']],
  [
    'a property beside a collision layer',
    tilesWith(COLLIDES) + layer('a', '01') + layer('walls', '9'),
    ['##11', '1#11', '#111'],
  ],
  ["an object's property", layer('walls', '9') + things(box(1, '', property('solid'))), ['##11', '#111']],
  [
    'shapes beside a collision layer',
    tileset(`<tile id="0"><objectgroup>${box(0, '')}</objectgroup></tile>`) +
      layer('a', '01') +
      layer('walls', '9'),
    ['##11', '#111'],
  ],
  [
    'a layer, a property and a cost at once',
    tilesWith(COLLIDES, { solid: true }, { moveCost: 3 }) + layer('a', '1203') + layer('Obstacles', '009'),
    ['###3', '#111'],
  ],
  [
    'two properties, and nothing else',
    tilesWith({ solid: true }, { isWall: true }) + layer('a', '12'),
    ['##11'],
  ],
  ['a marker', tilesWith(COLLIDES, { solid: '' }) + layer('a', '12'), ['##11', '#111']],
  ['collides with no value', tilesWith(COLLIDES, { collides: '' }) + layer('a', '12'), ['##11']],
  ['a marker of any name', tilesWith({ c: '' }) + layer('ground', '1999 9999 9999'), ['#111']],
  [
    'a member that is a cost',
    tilesWith(COLLIDES, { terrain: { cost: 4 } }) + layer('a', '12'),
    ['#411', '#111'],
  ],
  ['a side that no flag reads', tilesWith(COLLIDES, { collide_up: true }) + layer('a', '12'), ['#111']],
  ['a list of sides', tilesWith(COLLIDES, { enter_from: 'up' }) + layer('a', '12'), ['#111']],
  ['walls of which a property marks a part', tilesWith(COLLIDES) + layer('Walls', '19'), ['#111', '##11']],
  [
    'walls of which a layer covers most',
    `<group name="walls">${layer('a', '99')}${layer('b', '009')}</group>${layer('collision', '99')}`,
    ['##11', '###1'],
  ],
  [
    'such walls, with the property elsewhere too',
    tilesWith(COLLIDES) + layer('Walls', '19') + layer('a', '001'),
    ['#1#1', '###1'],
  ],
  ['an empty collision layer', layer('World', '99') + walls(''), ['1111', '##11', '11##']],
  ['a missing tileset', GONE + layer('walls', '1'), ['#111']],
  ['a missing tileset, and no collision layer', GONE + layer('World', '11'), ['##11']],
  ['a missing template', layer('walls', '9') + things('<object template="gone.tx"/>'), ['#111']],
  [
    'a damaged layer',
    `${layer('walls', '9')}<layer name="a"><data encoding="csv">1</data></layer>`,
    ['#111'],
  ],
])('%s is refused, and each hint gives its map', async (_, body, rows) => {
  const { message } = await open(body).catch((error) => error);
  const levels = await Promise.all(hintsIn(message).map((flags) => open(body, flags)));
  expect(levels.map(topRow)).toEqual(rows);
  expect((await open(body, { lenient: true })).assumed).not.toEqual([]);
});

test.each([
  [
    'objects with no collision property',
    layer('walls', '9') +
      things(box(1, 'name="wall" type="Solid"', property('CollisionType', 'Fixed')), 'Obstacles'),
    {},
    '#111',
    /"Obstacles"/,
  ],
  [
    'a player on a collision layer',
    walls(box(0, 'name="player_wall"') + box(1, 'name="player"')),
    {},
    '#111',
    /1 object .* a player/,
  ],
  [
    'a class that nothing defines',
    tileset('<tile id="0" type="Door"/>') + layer('a', '01') + layer('walls', '9'),
    {},
    '#111',
    /"Door"/,
  ],
  ['a price', tilesWith(COLLIDES, { shop: { cost: 250 } }) + layer('a', '12'), {}, '#111', /^$/],
  ['two layers of different walls', layer('walls', '9') + layer('collision', '09'), {}, '##11', /^$/],
  [
    'a layer that a property sorts',
    tilesWith(COLLIDES) + layer('Obstacles', '19'),
    {},
    '#111',
    /"Obstacles"/,
  ],
  [
    'walls that say that they do not collide',
    tilesWith(COLLIDES) + layer('a', '1') + layer('walls', '09', { collides: false }),
    {},
    '#111',
    /"walls"/,
  ],
  [
    "a tileset's and a layer's properties",
    tileset(`${properties(COLLIDES)}<tile id="0">${property('collides', false)}</tile>`) +
      layer('a', '21', { cost: 5 }),
    {},
    '#511',
    /^$/,
  ],
  [
    'walls beside a named property',
    tilesWith({ hard: true }) + layer('a', '1') + layer('walls', '09'),
    { collisionProperty: 'hard' },
    '#111',
    /"walls"/,
  ],
  [
    'a collision layer beside a named property',
    tilesWith({ hard: true }) + layer('a', '1') + layer('collision', '09'),
    { collisionProperty: 'hard' },
    '##11',
    /^$/,
  ],
  [
    'cost beside a named cost',
    tilesWith({ cost: 'gold', mud: 2 }, { cost: 7 }) + layer('a', '012') + layer('walls', '9'),
    { costProperty: 'mud' },
    '#211',
    /"cost"/,
  ],
])('%s: the map loads', async (_, body, flags, row, ignored) => {
  const level = await open(body, flags);
  expect([topRow(level), level.ignored.join(), level.warnings]).toEqual([
    row,
    expect.stringMatching(ignored),
    [],
  ]);
});

test.each([
  [walls(''), { collisionLayer: 'wals' }, /no layer is called "wals". The layers are: "walls"/],
  [walls(''), { collisionProperty: 'hard' }, /no tile, object or layer has a property "hard"/],
  [
    tilesWith({ terrain: { cost: 2 } }) + walls(''),
    { costProperty: 'terrain' },
    /a number are: "terrain.cost"/,
  ],
  [tilesWith({ terrain: { cost: -2 } }), { costProperty: 'terrain.cost' }, /must be a number above 0/],
  [
    tilesWith({ hard: 'top' }) + layer('a', '1'),
    { collisionProperty: 'hard' },
    /set "hard" to true or false/,
  ],
  [
    walls('<object template="gone.tx"/>'),
    { collisionLayer: 'walls' },
    /"gone.tx", which is not there.*restore/,
  ],
  [
    GONE + layer('walls', '1'),
    { collisionLayer: 'walls', costProperty: 'mud' },
    /"gone.tsx", which is not there/,
  ],
])('flags do not settle what they cannot be applied to (%#)', (body, flags, message) =>
  expectBadInput(open(body, flags), message),
);

test.each(['unblocked', 'isNotSolid', 'blocksLight'])('the property %s is never advised', (name) =>
  expectBadInput(
    open(tilesWith({ [name]: true }) + layer('a', '1')),
    /^(?!.*--collision-property).*nothing says/,
  ),
);

test('a layer that also holds the player is not advised', () =>
  expectBadInput(
    open(things(box(0, '') + box(1, 'name="player"'), 'Obstacles')),
    /^(?!.*--collision-layer).*nothing says/,
  ));

describe('Grid Engine', () => {
  const FLAGS = { collisionProperty: 'ge_collide' };
  const canMove = ({ map }, from, to) => map.neighbors(from).some(([next]) => next.join() === to.join());

  test.each([
    ['up', [1, 0]],
    ['down', [1, 2]],
    ['left', [0, 1]],
    ['right', [2, 1]],
    ['up-left', [0, 0]],
    ['up-right', [2, 0]],
    ['down-left', [0, 2]],
    ['down-right', [2, 2]],
  ])('ge_collide_%s stops only the move into the tile from there', async (side, from) => {
    const level = await open(tilesWith({ [`ge_collide_${side}`]: true }) + layer('a', '0000 01'), FLAGS);
    const around = level.map.neighbors([1, 1]).map(([cell]) => cell);
    const stopped = around.filter((cell) => !canMove(level, cell, [1, 1]));
    expect([around.length, stopped, level.map.hasWalls]).toEqual([8, [from], false]);
  });

  test('two sides that face each other are a wall', async () => {
    const { map } = await open(
      tilesWith({ ge_collide_right: true }, { ge_collide_left: true }) + layer('a', '12'),
    );
    expect([listWalls(map.data).join(), map.hasLanes]).toEqual(['0,0,1,0', false]);
  });

  test('the highest ge_cost wins, and layers above the lowest ge_charLayer are left out', async () => {
    const tiles = tilesWith({ ge_collide: true }, { ge_cost: 5 }, { ge_cost: 2 }, { ge_cost: 0 });
    const layers =
      layer('a', '1234') + layer('b', '032', { ge_charLayer: 'ground' }) + layer('bridge', '0001');
    expect(topRow(await open(tiles + layers, { ...FLAGS, costProperty: 'ge_cost' }))).toBe('#551');
  });

  test('a cost for one side is refused, unless costs are left out', async () => {
    const body = tilesWith({ ge_collide: true }, { ge_cost_left: 4 }) + layer('a', '12');
    await expectBadInput(open(body, FLAGS), /"ge_cost_left".*to leave it out, give --cost-property cost\./);
    await expectBadInput(open(body, { ...FLAGS, costProperty: 'ge_cost' }), /replace "ge_cost_left"/);
    expect(topRow(await open(body, { ...FLAGS, costProperty: 'cost' }))).toBe('#111');
  });

  test('sides are refused on an isometric map', () => {
    const body = tilesWith({ ge_collide_up: true }) + layer('a', '0000 01');
    return expectBadInput(
      levelOf({ 'm.tmx': tmx(body, 'orientation="isometric"') }),
      /isometric map has 1 tile/,
    );
  });
});
