import { routeHash, suiteHash } from '../../results/routes.js';
import type { Shard } from '../../results/schema.js';
import type { SuitePart } from './suite.js';

/**
 * Takes every `count`th route of the whole suite, from the `index`th on. `merge` recognises the set by
 * `shard`.
 */
export function takeShard(
  suite: readonly SuitePart[],
  algorithms: readonly string[],
  { index, count }: { index: number; count: number },
): { suite: SuitePart[]; shard: Shard } {
  const hash = suiteHash(
    suite.map(({ map, routes }) => [map.hash, routes.map(({ problem }) => routeHash(problem))]),
  );
  let position = 0;
  const parts = suite.map((part) => ({
    ...part,
    routes: part.routes.filter(() => position++ % count === index - 1),
  }));
  return {
    suite: parts.filter(({ routes }) => routes.length > 0),
    shard: { index, count, suiteHash: hash, algorithms: [...algorithms] },
  };
}
