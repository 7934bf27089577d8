import type { z } from 'zod';
import type { Demand, Entrant } from '../entrants/entrant.js';
import type { Place, Pledge } from '../model/contracts.js';
import type { DataPath } from '../model/errors.js';
import type { AnyMap, MapData } from '../model/map.js';
import type { Trip } from '../model/route.js';
import type { Optimum, Verdict } from '../verify/verifier.js';

/**
 * What an entrant is asked. It is plain data, and only its own kind looks past these fields. Within a kind all have the
 * same keys in the same order, or V8 would throw away on a measured problem the code that priming had it compile.
 */
export interface Problem {
  readonly kind: string;
  readonly start: Place;
  readonly goal: Place | null;
}

/** A problem as a route file gives it. */
export interface Route {
  readonly name: string;
  readonly problem: Problem;
  /** The optimum that the file states. */
  readonly publishedCost: number | undefined;
  /** These three only label its rows. */
  readonly bucket?: number;
  readonly group?: string;
  readonly sweep?: string;
}

/** A field that a kind adds to its rows. */
export interface Metric {
  readonly unit: 'count' | 'time' | 'list';
  /** Its heading in the kind's own table, if it is shown there. */
  readonly column?: string;
  /** For a list: how that table writes an item. */
  abbreviate?(item: string): string;
  /** Whether `compare` takes a rise in it for a regression. */
  readonly isGated?: boolean;
}

export type Metrics = Readonly<Record<string, Metric>>;

/** The keys that a kind adds to a route in a JSON file. Each needs a default, since other kinds' routes lack it. */
export type Keys = Readonly<Record<string, z.ZodType>>;

export type Given<Own extends Keys> = { readonly start: Place; readonly goal?: Place | null } & {
  readonly [Key in keyof Own]: z.output<Own[Key]>;
};

/** Checks the places of one route against its map. `at` leads from the route to the part in hand. */
export interface Placer {
  readonly map: AnyMap;
  /** A place where one can stand, written as the map writes it: a position becomes its node. */
  standing(place: Place, at: DataPath): Place;
  /** Says where it is, if `resolve` throws an `InputError`. */
  within<Result>(at: DataPath, resolve: () => Result): Result;
}

export interface Judgement extends Omit<Verdict, 'status'> {
  readonly status: Verdict['status'] | 'gave-up';
  /** What was walked. */
  readonly path: Place[] | null;
  /** Where several walked at once, `path` has their walks one after another, and this has the length of each. */
  readonly lengths?: number[];
  /** For the row: `steps`, `expanded`, `relaxations` and the kind's own metrics. */
  readonly fields: Readonly<Record<string, number | string[] | null>>;
}

/** Verifies the answers on one map, in the run's own process. */
export interface Judge<Own extends Problem = Problem, Answer = unknown> {
  /** `undefined` if there is no one optimum, or it is too hard to find. */
  optimum(problem: Own): Optimum | undefined;
  judge(problem: Own, answer: Answer, pledge: Pledge, optimum: Optimum | undefined): Judgement;
  /** For a kind in which one entrant's legal answer can prove another's too dear. A denial costs `Infinity`. */
  whyOutdone?(problem: Own, cost: number, rivalCost: number, bound?: number): string | undefined;
}

/** For a kind whose answers are not held to a known optimum: how tables show them. */
export interface Scoring {
  /** What its cost is called. */
  readonly cost: string;
  /** The metric that no cost is under. A row's excess is over this. */
  readonly floor: string;
  /** The metric that stands beside the cost. */
  readonly headline: string;
  /** How the verdict goes on after "verified". */
  readonly checked: string;
}

/** How a kind's problems are drawn at random. */
export interface Drawing {
  /** The word after `generate`, and the flag and the suite's key that give a problem's size. */
  readonly name: string;
  /** For the help of `generate`. */
  readonly summary: string;
  readonly usualSize: number;
  readonly largestSize: number;
  /** Routes as a file holds them, within that region if there is one. */
  draw(map: AnyMap, request: Record<'count' | 'size' | 'seed', number>, region?: Int32Array): object[];
  /**
   * For a kind that can also be made of a file's routes: those of that size. They have no name if they are the file's only one.
   * It throws a `DataError` whose path starts at a route's index, or is empty.
   */
  gather?(routes: readonly Route[], size: number): Route[];
}

/** A kind of problem. A new one is a folder like those beside this file, and a line in `registry.ts`. */
export interface ProblemKind<
  Own extends Problem = Problem,
  Answer = unknown,
  OwnKeys extends Keys = Keys,
  OwnMetrics extends Metrics = Metrics,
> {
  readonly name: Own['kind'];
  readonly keys: OwnKeys;
  /** They drive the row's schema, the kind's table, both directions of CSV and the exact gate. */
  readonly metrics: OwnMetrics;
  /** For a kind with entrants of its own: what they are called, and the metric that is a problem's size. */
  readonly race?: {
    readonly entrant: string;
    readonly size: string;
    readonly answer: string;
    readonly scoring?: Scoring;
  };
  /** Its routes have only its own keys: no `start`, `goal` or `cost`. */
  readonly hasNoEnds?: boolean;
  /** For a run that has such a route, and names no protocol. */
  readonly protocol?: 'once';
  /** Its answers were walked on a map other than the stored one, and need not cost the same to be optimal. */
  readonly changesMap?: boolean;
  readonly drawing?: Drawing;

  /** Of the kinds that claim a route, the last in the registry gets it. */
  claims(given: Given<OwnKeys>): boolean;
  /** Throws a `DataError` whose path starts at the route. */
  read(given: Given<OwnKeys>, placer: Placer): Own;
  /** The values, in order, make the route's hash, so they must never change. The type lets no field be forgotten. */
  identity(problem: Own): Record<Exclude<keyof Own, 'kind'>, unknown>;

  /** The metrics that every row has, whatever came of it. */
  facts?(problem: Own): Record<string, number>;
  demand(problem: Own): Demand;
  /** Of the entrants that can take the problem, those that do when `--algorithms` is not given. */
  isDefault(entrant: Entrant): boolean;
  /** A quick problem between these two places that takes the same paths through the code, for priming. */
  miniature(problem: Own, trip: Trip): Problem;
  /** A problem like a measured one, for priming, where moving its ends would not make another. */
  pilot?(problem: Own): Problem | undefined;
  /** The map as a timing process needs it for these problems. */
  readyMap?(map: AnyMap, problems: readonly Own[]): MapData;
  judge(map: AnyMap, inFull: boolean): Judge<Own, Answer>;
}
