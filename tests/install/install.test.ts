import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundleOf, SIZE_LIMITS } from '../support/bundle.js';
import { EXAMPLE_GAME, ROOT, sandbox } from '../support/cli.js';

const shell = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

const SOURCES = {
  'npm pack': (folder) =>
    join(
      folder,
      shell(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1),
    ),
  // This one installs the last commit, not the working tree.
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

const CONSUMER = `
import { createMap, createPathfinder, type Pathfinder, type Results, runBenchmark } from 'petwars-bench';
import { astar, createMap as fromCore, jps } from 'petwars-bench/core';
const width: number = fromCore({ type: 'grid', rows: ['..'] }).width;
const answer = createPathfinder('astar', createMap({ type: 'grid', rows: ['..'] })).find([0, 0], [1, 0]);
// @ts-expect-error The cost may be null.
const cost: number = answer.cost;
const weighted: Pathfinder = astar(fromCore({ type: 'grid', rows: ['..'] }), { weight: 1.5 });
// @ts-expect-error The name of a parameter is checked.
const misspelt = () => astar(fromCore({ type: 'grid', rows: ['..'] }), { wieght: 1.5 });
// @ts-expect-error This algorithm has no parameters.
const needless = () => jps(fromCore({ type: 'grid', rows: ['..'] }), { weight: 1.5 });
const wrapper: Pick<Pathfinder, 'find'> = { find: () => answer };
const alone: number | null = createPathfinder('ch', createMap({ type: 'grid', rows: ['.'] })).cost([0, 0], [0, 0]);
const results: Results = await runBenchmark({ algorithms: ['astar'], limit: 1 });
const cores: number | null = results.machine.cores;
const runs: number | null = results.protocol.runs;
const createdAt: string | null = results.createdAt;
console.log(width, cost, results.rows[0].expanded);
`;

test.each(Object.keys(SOURCES))(
  'installed from %s, it runs from any folder and has types',
  { timeout: 600_000 },
  async (source) => {
    const { folder, path } = sandbox({
      'app/package.json': { type: 'module' },
      'app/use.ts': CONSUMER,
      'elsewhere/empty': '',
    });
    shell(path('app'), 'npm', 'install', '--prefer-offline', SOURCES[source](folder));
    expect(shell(path('elsewhere'), path('app/node_modules/.bin/petwars-bench'), 'run')).toContain(
      'All costs agree: 15 answers',
    );
    const compare = ['compare', 'ryzen-5-3400g', 'ryzen-9-5900x', 'results/*'];
    expect(shell(path('elsewhere'), path('app/node_modules/.bin/petwars-bench'), ...compare)).toContain(
      'Passed',
    );
    shell(path('app'), join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'use.ts');
    expect(shell(path('app'), process.execPath, 'use.js')).toBe('2 1 9\n');
    for (const [imports, entry, limit] of SIZE_LIMITS)
      expect(gzipSync(await bundleOf(imports, entry, path('app'))).length).toBeLessThanOrEqual(limit);

    cpSync(EXAMPLE_GAME, path('app'), { recursive: true });
    shell(path('app'), join(ROOT, 'node_modules/.bin/tsc'), '--skipLibCheck');
    const game = ['run', '--plugin', 'src/nav/bench.ts', '--map', 'rooms', '--algorithms', 'astar'];
    expect(shell(path('app'), path('app/node_modules/.bin/petwars-bench'), ...game)).toContain(
      '10 answers verified',
    );
  },
);
