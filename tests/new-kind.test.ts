// biome-ignore-all assist/source/organizeImports: the scripted machine must be in place first
import './support/scripted-machine.js';
import { parse } from 'csv-parse/sync';
import { expect, test, vi } from 'vitest';
import { runBenchmark } from '../src/index.js';
import { QUICK_OPTIONS, sandbox } from './support/cli.js';
import { compareStored, exported } from './support/stored.js';

// A kind of problem and a source of entrants that the product has never heard of, each added by one line of a registry.
vi.mock('../src/problems/registry.js', async (original) => ({
  REGISTERED_KINDS: [...(await original()).REGISTERED_KINDS, (await import('./support/laps.js')).laps],
}));
vi.mock('../src/measure/entrants/registry.js', async (original) => ({
  ENTRANT_SOURCES: [...(await original()).ENTRANT_SOURCES, (await import('./support/laps.js')).joggers],
}));

test('a new kind of problem is read, timed, judged, shown, stored and gated with no other change', async () => {
  const { path, write, json } = sandbox();
  const routes = [{ start: [1, 8], laps: 3 }];
  const { rows } = await runBenchmark({ map: 'petwars', routes, ...QUICK_OPTIONS, out: path('r') });
  expect(rows).toMatchObject([
    { algorithm: 'jogger', status: 'ok', kind: 'laps', laps: 3, speedup: 1 },
    { algorithm: 'cheat', status: 'wrong', note: 'it ran 2 laps' },
  ]);
  expect(await exported(path('r'), 'table')).toMatch(/laps run\n.*jogger +3\n/s);
  const [head, first] = parse(await exported(path('r'), 'csv'));
  expect(first[head.indexOf('laps')]).toBe('3');

  write('more.json', { ...json('r/results.json'), rows: [{ ...rows[0], laps: 4 }] });
  const { findings } = await compareStored([path('r/results.csv'), path('more.json')]);
  expect([...findings][0]).toMatchObject({
    kind: 'regression',
    change: { metric: 'laps', before: 3, after: 4 },
  });
});
