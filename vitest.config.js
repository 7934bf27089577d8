import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const project = (name, include, more = {}) => ({ test: { name, include, testTimeout: 120_000, ...more } });

/** These replace modules, which needs Vitest to load them. */
const MOCKED = ['fair-timing', 'gate', 'machine', 'new-kind', 'timing', 'verdicts'].map(
  (name) => `tests/${name}.test.ts`,
);

/** These start many processes, wait out hangs or read many files, so `npm test` leaves them to `npm run test:slow`. */
const SLOW = [
  ...'agents as-mesh bad-input cases check check-agents check-changes check-meshes check-queries compare config doubts families gate generate gppc inspect journeys mesh-files mesh-peers mesh-pictures mesh-runs nothing-lost peers plugins programs published queries query-changes released run safe-defaults scenarios shards trace trace-journeys trace-queries typescript varying-answers windows'
    .split(' ')
    .map((name) => `tests/cli/${name}.test.ts`),
  'tests/agents/public-instances.test.ts',
  'tests/formats/fuzz.test.ts',
  'tests/moving-ai.test.ts',
  'tests/parameters.test.ts',
];

/** The others get the built code from Node, once for all files: under Vitest's loader a search is far slower. */
const AS_BUILT = {
  alias: [{ find: /^(\.\.\/)+src\//, replacement: fileURLToPath(new URL('dist/', import.meta.url)) }],
  server: { deps: { external: [/\/dist\//] } },
  isolate: false,
  // Node would parse these at each of the hundreds of starts that the tests make, and none goes online.
  env: { NODE_EXTRA_CA_CERTS: '' },
};

export default defineConfig({
  test: {
    maxWorkers: Math.min(4, availableParallelism()),
    projects: [
      project('main', ['tests/**/*.test.ts'], {
        exclude: ['tests/install/**', 'tests/browser/**', ...MOCKED, ...SLOW],
        ...AS_BUILT,
      }),
      project('slow', SLOW, AS_BUILT),
      project('mocked', MOCKED),
      project('browser', ['tests/browser/*.test.ts']),
      // These reach the npm registry, so `npm test` leaves them to `npm run test:install`.
      // Each runs `npm pack`, which builds into `dist`, so they must not overlap.
      project('install', ['tests/install/*.test.ts'], { fileParallelism: false }),
    ],
  },
});
