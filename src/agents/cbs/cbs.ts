import { valueFor } from '../../model/collections.js';
import type { Instance, Outcome } from '../instance.js';
import { Barriers } from './barriers.js';
import { ConflictSearch, type Heuristic, type TreeNode } from './conflict-search.js';
import { DiagramSearch } from './diagram-search.js';
import { Leeway } from './leeway.js';
import { type Dependency, leastCover } from './vertex-cover.js';

/** A search of two agents that is cut short still gives a bound. */
const MOST_SPLITS_OF_A_PAIR = 16;
const STEPS_PER_CONFLICT = 10;

/** Conflict-based search (Sharon et al., 2015). */
export function planOptimally(instance: Instance): Outcome {
  const diagrams = new DiagramSearch(instance);
  const leeways = Array.from(instance.shortest, (cost, agent) => Leeway.unconstrained(diagrams, agent, cost));
  const barriers = new Barriers(instance.work);
  const search = new ConflictSearch(
    instance,
    barriers,
    instance.count,
    pairwiseHeuristic(instance, barriers),
  );
  const { paths } = search.search(leeways, Infinity);
  return paths === undefined ? 'no-path' : [...paths];
}

/** The weighted dependency graph (Li et al., 2019): what each pair in conflict would have to pay if it were alone. */
function pairwiseHeuristic(instance: Instance, barriers: Barriers): Heuristic {
  const pairSearch = new ConflictSearch(instance, barriers, 2);
  const weights = new Map<Leeway, Map<Leeway, number>>();
  const weightOf = (one: Leeway, other: Leeway): number =>
    valueFor(
      valueFor(weights, one, () => new Map()),
      other,
      () => pairSearch.search([one, other], MOST_SPLITS_OF_A_PAIR).bound - one.cost - other.cost,
    );

  return ({ conflicts, leeways }: TreeNode): number => {
    instance.work.spend(STEPS_PER_CONFLICT * conflicts.length);
    const dependencies = new Map<number, Dependency>();
    for (const conflict of conflicts) {
      const agent = Math.min(conflict.agent, conflict.other);
      const other = Math.max(conflict.agent, conflict.other);
      const weight = weightOf(leeways[agent], leeways[other]);
      if (weight === Infinity) return Infinity;
      if (weight > 0) dependencies.set(agent * leeways.length + other, { agent, other, weight });
    }
    return leastCover([...dependencies.values()], instance.work);
  };
}
