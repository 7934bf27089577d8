// This file gives random trips the query that `--query` asks for. It is not with the kinds, because it takes a pathfinder.

import KDBush from 'kdbush';
import { preparePathfinder } from '../../algorithms/pathfinders/registry.js';
import { lengthOf, TOLERANCE } from '../../algorithms/search/target.js';
import { nthMissing, openNodes, Reachability } from '../../maps/generate/routes.js';
import type { DiscreteMap } from '../../maps/map.js';
import { defaultDistance, resolveQuery } from '../../maps/query.js';
import type { Named, Trip } from '../../maps/route.js';
import { type Answer, isAtMost, type Pathfinder, type Place, type Position } from '../../maps/types.js';
import { indexOfSorted } from '../../util/collections.js';
import { DataError, InputError, quote } from '../../util/errors.js';
import { Random } from '../../util/random.js';
import type { QuerySpec } from './query-option.js';

/** A suite's routes are all held in memory, so together they may list no more places than this. */
const MAX_PLACES = 5_000_000;
/** This many draws in a row may fail before a route makes do with fewer goals. */
const MAX_DRAWS = 200;
/** If avoiding a single place of the way cuts the route off, this many others are tried. */
const MAX_SINGLE_TRIES = 4;

export interface QueryRequest {
  readonly spec: QuerySpec;
  readonly seed: number;
  /** Places that can be reached are drawn from this region, if there is one. */
  readonly region: Int32Array | undefined;
  /** The user has said what share of the trips has no path, so `closest` moves no goal out of reach. */
  readonly hasUnreachableShare: boolean;
}

/** Returns routes as a file holds them. A trip that has a path keeps one, and a trip that has none gains none. */
export function withQueries(
  map: DiscreteMap,
  trips: readonly Named<Trip>[],
  request: QueryRequest,
): object[] {
  const { spec, hasUnreachableShare } = request;
  if (spec.reach !== undefined) {
    if (hasUnreachableShare)
      throw new InputError(
        '--unreachable does not go with --query reach, since a movement range has no goal',
      );
    return trips.map(({ name, start }) => ({ name, start, reach: spec.reach }));
  }
  const { goals = 1, avoid = 0, units = 0 } = spec;
  if (trips.length * (goals + avoid + units) > MAX_PLACES)
    throw new InputError(
      `--query: these routes would list over ${MAX_PLACES} places in all; ask for fewer routes or places`,
    );
  const generator = new QueryGenerator(map, request);
  return units > 0 ? trips.map((trip) => generator.field(trip, units)) : generator.queries(trips);
}

class QueryGenerator {
  private readonly random: Random;
  private readonly ahead: Reachability;
  private readonly behind: Reachability;
  private readonly open: Int32Array;
  /** No goal was found that is out of range of these sets of reachable nodes. */
  private readonly coversMap = new WeakSet<Int32Array>();
  private reachedIndex: { reached: Int32Array; tree: KDBush } | undefined;
  private knownFinder: Pathfinder | undefined;

  constructor(
    private readonly map: DiscreteMap,
    private readonly request: QueryRequest,
  ) {
    // The trips and their unreachable goals have taken the two seeds before this one.
    this.random = new Random(request.seed + 2);
    this.ahead = new Reachability(map);
    this.behind = new Reachability(map, true);
    this.open = openNodes(map);
  }

  field({ name, start, goal }: Named<Trip>, units: number): object {
    const { map, random } = this;
    const [from, to] = [map.find(start), map.find(goal)];
    const pool = this.hasPath(from, to)
      ? (this.request.region ?? this.behind.from(to))
      : this.ahead.from(from);
    const starts = [start];
    while (starts.length < units) {
      const node = random.pick(pool);
      if (node !== to) starts.push(map.placeOf(node));
    }
    return { name, starts, goal };
  }

