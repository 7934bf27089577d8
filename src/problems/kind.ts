// A kind is a sort of problem that a route can pose. A new kind is a folder beside this file and a line in `registry.ts`.
import type { z } from 'zod';
import type { AnyMap } from '../maps/map.js';
import type { Epoch, Trip } from '../maps/route.js';
import type { Ability, Guarantee, Place } from '../maps/types.js';
import type { DataPath } from '../util/errors.js';
import type { Optimum, PathCheck } from './verify/path.js';

export interface Kind<
  Own extends Problem = Problem,
  Answer = unknown,
  OwnKeys extends RouteKeys = RouteKeys,
  OwnMetrics extends Metrics = Metrics,
> {
  /** Each row stores this name. */
  readonly name: string;
  /** A route that gives one of these keys is of this kind. */
  readonly keys: OwnKeys;
  /** Its routes may have these ends beside those keys. With both, they may also have a `cost`. */
  readonly ends: readonly ('start' | 'goal')[];
  /** The entrants of the kind with this name answer this kind too, with the same preparation. */
  readonly enteredBy?: string;
  /** An entrant takes the problem only if it supports all of these. */
  needs?(problem: Own): readonly Ability[];
  /** Checks a route against its map, and throws a `DataError` whose path starts at the route. */
  parse(route: ParsedRoute<OwnKeys>, places: PlaceReader): Own;
  /** The values, in order, make the route's hash, so they must never change. The type lets no field be forgotten. */
  key(problem: Own): { [Field in keyof Omit<Own, 'kind' | 'epoch'>]: unknown };
  /** Says in a few words what is asked, where the two ends do not. A title has this text as its goal or, if the kind has no start, as its start. */
  describe?(problem: Own): string | undefined;
  /** Counts the problem's parts, such as its quests or its agents. */
  size(problem: Own): number;
  /** Makes a problem for priming that has these ends and takes the same code paths as the model. A short one is quick. */
  primer(model: Own, ends: Trip, length: 'short' | 'long'): Problem | undefined;
  /** Without `findsOptimum`, the verifier checks only that answers are legal. */
  verifier(map: AnyMap, findsOptimum: boolean): Verifier<Own, Answer>;
  /** The metrics drive the row's schema, the kind's table, the CSV columns and what `compare` holds exact. */
  readonly metrics: OwnMetrics;
  readonly terms: Terms;
  readonly generator?: ProblemGenerator;
  /** A run with a route of this kind uses this protocol unless it names another. */
  readonly protocol?: 'once';
}

/**
 * A problem is what an entrant is asked. It is plain data, and only its own kind looks past these fields. A primer has
 * the same keys in the same order as its model, or V8 would discard on a measured problem the code that priming compiled.
 */
export interface Problem {
  readonly kind: string;
  readonly start: Place;
  readonly goal: Place | null;
  /** Only a route of a scenario has an epoch. */
  readonly epoch?: Epoch;
}

/** A route is a problem with the name and the labels that its file gives it. */
export interface Route {
  readonly name: string;
  readonly problem: Problem;
  /** The route file states this optimum, which is `Infinity` if it says that there is no path. */
  readonly publishedCost: number | undefined;
  /** The published cost may be this far from the optimum, if that is more than the usual tolerance. */
  readonly costRounding?: number;
  readonly bucket?: number;
  readonly group?: string;
  readonly sweep?: string;
}

/** Each key's schema must accept a missing value, since the routes of other kinds lack the key. */
export type RouteKeys = Readonly<Record<string, z.ZodType>>;

export type ParsedRoute<Own extends RouteKeys> = { readonly start: Place; readonly goal?: Place | null } & {
  readonly [Key in keyof Own]: z.output<Own[Key]>;
};

/** Checks the places of one route against its map. In both methods, `at` is the path from the route to the value. */
export interface PlaceReader {
  readonly map: AnyMap;
  /**
   * Requires a place where an agent can stand, and writes it as the map does: a position becomes its node.
   * A message calls the place by its `role`, which is the last key of `at` unless it is given.
   */
  openPlace(place: Place, at: DataPath, role?: string): Place;
  /** Runs `resolve`, and adds the route and the path to any `InputError` that it throws. */
  within<Result>(at: DataPath, resolve: () => Result): Result;
}

