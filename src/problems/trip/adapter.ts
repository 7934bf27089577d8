// This adapter asks a plug-in or a program for a trip. What the code returns may be anything at all.

import { isGeneratorObject } from 'node:util/types';
import { type AnyMap, placeForPlugin, whyNotPlainGrid } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { GUARANTEES, type Place } from '../../maps/types.js';
import { quote } from '../../util/errors.js';
import { type Adapter, EntrantError, type Failed, failed, type PathAnswer, type Solver } from '../solver.js';

export const tripAdapter: Adapter<Trip, PathAnswer> = {
  kind: 'trip',
  solves: 'trips',
  guarantees: GUARANTEES,
  mapFor: (map, guarantee) => (guarantee === 'any-angle' ? whyNotPlainGrid(map) : undefined) ?? map,
  pluginSolver: (prepared, map) => new PluginSolver(prepared as Finder, map),
  async askProgram(program, trips, map) {
    const queries = trips.map(({ start, goal }) => [start, goal]);
    const { reply, characters } = await program.ask({ op: 'find', queries });
    const { answers } = reply;
    if (!Array.isArray(answers))
      return program.fail(`its answer to find has no list of "answers": ${quote(reply)}`);
    if (answers.length !== queries.length)
      program.fail(`its answer to find has ${answers.length} "answers" for ${queries.length} "queries"`);
    const calls = answers.map((answer: Record<string, unknown> | null) => {
      if (answer?.path === undefined)
        return program.fail(
          `each of its "answers" needs a "path", null where there is none; found ${quote(answer)}`,
        );
      return { callMs: program.claimedMs(answer, 'each of its "answers"'), answer: readPath(answer, map) };
    });
    return { calls, characters };
  },
};

/** A point is `[x, y]` or `{ x, y }`, but foreign code may give any value in its place. */
type Point = { 0?: unknown; 1?: unknown; length?: unknown; x?: unknown; y?: unknown } | null | undefined;

const xOf = (point: Point): unknown => (point?.length === 2 ? point[0] : point?.x);
const yOf = (point: Point): unknown => (point?.length === 2 ? point[1] : point?.y);

/** This comparison allocates nothing, since it runs between timed calls. */
function hasPath(answer: unknown, { path: known }: PathAnswer): boolean {
  const path = answer === null || Array.isArray(answer) ? answer : (answer as { path?: unknown })?.path;
  if (!Array.isArray(path) || known === null) return path === known;
  for (let step = 0; step < known.length; step++) {
    const place = known[step];
    const point = path[step];
    if (
      typeof place === 'string' ? String(point) !== place : xOf(point) !== place[0] || yOf(point) !== place[1]
    )
      return false;
  }
  return path.length === known.length;
}

/** `source` names the function that returned the answer, for messages. */
export function readPath(answer: unknown, map: AnyMap, source = 'find'): PathAnswer | Failed {
  const wrong = (note: string): Failed => failed('wrong', note);
  if (answer instanceof Promise) return wrong(`${source} returned a promise; it must be synchronous`);
  const isBare = answer === null || typeof answer !== 'object' || Array.isArray(answer);
  const { path, expanded } = isBare ? { path: answer, expanded: null } : (answer as Record<string, unknown>);
  const counts = {
    cost: null,
    expanded: Number.isFinite(expanded) ? (expanded as number) : null,
    relaxations: null,
  };
  if (path === null || (Array.isArray(path) && path.length === 0))
    return { status: 'no-path', path: null, ...counts };
  if (!Array.isArray(path))
    return wrong(`${source} returned ${quote(answer)}, not a path, { path, expanded } or null`);
  if (path.length > 100_000 + 4 * map.nodeCount)
    return wrong(`the path has ${path.length} places, far more than the map`);
  const { hasNamedPlaces } = traitsOf(map);
  const places = Array.from<unknown, Place | undefined>(path, hasNamedPlaces ? toName : toPair);
  const bad = places.indexOf(undefined);
  if (bad >= 0)
    return wrong(
      `step ${bad} of the path, ${quote(path[bad])}, is not ${hasNamedPlaces ? "a node's name" : '[x, y] or { x, y }'}`,
    );
  return { status: 'ok', path: places as Place[], ...counts };
}

function toName(item: unknown): Place | undefined {
  return typeof item === 'string' || typeof item === 'number' ? String(item) : undefined;
}

/** Adding 0 turns a negative zero into a plain one. */
function toPair(item: unknown): Place | undefined {
  const x = xOf(item as Point);
  const y = yOf(item as Point);
  return Number.isFinite(x) && Number.isFinite(y) ? [(x as number) + 0, (y as number) + 0] : undefined;
}

interface Finder {
  reset?(): void;
  find(start: Place, goal: Place): unknown;
  read?(answer: unknown, start: Place, goal: Place): unknown;
}

class PluginSolver implements Solver<Trip, PathAnswer> {
  readonly reset: (() => void) | undefined;
  readonly convert: ((returned: unknown) => number) | undefined;
  // These fields describe the last call.
  private trip: Trip | undefined;
  private readonly taken: { path: unknown; expanded: unknown } = { path: undefined, expanded: undefined };
  private converted: unknown;

  constructor(
    private readonly finder: Finder,
    private readonly map: AnyMap,
  ) {
    if (typeof finder?.find !== 'function')
      throw new EntrantError(
        `prepare must return an object with a find(start, goal) function${'solve' in Object(finder) ? "; for solve(agents), add solves: 'agents'" : ''}`,
      );
    this.reset = finder.reset && ((): void => void finder.reset?.());
    this.convert = finder.read && ((returned): number => this.callRead(returned));
  }

  solve(trip: Trip): unknown {
    const returned = this.finder.find(
      placeForPlugin(trip.start, this.map),
      placeForPlugin(trip.goal, this.map),
    );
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

  /** `path` or `expanded` may be a getter that does the search, so both are read while the clock runs. */
  private take(answer: unknown): void {
    this.taken.path = (answer as Partial<typeof this.taken> | null)?.path;
    this.taken.expanded = (answer as Partial<typeof this.taken> | null)?.expanded;
  }

  /** The plug-in's `read` sees each answer once, since it may reverse the path in place. */
  private callRead(returned: unknown): number {
    if (isLazy(returned)) return 0;
    const { start, goal } = this.trip as Trip;
    this.converted = this.finder.read?.(
      returned,
      placeForPlugin(start, this.map),
      placeForPlugin(goal, this.map),
    );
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
