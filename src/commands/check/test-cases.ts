import type { AnyDefinition, MapDefinition } from '../../maps/definition.js';
import { randomRoutes } from '../../maps/generate/routes.js';
import type { AnyMap, DiscreteMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import type { Ability, Cell, Place } from '../../maps/types.js';
import type { DrawnAnswer, DrawnRoute } from '../../reports/text-map.js';
import { Random } from '../../util/random.js';
import type { CaseRoute } from './case-routes.js';

/** A test case is a map with routes that one instance must answer in order. */
export interface TestCase<Definition = AnyDefinition> {
  readonly map: Definition;
  readonly routes: readonly CaseRoute[];
}

/** A plain case has only plain routes. */
export interface PlainCase<Definition = AnyDefinition> extends TestCase<Definition> {
  readonly routes: readonly Trip[];
}

/**
 * A family generates test cases on one type of map. Rules and size are generated apart, so that when a
 * pathfinder refuses a case, the caller can learn which was the cause.
 */
export interface TestCaseFamily<Rules = unknown, Size = unknown, Definition = AnyDefinition> {
  readonly type: AnyDefinition['type'];
  /** The line that reports a pass ends with these words. */
  readonly caveat?: string;
  /**
   * Returns the size of the nth of `count` cases. Early cases are tiny, so that most first failures are small
   * already.
   */
  randomSize(nth: number, count: number, random: Random): Size;
  /** The rules are plain data. A test case has every feature that its rules name. */
  randomRules(size: Size, random: Random): Rules;
  generate(rules: Rules, size: Size, random: Random): PlainCase<Definition>;
  /** May return a map with more features, which the case's routes still fit. That map is then tried first. */
  variant(
    plainCase: PlainCase<Definition>,
    size: Size,
    abilities: readonly Ability[],
    random: Random,
  ): Definition | undefined;
  placesIn(size: Size): number;
  /** Returns similar sizes that a pathfinder may accept instead of this size. */
  similarSizes(size: Size): Size[];
}

/**
 * A simplification sees a test case as a list of parts, and can remove any run of them. The last route of the
 * case is the one that fails.
 */
export interface Simplification<Definition = AnyDefinition> {
  /** The simpler case asks many routes, in the hope that one fails. That one is then tried alone. */
  readonly triesManyRoutes?: boolean;
  parts(testCase: TestCase<Definition>): number;
  /** Returns `undefined` if what is left is not a valid case. The caller drops the routes that no longer fit the map. */
  without(testCase: TestCase<Definition>, first: number, count: number): TestCase<Definition> | undefined;
}

export const earlierRoutes: Simplification = {
  parts: ({ routes }) => routes.length - 1,
  without: ({ map, routes }, first, count) => ({ map, routes: routes.toSpliced(first, count) }),
};

/** A case type says how to shrink, save and draw the test cases of one type of definition. */
export interface CaseType<Definition = AnyDefinition> {
  /** The simplifications that remove the most come first. */
  simplifications(random: Random): Simplification<Definition>[];
  /** Returns the definition without the entries that nothing in it uses. */
  tidy(map: Definition): Definition;
  /** Draws the map and the answers in characters, or returns `undefined` if the map is too large. */
  draw(map: Definition, route: DrawnRoute, answers: readonly DrawnAnswer[]): string[] | undefined;
}

/** Only a discrete map can change, or have many agents. */
export interface DiscreteCaseType<Definition = MapDefinition> extends CaseType<Definition> {
  /** Returns the definition with the cells or the edges of `changed`, which is its map after some changes. It is only for drawing. */
  asChanged(map: Definition, changed: DiscreteMap): Definition;
  /** Draws the map once for each panel, above any key that starts with these words. A map that has no picture is listed. */
  drawPanels(map: Definition, panels: readonly Panel[], key?: string): string[] | undefined;
}

/** A panel is a picture of the map, with a character on some of its places. */
export interface Panel {
  readonly title: string;
  readonly marks: readonly (readonly [Place, string])[];
}

/** The two cases of a probe ask the same routes, which have paths only in the first. */
export type Probe = [open: PlainCase, closed: PlainCase];

const PAIRS = 9;

/**
 * Returns the `given` pairs and random pairs, which may have no path. A return trip, a repeat, and a trip
 * whose start is its goal follow them.
 */
export function tripsAmong(places: readonly Place[], random: Random, given: readonly Trip[] = []): Trip[] {
  const pairs = Array.from(
    { length: PAIRS },
    (_, index): Trip => given[index] ?? { start: random.pick(places), goal: random.pick(places) },
  );
  const { start, goal } = pairs[0];
  return [...pairs, { start: goal, goal: start }, { start, goal }, { start: goal, goal }];
}

const REACHABLE_IN_A_ROW = 48;

/**
 * Returns plain routes for a user's own level. Most have a path, and every few dozen are followed by the edge
 * cases of `tripsAmong` on their endpoints.
 */
export function levelTrips(level: AnyMap, count: number, seed: number, region?: Int32Array): Trip[] {
  const random = new Random(seed);
  const reachable = randomRoutes(level, count, seed, region).map(
    ({ start, goal }): Trip => ({ start, goal }),
  );
  const all: Trip[] = [];
  for (let first = 0; all.length < count; first += REACHABLE_IN_A_ROW) {
    const trips = reachable.slice(first, first + REACHABLE_IN_A_ROW);
    const ends = trips.flatMap(({ start, goal }) => [start, goal]);
    all.push(...trips, ...tripsAmong(ends, random));
  }
  return all.slice(0, count);
}

export function openCells(rows: readonly string[]): Cell[] {
  return rows.flatMap((row, y) => [...row].flatMap((symbol, x): Cell[] => (symbol === '#' ? [] : [[x, y]])));
}

/** Queries and variants have their own random numbers, so a seed's plain routes do not depend on them. */
export function randomForAdditions(seed: number): Random {
  return new Random(~seed);
}