  queries(trips: readonly Named<Trip>[]): object[] {
    const { map, open } = this;
    const { spec, hasUnreachableShare } = this.request;
    this.requireSense(trips[0]);
    const movesGoals = Boolean(spec.closest) && !hasUnreachableShare;
    const nodes = movesGoals ? Int32Array.from({ length: map.nodeCount }, (_, node) => node) : open;
    let shortCount = 0;
    const routes = trips.map(({ name, start, goal }, index) => {
      const [from, to] = [map.find(start), map.find(goal)];
      const hasPath = this.hasPath(from, to);
      // With `closest`, every other route is to fall short. One that cannot leaves its turn to the next.
      const isDue = movesGoals && 2 * shortCount <= index;
      const beyond = isDue
        ? this.goalsForClosest(from, nodes)
        : hasPath
          ? []
          : this.goalsOutOfRange(from, to, nodes);
      if (beyond.length > 0) shortCount++;
      else if (!hasPath)
        throw new InputError(
          `--unreachable: on map ${quote(map.name)}, no goal was found that is over ${spec.range} from every place that can be reached`,
        );
      const goals = (beyond.length > 0 ? beyond : this.goalsInReach(from, to)).map((node) =>
        map.placeOf(node),
      );
      const { range, closest, distance, avoid } = spec;
      return {
        name,
        start,
        ...(goals.length > 1 ? { goals } : { goal: goals[0] }),
        ...{ range, closest, distance },
        avoid: avoid ? this.placesToAvoid(start, goals, avoid) : undefined,
      };
    });
    if (movesGoals && shortCount === 0)
      throw new InputError(
        `--query: on map ${quote(map.name)}, every place can be reached, so closest would change nothing; --unreachable 0% runs it all the same`,
      );
    return routes;
  }

  private requireSense({ start, goal }: Trip): void {
    const { map, open } = this;
    const { range, closest, goals = 1, avoid = 0 } = this.request.spec;
    try {
      resolveQuery(map, start, { goals: [goal], range, closest });
    } catch (error) {
      throw error instanceof DataError ? new InputError(`--query: ${error.path[0]} ${error.reason}`) : error;
    }
    if (1 + goals + avoid > open.length)
      throw new InputError(
        `--query: each route needs ${1 + goals + avoid} walkable places, and map ${quote(map.name)} has ${open.length}`,
      );
  }

  private get finder(): Pathfinder {
    this.knownFinder ??= preparePathfinder(this.map.hasNegativeEdges ? 'bfs' : 'astar', this.map);
    return this.knownFinder;
  }

  private hasPath(from: number, to: number): boolean {
    return indexOfSorted(this.ahead.from(from), to) >= 0;
  }

  private find(start: Place, goals: readonly Place[], avoid: readonly Place[]): Answer {
    const { range, closest, distance } = this.request.spec;
    return this.finder.find(start, goals[0], { goals, range, closest, distance, avoid });
  }

  /** A goal that the start is in range of would leave nothing to search for, so it is taken only for want of another. */
  private goalsInReach(from: number, first: number): number[] {
    const pool = this.request.region ?? this.ahead.from(from);
    const goals = this.drawGoals(
      first,
      () => this.random.pick(pool),
      (node) => node !== from && !this.isInRange(from, node),
    );
    return goals.length > 0 ? goals : [first];
  }

  /** Draws those of `nodes` that no reachable place is in range of. The result is empty if it finds none. */
  private goalsOutOfRange(from: number, first: number | undefined, nodes: Int32Array): number[] {
    const { map } = this;
    const { range } = this.request.spec;
    if (!range) return this.goalsOutOfReach(from, first, nodes, () => true);
    const reached = this.ahead.from(from);
    if (this.reachedIndex?.reached !== reached) {
      const tree = new KDBush(reached.length);
      for (const node of reached) tree.add(...(map.position(map.placeOf(node)) as Position));
      this.reachedIndex = { reached, tree: tree.finish() };
    }
    const { tree } = this.reachedIndex;
    const side = range * TOLERANCE;
    return this.goalsOutOfReach(from, first, nodes, (goal) => {
      const [x, y] = map.position(map.placeOf(goal)) as Position;
      return !tree
        .range(x - side, y - side, x + side, y + side)
        .some((at) => this.isInRange(reached[at], goal));
    });
  }

  /** Where walls are thinner than the range, a goal in a wall is the farthest that `closest` can be given. */
  private goalsForClosest(from: number, nodes: Int32Array): number[] {
    const reached = this.ahead.from(from);
    const goals = this.coversMap.has(reached) ? [] : this.goalsOutOfRange(from, undefined, nodes);
    if (goals.length > 0) return goals;
    this.coversMap.add(reached);
    return this.goalsOutOfReach(from, undefined, nodes, () => true);
  }

