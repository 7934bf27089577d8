import { describe, expect, test } from 'vitest';
import { expectBadInput } from '../support/library.js';
import { intGrid, ldtk, levelOf } from '../support/samples.js';

describe('LDtk', () => {
  const WALLS = intGrid('Walls', [1, 0, 0, 0, 2, 0]);
  const ROCKS = intGrid('Rocks', [0, 0, 1, 0, 0, 0]);
  const fine = intGrid('Fine', [1, ...Array(23).fill(0)], { __cWid: 6, __cHei: 4, __gridSize: 8 });

  test.each([
    [ldtk(ROCKS), {}, ['..#', '...']],
    [ldtk(ROCKS, WALLS), {}, ['#..', '.#.']],
    [ldtk(ROCKS, WALLS), { collisionLayer: 'Rocks' }, ['..#', '...']],
    [ldtk(WALLS), { legend: '2=1' }, ['#..', '...']],
    [ldtk({ ...WALLS, __pxTotalOffsetX: 16 }), {}, ['.#.', '..#']],
    [ldtk(fine, ROCKS), { collisionLayer: ['Fine', 'Rocks'] }, ['#...##', '....##', '......', '......']],
    [
      {
        worlds: [
          { identifier: 'A', ...ldtk(WALLS) },
          { identifier: 'B', ...ldtk(ROCKS) },
        ],
      },
      { level: 'B/One' },
      ['..#', '...'],
    ],
  ])('a level has the walls of its IntGrid (%#)', async (project, flags, rows) => {
    expect((await levelOf({ 'w.ldtk': project }, flags)).rows).toEqual(rows);
  });

  test('a value may be given a cost by its name', async () => {
    const defs = { layers: [{ identifier: 'Walls', intGridValues: [{ value: 2, identifier: 'mud' }] }] };
    const { map } = await levelOf({ 'w.ldtk': { ...ldtk(WALLS), defs } }, { legend: 'mud=4' });
    expect([map.cost(0, 0), map.cost(1, 1)]).toEqual([Infinity, 4]);
  });

  test('an IntGrid that sounds like walls is not passed over in silence', async () => {
    const { warnings } = await levelOf({ 'w.ldtk': ldtk(WALLS, { ...ROCKS, __identifier: 'Solids' }) });
    expect(warnings).toEqual([
      expect.stringMatching(/"Solids".*--collision-layer Walls --collision-layer Solids/),
    ]);
  });

  test.each([
    [ldtk(ROCKS, { ...ROCKS, __identifier: 'Zones' }), /2 IntGrid layers.*--collision-layer Rocks/],
    [ldtk(intGrid('Walls', [1])), /holds 1 values, but 3×2 needs 6/],
    [ldtk(intGrid('Walls', [], { __cWid: 1e6, __cHei: 1e6 })), /over the limit/],
    [{ levels: [{ identifier: 'One', externalRelPath: 'w/One.ldtkl' }] }, /its level "One" is not at/],
  ])('a bad project is refused (%#)', (project, message) =>
    expectBadInput(levelOf({ 'w.ldtk': project }), message),
  );
});
