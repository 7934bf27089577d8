import { expect, test } from 'vitest';
import { parseRunOptions } from '../src/commands/run/options.js';
import { loadSuite } from '../src/commands/suite/suite.js';
import { createPathfinder } from '../src/core.js';

test.each(['rooms', 'maze', 'city'])(
  'on %s, --quests with --changes leaves every stop open and in reach',
  async (name) => {
    const settings = parseRunOptions({ map: name, randomRoutes: 3, quests: [2, 4], changes: [1, 6] });
    const [{ map, routes }] = await loadSuite(settings, () => {});
    expect(
      routes.filter((_, index) => index % 3 === 0).map(({ name, sweep }) => `${name} (${sweep})`),
    ).toEqual([
      'errands-1, 2 quests, 1 change (quests=2:changes=1)',
      'errands-1, 4 quests, 1 change (quests=4:changes=1)',
      'errands-1, 2 quests, 6 changes (quests=2:changes=6)',
      'errands-1, 4 quests, 6 changes (quests=4:changes=6)',
    ]);
    for (const { name, problem } of routes) {
      const { start, quests, changes } = problem;
      expect(name).toMatch(
        `${quests.length} quests, ${changes.filter(({ block }) => block.length > 0).length} change`,
      );
      const finder = createPathfinder('astar', await map.load());
      for (const { block, open } of changes) finder.update({ block, open });
      for (const stop of quests.flatMap(({ pickup, deliver }) => [pickup, deliver]))
        expect(finder.find(start, stop).status).toBe('ok');
    }
  },
);