  private goalsOutOfReach(
    from: number,
    first: number | undefined,
    nodes: Int32Array,
    isFit: (node: number) => boolean,
  ): number[] {
    const reached = this.ahead.from(from);
    if (reached.length === nodes.length) return [];
    const draw = (): number => nthMissing(nodes, reached, this.random.below(nodes.length - reached.length));
    return this.drawGoals(first ?? draw(), draw, isFit);
  }

  private drawGoals(first: number, draw: () => number, isFit: (node: number) => boolean): number[] {
    const { goals: count = 1 } = this.request.spec;
    const tried = new Set<number>();
    const goals: number[] = [];
    for (let node = first, misses = 0; misses < MAX_DRAWS; node = draw()) {
      const isTaken = !tried.has(node) && isFit(node);
      tried.add(node);
      misses = isTaken ? 0 : misses + 1;
      if (isTaken && goals.push(node) === count) break;
    }
    return goals;
  }

  private isInRange(node: number, goal: number): boolean {
    const { map } = this;
    const { range, distance = defaultDistance(map) } = this.request.spec;
    if (!range) return false;
    const here = map.position(map.placeOf(node)) as Position;
    const there = map.position(map.placeOf(goal)) as Position;
    return isAtMost(lengthOf(Math.abs(here[0] - there[0]), Math.abs(here[1] - there[1]), distance), range);
  }

  /**
   * Takes up to half of the places on the way, and the rest beside it. Those on the way must leave a detour, and the
   * others keep clear of that detour, so the route ends as near to its goal as it did.
   */
  private placesToAvoid(start: Place, goals: readonly Place[], count: number): Place[] {
    const { map, random } = this;
    const free = this.find(start, goals, []);
    if (free.path === null) {
      // A route without a path has no way of its own, so it borrows the way to some place that it can reach.
      const other = map.placeOf(random.pick(this.ahead.from(map.find(start))));
      const way = this.finder.find(start, other).path ?? [start];
      return this.placesBeside(way, way, count);
    }
    const shortByOf = (answer: Answer): number => (answer.status === 'ok' ? (answer.shortBy ?? 0) : Infinity);
    const inner = random.shuffle(free.path.slice(1, -1));
    let size = Math.ceil(Math.min(count, inner.length) / 2);
    for (let singles = 0; size > 0 && singles <= MAX_SINGLE_TRIES; size = Math.ceil(size / 2)) {
      const onWay = size > 1 ? inner.slice(0, size) : inner.slice(singles++, singles);
      const detour = this.find(start, goals, onWay);
      if (detour.path && isAtMost(shortByOf(detour), shortByOf(free))) {
        const kept = [...withCorners(detour.path), ...goals, ...onWay];
        return [...onWay, ...this.placesBeside(free.path, kept, count - onWay.length)];
      }
    }
    return this.placesBeside(free.path, [...withCorners(free.path), ...goals], count);
  }

  /** Takes places that are not `kept`, the nearest to the way first. A small region may have too few. */
  private placesBeside(way: readonly Place[], kept: readonly Place[], count: number): Place[] {
    const { map, random } = this;
    const keptNodes = new Set(kept.map((place) => map.find(place)));
    const seen = new Set(way.map((place) => map.find(place)));
    let taken: number[] = [];
    for (let ring = [...seen]; ring.length > 0 && taken.length < count; ) {
      const next: number[] = [];
      for (const node of ring)
        map.forEachSuccessor(node, (neighbor) => {
          if (!seen.has(neighbor)) next.push(neighbor);
          seen.add(neighbor);
        });
      taken = taken.concat(random.shuffle(next.filter((node) => !keptNodes.has(node))));
      ring = next;
    }
    return taken.slice(0, count).map((node) => map.placeOf(node));
  }
}

/** A diagonal move may need the two cells at its sides, so they are listed with the path. */
function withCorners(path: readonly Place[]): Place[] {
  return path.flatMap((to, index): Place[] => {
    const from = path[index - 1];
    return typeof from === 'object' && typeof to === 'object'
      ? [to, [from[0], to[1]], [to[0], from[1]]]
      : [to];
  });
}
