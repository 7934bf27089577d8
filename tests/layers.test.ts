import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

/** Each folder of `src` may import these others, as its README says. */
const MAY_IMPORT = {
  util: [],
  maps: ['util'],
  algorithms: ['util', 'maps'],
  problems: ['util', 'maps'],
  formats: ['util', 'maps', 'problems'],
  measure: ['util', 'maps', 'algorithms', 'problems'],
  results: ['util', 'maps', 'problems', 'formats'],
  reports: ['util', 'maps', 'algorithms', 'problems', 'formats', 'results'],
  commands: ['util', 'maps', 'algorithms', 'problems', 'formats', 'measure', 'results', 'reports'],
};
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
const importsOf = (file, withTypes = true) =>
  [
    ...readFileSync(file, 'utf8')
      .replace(withTypes ? '' : /^import type [^;]*;/gm, '')
      .matchAll(/(?:from |import\()'([^']+)'/g),
  ].map(([, name]) => (name.startsWith('.') ? join(dirname(file), name.replace(/\.js$/, '.ts')) : name));

test.each(Object.entries(MAY_IMPORT))(
  '%s imports only the folders that its README names',
  (folder, allowed) => {
    const breaches = files
      .filter((file) => partOf(file) === folder)
      .flatMap((file) =>
        importsOf(file)
          .filter((other) => other.startsWith(SRC) && ![folder, ...allowed].includes(partOf(other)))
          .map((other) => `${nameOf(file)} imports ${nameOf(other)}`),
      );
    expect(breaches).toEqual([]);
    const [rule] = readFileSync(join(SRC, folder, 'README.md'), 'utf8').match(/It may import[^.]*/);
    expect([...rule.matchAll(/`(\w+)`/g)].map(([, name]) => name)).toEqual(allowed);
  },
);

test('src holds those folders and the three entry points, and nothing else', () => {
  expect(readdirSync(SRC).sort()).toEqual(
    [...Object.keys(MAY_IMPORT), 'core.ts', 'mesh.ts', 'index.ts'].sort(),
  );
});

const IN_CORE = ['fastest-levenshtein', 'flatbush', 'kdbush', 'robust-predicates'];

test.each([
  ['core', IN_CORE],
  ['mesh', [...IN_CORE, '@kninnug/constrainautor', 'delaunator']],
])('petwars-bench/%s reaches nothing from Node, nor the traits of maps', (entry, packages) => {
  const reached = new Set([join(SRC, `${entry}.ts`)]);
  for (const file of reached)
    if (file.startsWith(SRC)) for (const other of importsOf(file)) reached.add(other);
  expect([...reached].map(nameOf).filter((name) => name.startsWith('maps/traits/'))).toEqual([]);
  expect([...reached].filter((name) => !name.startsWith(SRC)).sort()).toEqual(packages.toSorted());
});

test('the timing loop reaches nothing from Node', () => {
  const reached = new Set([join(SRC, 'measure/child/loop.ts'), join(SRC, 'measure/child/trials.ts')]);
  reached.add(join(SRC, 'measure/child/stopwatch.ts'));
  for (const file of reached)
    if (file.startsWith(SRC)) for (const other of importsOf(file, false)) reached.add(other);
  expect([...reached].filter((name) => !name.startsWith(SRC)).sort()).toEqual([
    'simple-statistics',
    'tinybench',
  ]);
});

test('only the runner starts a timing process', () => {
  expect(filesWith(/new TimingProcess\(/)).toEqual(['measure/runner.ts']);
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
  const names = /['"](trip|tour|agents)['"]|\/(trip|tour|agents|reach|field)\/(kind|adapter|walker)\.js/;
  const own = /^(problems\/(trip|tour|agents|reach|field|changes)\/)/;
  expect(
    filesWith(names)
      .filter((name) => !own.test(name))
      .sort(),
  ).toEqual([
    // Closures are placed along a tour by walking it.
    'commands/suite/problem-generators.ts',
    // `--query` takes no more units than a route may have.
    'commands/suite/query-option.ts',
    // These enter the built-in algorithms and the peers, and the competition's entries, which answer only trips.
    'measure/entrants/agent-solvers.ts',
    'measure/entrants/built-ins.ts',
    'measure/entrants/gppc/source.ts',
    'measure/entrants/mesh-pathfinders.ts',
    'measure/entrants/peers.ts',
    'problems/adapters.ts',
    // The library's options and routes are typed by the keys that give a size.
    'problems/kinds.ts',
    'problems/plugin.ts',
    'problems/registry.ts',
    // This file tells the kind of a row that was stored without one.
    'results/format-1.ts',
  ]);
});

test('outside the maps, the readers and the algorithms, only a few files ask what type a map is', () => {
  const asks = [
    /(?:[!=]==|case) '(?:grid|graph)'/,
    /\b(?:as|instanceof) (?:Grid|Graph)(?:Data)?\b/,
    /\bcellsOf\(|\bhexGrid\b|\bmap\.data\.(?:coordinates|metresPerDegree|footprint)/,
  ];
  // A file that serves only one type of map is chosen by one of these, and has no need to ask.
  expect(
    [...new Set(asks.flatMap(filesWith))].filter((name) => !/^(maps|formats|algorithms)\//.test(name)).sort(),
  ).toEqual([
    // `check` generates, shrinks and probes the cases of each type in its own way.
    'commands/check/lookup.ts',
    // The library's `asMesh` takes only a grid.
    'mesh.ts',
    // The verifier has its own rules for each type, which share no code with the searches.
    'problems/verify/lookup.ts',
    // `inspect` has different things to say of cells and of edges.
    'reports/inspection/inspection.ts',
    // Each type has its own picture.
    'reports/scenes/lookup.ts',
  ]);
});

test('only the timing process times an entrant', () => {
  // Those outside `child` read the clock only to keep to a budget or a time limit, or to estimate the time left.
  expect(
    filesWith(/performance\.now|hrtime/)
      .filter((name) => /^(problems|measure)\//.test(name))
      .sort(),
  ).toEqual([
    'measure/child/loop.ts',
    'measure/child/meters.ts',
    'measure/child/stopwatch.ts',
    'measure/forecast.ts',
    'measure/paired-timing.ts',
    'measure/passes.ts',
    'measure/primed-runner.ts',
    'measure/timing-process.ts',
  ]);
});
