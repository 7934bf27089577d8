import { isGeneratorObject } from 'node:util/types';
import type { Place } from '../../model/contracts.js';
import type { AnyMap } from '../../model/map.js';
import type { Trip } from '../../model/route.js';
import { hasPath, readPath } from '../foreign-paths.js';
import { EntrantFault, type Failed, failed, type PathAnswer, type Solver } from '../solver.js';

interface Finder {
  reset?(): void;
  find(start: Place, goal: Place): unknown;
  read?(answer: unknown, start: Place, goal: Place): unknown;
}

const UNREAD = Symbol('unread');

export class PluginSolver implements Solver<Trip, PathAnswer> {
  readonly reset: (() => void) | undefined;
  // Of the last call.
  private trip: Trip | undefined;
  private readonly taken: { path: unknown; expanded: unknown } = { path: undefined, expanded: undefined };
  private converted: unknown = UNREAD;

  constructor(
    private readonly finder: Finder,
    private readonly map: AnyMap,
  ) {
    if (typeof finder?.find !== 'function')
      throw new EntrantFault(
        `prepare must return an object with a find(start, goal) function${'solve' in Object(finder) ? "; for solve(agents), add solves: 'agents'" : ''}`,
      );
    this.reset = finder.reset && ((): void => void finder.reset?.());
  }

  solve(trip: Trip): unknown {
    const returned = this.finder.find(lend(trip.start, this.map), lend(trip.goal, this.map)) as Partial<
      typeof this.taken
    > | null;
    // Either may be a getter that does the search, so they are taken while the clock runs.
    this.taken.path = returned?.path;
    this.taken.expanded = returned?.expanded;
    this.trip = trip;
    this.converted = UNREAD;
    return returned;
  }

  read(returned: unknown): PathAnswer | Failed {
    if (returned instanceof Promise || isGeneratorObject(returned)) {
      const lazy = returned instanceof Promise ? 'a promise' : 'a generator';
      return failed('wrong', `find returned ${lazy}; it must be synchronous, and finish its search`);
    }
    return readPath(this.convert(returned), this.map, this.finder.read ? 'read' : 'find');
  }

  isSame(returned: unknown, answer: PathAnswer): boolean {
    return hasPath(this.convert(returned), answer);
  }

  /** The plug-in's `read` sees each answer once, since it may turn it round in place. */
  private convert(returned: unknown): unknown {
    const { finder, taken } = this;
    if (finder.read === undefined)
      return taken.path === undefined || Array.isArray(returned) ? returned : taken;
    const { start, goal } = this.trip as Trip;
    if (this.converted === UNREAD)
      this.converted = finder.read(returned, lend(start, this.map), lend(goal, this.map));
    return this.converted;
  }
}

/** On a grid a copy, so that moving a start as a cursor cannot change the next call's route. On a graph, the node's own place. */
export function lend(place: Place, map: AnyMap): Place {
  if (typeof place === 'string') return place;
  return map.type === 'grid' ? [place[0], place[1]] : map.placeOf(map.find(place));
}
