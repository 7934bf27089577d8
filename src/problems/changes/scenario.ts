// A scenario is a list of routes between which the map is updated. This file reads one, and gives each route its epoch.

import { createHash } from 'node:crypto';
import { ChangeResolver, withoutTargets } from '../../maps/change-targets.js';
import { copyForChanges, LiveMap } from '../../maps/live-map.js';
import type { DiscreteMap } from '../../maps/map.js';
import type { Epoch, Trip } from '../../maps/route.js';
import type { Update } from '../../maps/types.js';
import { DataError, InputError } from '../../util/errors.js';
import { digest } from '../../util/hash.js';
import { parse } from '../../util/schema.js';
import { isRecord } from '../../util/values.js';
import type { Problem, Route } from '../kind.js';
import { isSearchProblem, plainProblem } from '../kinds.js';
import { readRoute } from '../read-route.js';
import { updateSchema } from './read.js';

export function hasUpdate(definition: unknown): boolean {
  return isRecord(definition) && definition.update != null;
}

/** The reader must be given a file's routes in order. Its errors are `DataError`s whose paths start at the route. */
export class ScenarioReader {
  /** An update that alters nothing is left out. */
  readonly updates: Update[] = [];
  private readonly live: LiveMap;
  private readonly resolver: ChangeResolver;
  private readonly history = createHash('sha256');
  private hash = '';

  constructor(map: DiscreteMap) {
    this.live = new LiveMap(copyForChanges(map));
    this.resolver = new ChangeResolver(map);
  }

  /** Makes an update whose targets are known to be on the map. */
  apply(update: Update): void {
    const { block, open } = this.live.applyInDetail(update).made;
    // A target that one update both blocks and opens is as it was.
    const made = { block: withoutTargets(block, open), open: withoutTargets(open, block) };
    if (made.block.length + made.open.length === 0) return;
    this.updates.push(made);
    this.hash = digest('e', this.history.update(JSON.stringify(made)).copy());
  }

  /** Makes the route's own `update`, if it has one, and then reads the route. `number` counts the routes from 1. */
  read(definition: unknown, number: number): Route {
    const { update, ...rest } = isRecord(definition) ? definition : { update: null };
    if (update != null) this.apply(this.resolver.resolve(parse(updateSchema, update, ['update']), within));
    const route = readRoute(isRecord(definition) ? rest : definition, number, this.live.map);
    if (!isSearchProblem(route.problem))
      throw new DataError([], 'a file with updates cannot also have quests, changes or agents');
    return { ...route, problem: this.inThisEpoch(route.problem) };
  }

  /** Reads a trip that has no path by its file. Such a trip may have a blocked end. */
  readWithoutPath(trip: Trip, number: number): Route {
    return {
      name: `route-${number}`,
      problem: this.inThisEpoch(plainProblem(trip)),
      publishedCost: Infinity,
    };
  }

  private inThisEpoch(problem: Problem): Problem {
    const { length } = this.updates;
    return { ...problem, epoch: { number: length, since: length, hash: this.hash } };
  }
}

function within<Result>(list: string, index: number, resolve: () => Result): Result {
  try {
    return resolve();
  } catch (error) {
    throw error instanceof InputError ? new DataError(['update', list, index], error.message) : error;
  }
}

/** Gives each update to the first of these routes that comes after it. The routes may be any of a scenario's, in order. */
export function withUpdatesTimed(routes: readonly Route[]): Route[] {
  return routes.map((route, index) => {
    const since = index === 0 ? 0 : (routes[index - 1].problem.epoch as Epoch).number;
    return { ...route, problem: { ...route.problem, epoch: { ...(route.problem.epoch as Epoch), since } } };
  });
}
