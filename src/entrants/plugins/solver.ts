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

export class PluginSolver implements Solver<Trip, PathAnswer> {
  readonly reset: (() => void) | undefined;
  readonly convert: ((returned: unknown) => number) | undefined;
  // Of the last call.
  private trip: Trip | undefined;
  private readonly taken: { path: unknown; expanded: unknown } = { path: undefined, expanded: undefined };
  private converted: unknown;

  constructor(
    private readonly finder: Finder,
    private readonly map: AnyMap,
  ) {
    if (typeof finder?.find !== 'function')
      throw new EntrantFault(
        `prepare must return an object with a find(start, goal) function${'solve' in Object(finder) ? "; for solve(agents), add solves: 'agents'" : ''}`,
      );
    this.reset = finder.reset && ((): void => void finder.reset?.());
    this.convert = finder.read && ((returned): number => this.callRead(returned));
  }

  solve(trip: Trip): unknown {
    const returned = this.finder.find(lend(trip.start, this.map), lend(trip.goal, this.map));
    if (this.convert === undefined) this.take(returned);
    this.trip = trip;
    return returned;
  }

  read(returned: unknown): PathAnswer | Failed {
    if (isLazy(returned)) {
      const lazy = returned instanceof Promise ? 'a promise' : 'a generator';
      return failed('wrong', `find returned ${lazy}; it must be synchronous, and finish its search`);
    }
    return readPath(this.answerOf(returned), this.map, this.finder.read ? 'read' : 'find');
  }

  isSame(returned: unknown, answer: PathAnswer): boolean {
    return !isLazy(returned) && hasPath(this.answerOf(returned), answer);
  }

  /** Either may be a getter that does the search, so they are taken while the clock runs. */
  private take(answer: unknown): void {
    this.taken.path = (answer as Partial<typeof this.taken> | null)?.path;
    this.taken.expanded = (answer as Partial<typeof this.taken> | null)?.expanded;
  }

  /** The plug-in's `read` sees each answer once, since it may turn it round in place. */
  private callRead(returned: unknown): number {
    if (isLazy(returned)) return 0;
    const { start, goal } = this.trip as Trip;
    this.converted = this.finder.read?.(returned, lend(start, this.map), lend(goal, this.map));
    this.take(this.converted);
    const path = this.taken.path ?? this.converted;
    return Array.isArray(path) ? path.length : 0;
  }

  private answerOf(returned: unknown): unknown {
    const answer = this.finder.read ? this.converted : returned;
    return this.taken.path === undefined || Array.isArray(answer) ? answer : this.taken;
  }
}

function isLazy(returned: unknown): boolean {
  return returned instanceof Promise || isGeneratorObject(returned);
}

/** On a grid a copy, so that moving a start as a cursor cannot change the next call's route. On a graph, the node's own place. */
export function lend(place: Place, map: AnyMap): Place {
  if (typeof place === 'string') return place;
  return map.type === 'grid' ? [place[0], place[1]] : map.placeOf(map.find(place));
}