/** A metric is a field that a kind adds to its rows. */
export interface Metric {
  readonly unit: 'count' | 'time' | 'list';
  /** A metric with a column heading is shown in the kind's own table. */
  readonly column?: string;
  /** Shortens an item of a list for that table. */
  abbreviate?(item: string): string;
  /** `compare` takes a rise in a gated metric for a regression. */
  readonly isGated?: boolean;
  /** Of this gated metric, a fall is the regression. */
  readonly isMoreBetter?: boolean;
  /** A value of 0 is the usual one, so it earns a row no line in the kind's table. */
  readonly hidesZero?: boolean;
}

export type Metrics = Readonly<Record<string, Metric>>;

/** Messages and reports use these words for a kind. */
interface Terms {
  /** This plural noun names the parts that `size` counts. A metric of the same name stores the count in a row. */
  readonly parts: string;
  readonly entrant: string;
  readonly answer: string;
  /** Where kinds share their entrants, this plural noun says which routes a ranking is about. */
  readonly topic?: string;
  /** A kind whose answers have no cost has these words, with which the verdict goes on after "verified". */
  readonly checked?: string;
  /** A built-in pathfinder gives this reason for not taking the kind's problems. */
  readonly refusal?: string;
  /** A kind has a scoring if its answers cannot be held to a known optimum. */
  readonly scoring?: Scoring;
}

export interface Scoring {
  /** Tables give the cost this name. */
  readonly cost: string;
  /** No cost is under this metric, so a row's excess is measured from it. */
  readonly floor: string;
  /** This metric is shown beside the cost. */
  readonly headline: string;
  /** The verdict goes on with these words after "verified". */
  readonly checked: string;
}

/** A verifier checks the answers on one map. It runs in the run's own process, and shares no search code with the entrants. */
export interface Verifier<Own extends Problem = Problem, Answer = unknown> {
  /** Returns `undefined` if there is no single optimum, or if it is too hard to find. */
  optimum(problem: Own): Optimum | undefined;
  verify(problem: Own, answer: Answer, guarantee: Guarantee, optimum: Optimum | undefined): AnswerCheck;
  /** Says why a cost breaks its guarantee, given a rival's legal answer. The cost of "no path" is `Infinity`. */
  whyNotOptimal?(problem: Own, cost: number, rivalCost: number, bound?: number): string | undefined;
}

export interface AnswerCheck extends PathCheck {
  readonly path: Place[] | null;
  /** Where an answer has several paths, `path` holds them one after another, and this list has their lengths. */
  readonly lengths?: number[];
  /** Where an answer has pickups and deliveries, each was made at this index of `path`. */
  readonly stops?: number[];
  /** The row takes these fields: `steps`, `expanded`, `relaxations` and the kind's own metrics. */
  readonly fields: Readonly<Record<string, number | string[] | null>>;
}

/** A run stores at most this many places of answers with several paths. A plan of a thousand agents has a few hundred thousand. */
export const MAX_PLAN_PLACES = 1_000_000;

export interface GenerateRequest {
  readonly count: number;
  readonly size: number;
  readonly seed: number;
}

/** A generator makes seeded random problems of a given size. */
export interface ProblemGenerator {
  /** This name is the word after `generate`, and the flag that gives the size. */
  readonly name: string;
  /** `generate --help` shows the summary, and `run --help` shows the flag's help. */
  readonly summary: string;
  readonly flagHelp: string;
  readonly defaultSize: number;
  readonly maxSize: number;
  /** Returns routes as a file holds them, within the region if there is one. */
  generate(map: AnyMap, request: GenerateRequest, region?: Int32Array): object[];
  /**
   * Makes routes of that size out of a file's routes. A file's only route has an empty name.
   * It throws a `DataError` whose path is empty or starts at a route's index.
   */
  combine?(routes: readonly Route[], size: number): Route[];
}
