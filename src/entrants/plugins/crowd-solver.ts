import { isDeepStrictEqual } from 'node:util';
import type { AnyMap } from '../../model/map.js';
import type { Crowd, Trip } from '../../model/route.js';
import { readPlan } from '../foreign-plans.js';
import { type CrowdAnswer, EntrantFault, type Failed, type Solver } from '../solver.js';
import { lend } from './solver.js';

interface Prepared {
  reset?(): void;
  solve(agents: Trip[]): unknown;
}

export class PluginCrowdSolver implements Solver<Crowd, CrowdAnswer> {
  readonly reset: (() => void) | undefined;

  constructor(
    private readonly prepared: Prepared,
    private readonly map: AnyMap,
  ) {
    if (typeof prepared?.solve !== 'function')
      throw new EntrantFault(
        "with solves: 'agents', prepare must return an object with a solve(agents) function",
      );
    this.reset = prepared.reset && ((): void => void prepared.reset?.());
  }

  solve({ agents }: Crowd): unknown {
    const { map } = this;
    const returned = this.prepared.solve(
      agents.map(({ start, goal }) => ({ start: lend(start, map), goal: lend(goal, map) })),
    ) as { paths?: unknown; expanded?: unknown } | null;
    // It may be a getter that does the search, so it is taken while the clock runs.
    const paths = returned?.paths;
    return paths === undefined ? returned : { paths, expanded: returned?.expanded };
  }

  read(returned: unknown): CrowdAnswer | Failed {
    return readPlan(returned, this.map);
  }

  isSame(returned: unknown, answer: CrowdAnswer): boolean {
    return isDeepStrictEqual(this.read(returned), answer);
  }
}
