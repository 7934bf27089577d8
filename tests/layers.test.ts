import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

const LAYERS = [
  'model',
  'search formats verify stats',
  'pathfinders generate',
  'planners agents peers trace',
  'problems',
  'entrants',
  'results',
  'machine suite timing',
  'run reports',
  'check gate',
  'core.ts',
  'cli index.ts',
  'bench',
];
const SRC = join(ROOT, 'src');

const files = readdirSync(SRC, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => join(SRC, file));
const nameOf = (file) => relative(SRC, file).replaceAll('\\', '/');
/** The files whose code, less its comments, matches. */
const filesWith = (pattern) =>
  files
    .filter((file) => pattern.test(readFileSync(file, 'utf8').replace(/\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, '')))
    .map(nameOf);

const partOf = (file) => relative(SRC, file).split(/[\\/]/)[0];
const layerOf = (file) => LAYERS.findIndex((layer) => layer.split(' ').includes(partOf(file)));
const importsOf = (file, withTypes = true) =>
  [
    ...readFileSync(file, 'utf8')
      .replace(withTypes ? '' : /^import type [^;]*;/gm, '')
      .matchAll(/(?:from |import\()'([^']+)'/g),
  ].map(([, name]) => (name.startsWith('.') ? join(dirname(file), name.replace(/\.js$/, '.ts')) : name));

test('a folder imports only from the layers above its own', () => {
  const breaches = files.flatMap((file) =>
    importsOf(file)
      .filter(
        (other) => other.startsWith(SRC) && partOf(other) !== partOf(file) && layerOf(other) >= layerOf(file),
      )
      .map((other) => `${file} imports ${other}`),
  );
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(breaches).toEqual([]);
});

test('petwars-bench/core reaches nothing from Node', () => {
  const reached = new Set([join(SRC, 'core.ts')]);
  for (const file of reached)
    if (file.startsWith(SRC)) for (const other of importsOf(file)) reached.add(other);
  expect([...reached].filter((name) => !name.startsWith(SRC)).sort()).toEqual([
    'fastest-levenshtein',
    'kdbush',
  ]);
});

test('the timing loop reaches nothing from Node', () => {
  const reached = new Set([join(SRC, 'timing/child/loop.ts'), join(SRC, 'timing/child/trials.ts')]);
  reached.add(join(SRC, 'timing/child/stopwatch.ts'));
  for (const file of reached)
    if (file.startsWith(SRC)) for (const other of importsOf(file, false)) reached.add(other);
  expect([...reached].filter((name) => !name.startsWith(SRC)).sort()).toEqual([
    'simple-statistics',
    'tinybench',
  ]);
});

test('only the runner starts a timing process', () => {
  expect(filesWith(/new TimingProcess\(/)).toEqual(['timing/runner.ts']);
});

test('no file imports itself by any way round, even for its types', () => {
  const cleared = new Set();
  const cycleFrom = (file, trail) => {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file].map(nameOf);
    if (cleared.has(file) || !files.includes(file)) return [];
    const cycles = importsOf(file).map((other) => cycleFrom(other, [...trail, file]));
    cleared.add(file);
    return cycles.find(({ length }) => length > 0) ?? [];
  };
  expect(files.flatMap((file) => cycleFrom(file, []))).toEqual([]);
});

test('outside its own folder, its algorithms and the registries, no code names a kind', () => {
  const names = /['"](trip|tour|agents)['"]|\/(trip|tour|agents)\/(kind|adapter|walker)\.js/;
  const own = /^(problems\/(trip|tour|agents|changes)\/|bench\/)/;
  expect(
    filesWith(names)
      .filter((name) => !own.test(name))
      .sort(),
  ).toEqual([
    // These enter the built-in algorithms and the peers, and the competition's entries, which answer only trips.
    'entrants/agent-solvers.ts',
    'entrants/built-ins.ts',
    'entrants/gppc/source.ts',
    'entrants/peers.ts',
    'model/plugin.ts',
    'problems/adapters.ts',
    'problems/registry.ts',
    // This file tells the kind of a row that was stored without one.
    'results/format-1.ts',
    'timing/child/changing-trial.ts',
  ]);
});

test("the verifier of agents shares no code with their solvers, beyond the map's model", () => {
  const reachedFrom = (name) => {
    const reached = new Set([join(SRC, name)]);
    for (const file of reached)
      if (file.startsWith(SRC)) for (const other of importsOf(file)) reached.add(other);
    return [...reached].filter((file) => file.startsWith(SRC) && partOf(file) !== 'model');
  };
  expect(
    reachedFrom('problems/agents/verifier.ts').filter(
      (file) => !['verify', 'problems'].includes(partOf(file)),
    ),
  ).toEqual([]);
  expect(reachedFrom('agents/registry.ts').filter((file) => partOf(file) === 'verify')).toEqual([]);
});

test('only the timing process times an entrant', () => {
  const clockReaders = filesWith(/performance\.now|hrtime/);
  expect(clockReaders).toContain('timing/child/stopwatch.ts');
  // One gives the wall time of a whole command; the other writes a plug-in that slows itself by 5%.
  expect(clockReaders.filter((name) => /^(bench|problems|entrants|run)\//.test(name))).toEqual([
    'bench/command.ts',
    'bench/gate.ts',
  ]);
});
