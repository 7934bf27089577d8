import type { GraphDefinition, GridDefinition } from '../formats/map-definition.js';
import type { Place } from '../model/contracts.js';
import type { AnyMap } from '../model/map.js';
import { Random } from '../model/random.js';
import type { Trip } from '../model/route.js';
import { randomRoutes } from './routes.js';

/** A map with queries to be asked of one instance, in order. */
export interface Puzzle<Definition = GridDefinition | GraphDefinition> {
  readonly map: Definition;
  readonly routes: readonly Trip[];
}

/** Puzzles of one type of map. Rules and size are drawn apart, so that whoever is refused one can learn which was the cause. */
export interface PuzzleFamily<Rules = unknown, Size = unknown> {
  readonly type: 'grid' | 'graph';
  /** For the nth of `count` puzzles. Early ones are tiny, so that most first failures are small already. */
  drawSize(nth: number, count: number, random: Random): Size;
  /** Plain data. A puzzle has every feature that its rules name. */
  drawRules(size: Size, random: Random): Rules;
  draw(rules: Rules, size: Size, random: Random): Puzzle;
  placesIn(size: Size): number;
  /** Sizes near this one that a pathfinder may take in its place. */
  sizesLike(size: Size): Size[];
}

const PAIRS = 9;
/** What `queriesAmong` gives. */
export const QUERIES_A_PUZZLE = PAIRS + 3;

/** The `given` pairs and random ones, which may be cut off from each other; then a return trip, a repeat, and a start that is the goal. */
export function queriesAmong(places: readonly Place[], random: Random, given: readonly Trip[] = []): Trip[] {
  const pairs = Array.from(
    { length: PAIRS },
    (_, index): Trip => given[index] ?? { start: random.pick(places), goal: random.pick(places) },
  );
  const { start, goal } = pairs[0];
  return [...pairs, { start: goal, goal: start }, { start, goal }, { start: goal, goal }];
}

const REACHABLE_IN_A_ROW = 48;

/** For a user's own level: mostly routes that have a path, and after every few dozen the awkward ones among their ends. */
export function levelQueries(level: AnyMap, count: number, seed: number, region?: Int32Array): Trip[] {
  const random = new Random(seed);
  const reachable = randomRoutes(level, count, seed, region);
  const queries: Trip[] = [];
  for (let first = 0; queries.length < count; first += REACHABLE_IN_A_ROW) {
    const trips = reachable.slice(first, first + REACHABLE_IN_A_ROW);
    const ends = trips.flatMap(({ start, goal }) => [start, goal]);
    queries.push(...trips, ...queriesAmong(ends, random));
  }
  return queries.slice(0, count);
}
