// This adapter asks a plug-in or a program for a trip. What the code returns may be anything at all.

import { type AnyMap, placeForPlugin, whyNotPlainGrid } from '../../maps/map.js';
import { plainQuery } from '../../maps/query.js';
import type { QueriedTrip } from '../../maps/route.js';
import { GUARANTEES, type Place, QUERY_ABILITIES, type Query } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { hasPath, isLazy, readPath } from '../foreign-answers.js';
import {
  type Adapter,
  type Conversion,
  type Dialect,
  EntrantError,
  type Failed,
  failed,
  type PathAnswer,
  type PathsSize,
  type Solver,
} from '../solver.js';

export const tripAdapter: Adapter<QueriedTrip, PathAnswer> = {
  kind: 'trip',
  solves: 'trips',
  guarantees: GUARANTEES,
  mapFor(map, guarantee) {
    if (map.type === 'mesh')
      return guarantee === 'fewest-steps' ? 'a path on a mesh has no steps to count' : map;
    return (guarantee === 'any-angle' ? whyNotPlainGrid(map) : undefined) ?? map;
  },
  pluginSolver: (prepared, map, dialect) => new PluginSolver(prepared as Finder, map, dialect),
  async askProgram(program, trips, map, dialect) {
    const queries = trips.map(({ start, goal, query }) =>
      takesQueries(dialect) ? [start, goal, query ?? plainQuery(map, goal)] : [start, goal],
    );
    const { reply, characters } = await program.ask({ op: 'find', queries });
    const { answers } = reply;
    if (!Array.isArray(answers))
      return program.fail(`its answer to find has no list of "answers": ${quote(reply)}`);
    if (answers.length !== queries.length)
      program.fail(`its answer to find has ${answers.length} "answers" for ${queries.length} "queries"`);
    const calls = answers.map((answer: Record<string, unknown> | null, index) => {
      if (answer?.path === undefined && answer?.gaveUp !== true)
        return program.fail(
          `each of its "answers" needs a "path", null where there is none; found ${quote(answer)}`,
        );
      return {
        callMs: program.claimedMs(answer, 'each of its "answers"'),
        answer: readPath(answer, map, 'find', dialect, trips[index].query?.avoid),
      };
    });
    return { calls, characters };
  },
};

/** Code that takes any part of a query is given one with every route, and other code never is. */
function takesQueries({ supports = [] }: Dialect): boolean {
  return QUERY_ABILITIES.some((ability) => supports.includes(ability));
}

interface Finder {
  reset?(): void;
  find(start: Place, goal: Place, query?: Query): unknown;
  read?(answer: unknown, start: Place, goal: Place): unknown;
}

class PluginSolver implements Solver<QueriedTrip, PathAnswer> {
  readonly reset: (() => void) | undefined;
  readonly conversion: Conversion | undefined;
  private readonly takesQueries: boolean;
  // These fields describe the last call.
  private trip: QueriedTrip | undefined;
  private readonly taken: Record<'path' | 'expanded' | 'gaveUp', unknown> = {
    path: undefined,
    expanded: undefined,
    gaveUp: undefined,
  };
  private converted: unknown;

  constructor(
    private readonly finder: Finder,
    private readonly map: AnyMap,
    private readonly dialect: Dialect,
  ) {
    if (typeof finder?.find !== 'function')
      throw new EntrantError(
        `prepare must return an object with a find(start, goal) function${'solve' in Object(finder) ? "; for solve(agents), add solves: 'agents'" : ''}`,
      );
    this.takesQueries = takesQueries(dialect);
    this.reset = finder.reset && ((): void => void finder.reset?.());
    this.conversion = finder.read && {
      run: (returned): void => this.callRead(returned),
      size: (): PathsSize => {
        const path = this.taken.path ?? this.converted;
        return { places: Array.isArray(path) ? path.length : 0, overlap: 1 };
      },
    };
  }

  solve(trip: QueriedTrip): unknown {
    const { finder, map } = this;
    const start = placeForPlugin(trip.start, map);
    const goal = placeForPlugin(trip.goal, map);
    const returned = this.takesQueries
      ? finder.find(start, goal, this.queryOf(trip))
      : finder.find(start, goal);
    if (this.conversion === undefined) this.take(returned);
    this.trip = trip;
    return returned;
  }

  read(returned: unknown): PathAnswer | Failed {
    if (isLazy(returned)) {
      const lazy = returned instanceof Promise ? 'a promise' : 'a generator';
      return failed('wrong', `find returned ${lazy}; it must be synchronous, and finish its search`);
    }
    return readPath(
      this.answerOf(returned),
      this.map,
      this.finder.read ? 'read' : 'find',
      this.dialect,
      this.trip?.query?.avoid,
    );
  }

  isSame(returned: unknown, answer: PathAnswer): boolean {
    return !isLazy(returned) && hasPath(this.answerOf(returned), answer);
  }

  /** The plug-in gets a copy, so that nothing it does to the lists can change the next call. */
  private queryOf({ goal, query = plainQuery(this.map, goal) }: QueriedTrip): Query {
    const copy = (place: Place): Place => placeForPlugin(place, this.map);
    return { ...query, goals: query.goals.map(copy), avoid: query.avoid.map(copy) };
  }

  /** `path` or `expanded` may be a getter that does the search, so both are read while the clock runs. */
  private take(answer: unknown): void {
    this.taken.path = (answer as Partial<typeof this.taken> | null)?.path;
    this.taken.expanded = (answer as Partial<typeof this.taken> | null)?.expanded;
    this.taken.gaveUp = (answer as Partial<typeof this.taken> | null)?.gaveUp;
  }

  /** The plug-in's `read` sees each answer once, since it may reverse the path in place. */
  private callRead(returned: unknown): void {
    if (isLazy(returned)) return;
    const { start, goal } = this.trip as QueriedTrip;
    this.converted = this.finder.read?.(
      returned,
      placeForPlugin(start, this.map),
      placeForPlugin(goal, this.map),
    );
    this.take(this.converted);
  }

  private answerOf(returned: unknown): unknown {
    const answer = this.finder.read ? this.converted : returned;
    return this.taken.path === undefined || Array.isArray(answer) ? answer : this.taken;
  }
}
