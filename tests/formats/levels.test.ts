import { describe, expect, test } from 'vitest';
import { loadOneMap } from '../../src/commands/suite/maps.js';
import { cellsOf, countOpenNodes } from '../../src/maps/map.js';
import { expectBadInput } from '../support/library.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';

describe.skipIf(!hasPublicFiles)('real levels', () => {
  const open = (file, flags) =>
    loadOneMap({ map: publicFile('data', file), diagonal: true, ...flags }, () => {});

  // The counts are those of a separate reader.
  test.each([
    ['levels/ourcade/dungeon-01.json', {}, [100, 100, 182]],
    ['levels/kaboom/map.json', { collisionLayer: 'boundaries' }, [27, 13, 52]],
    ['levels/grid-engine/cloud_city_large.json', { collisionProperty: 'ge_collide' }, [50, 50, 765]],
    [
      'levels/grid-engine/cloud_city_large.json',
      { collisionProperty: 'ge_collide', empty: 'blocked' },
      [50, 50, 945],
    ],
    ['levels/excalibur/first-level.tmx', {}, [10, 10, 40]],
    ['tiled/tuxemon-town.json', { collisionLayer: 'World' }, [40, 40, 689]],
    ['levels/ldtk/top-down.ldtk', { level: 'Level_0' }, [32, 32, 233]],
    ['levels/ldtk/top-down.ldtk', { level: 'Level_1' }, [32, 32, 345]],
    ['levels/ldtk/top-down/House.ldtkl', {}, [32, 32, 122]],
    ['ros/depot.yaml', {}, [604, 307, 5947]],
  ])('%s with %j has its size and its blocked cells', async (file, flags, figures) => {
    const { map } = await open(file, flags);
    const { width, height } = cellsOf(map);
    expect([width, height, width * height - countOpenNodes(map)]).toEqual(figures);
  });

  test.each([
    ['levels/kaboom/map.json', /give --collision-layer boundaries\./],
    [
      'levels/grid-engine/cloud_city_large.json',
      /give --collision-property ge_collide\..*add --empty blocked/,
    ],
    ['levels/ldtk/top-down.ldtk', /an LDtk project of 3 levels.*--level Level_0/],
    ['levels/screeps/rooms.json', /a map module/],
    ['levels/excalibur/tileset.tsx', /looks like a Tiled tileset/],
    ['ros/depot.pgm', /image of a ROS map.*--map .*depot\.yaml/],
    ['tiled/hexagonal-mini.tmx', /^(?!.*--collision-layer).*nothing says which cells are blocked/],
  ])('%s is refused with what would load it', (file, message) => expectBadInput(open(file), message));
});
