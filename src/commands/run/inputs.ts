import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { sourceCalled } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { CODE_INPUT, type Input } from '../../results/schema.js';
import { digest, hashOf } from '../../util/hash.js';
import type { SuitePart } from '../suite/suite.js';

/** What a run has read, by content. If any of it differs, rows made later would not belong with those before. */
export function fingerprint(suite: readonly SuitePart[], entrants: readonly Entrant[]): Input[] {
  const parts = suite.flatMap(({ map, routes, origin }) => {
    const hash = createHash('sha256');
    for (const { name, problem, publishedCost } of routes) {
      // Stored hashes have `changing` as the kind of every problem with changes.
      const kind = 'changes' in problem ? 'changing' : problem.kind;
      hash.update(JSON.stringify({ name, problem: { ...problem, kind }, publishedCost }));
    }
    return [
      { name: `the map ${map.name}`, hash: hashOf('i', [map.name, map.hash]) },
      { name: `the routes of ${basename(origin)}`, hash: digest('i', hash) },
    ];
  });
  const code = entrants.flatMap((entrant) => {
    const hash = entrant.foreign?.codeHash ?? sourceCalled(entrant.source).codeHashOf?.(entrant);
    return hash === undefined ? [] : [{ name: CODE_INPUT + entrant.id, hash }];
  });
  return [...parts, ...code];
}
