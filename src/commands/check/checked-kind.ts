// A checked kind holds all that `check` does differently for one kind of entrant. `kinds.ts` lists them.
import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import type { AnswerCheck, Problem, Verifier } from '../../problems/kind.js';
import type { Random } from '../../util/random.js';
import type { CaseRoute } from './case-routes.js';
import type { Failure } from './failure.js';
import type { Scope } from './grid-cases.js';
import type { Probe, Simplification, TestCaseFamily } from './test-cases.js';

/** A checked level is the user's own map, which takes the place of generated maps. */
export interface CheckedLevel {
  readonly map: AnyMap;
  /** Routes keep to these nodes. Without a region, they use the whole map. */
  readonly region: Int32Array | undefined;
}

export interface SearchSettings {
  readonly level: CheckedLevel | undefined;
  readonly scope: Scope;
  /** The count is of maps, or of routes if there is a level. */
  readonly count: number;
  readonly seed: number;
}

export interface RouteSource {
  /** Returns the routes for a generated map, which came with these trips. */
  routesOn(
    map: AnyMap,
    trips: readonly Trip[],
    entrant: Entrant,
    scope: Scope,
    random: Random,
  ): Iterable<CaseRoute>;
  levelRoutes(level: CheckedLevel, entrant: Entrant, settings: SearchSettings): Iterable<CaseRoute>;
}

export interface CheckedKind extends RouteSource {
  /** A level gets this many routes, unless `--count` says otherwise. */
  readonly levelRouteCount: number;
  /** A mesh gets this many instead, and only a kind that has the count can be checked on meshes. */
  readonly meshRouteCount?: number;
  /** By default, a call may take this many times as long as a pathfinder's. */
  readonly timeFactor: number;
  /** An entrant that gives up passes only if it answers some route that `isTelling`. The words say what the rest lack. */
  readonly untelling: string;
  /** An entrant that never gave up counts as checked only if it was asked such a route. */
  readonly needsTellingAnswer?: boolean;

  /** Returns the families of generated maps, in the order in which they are tried. */
  families(scope: Scope): TestCaseFamily[];

  /** Returns the source of routes between which the map changes, if the entrant could go stale. */
  scenarios?(entrant: Entrant, scope: Scope): RouteSource | undefined;

  /** Returns the entrant with parameters under which it keeps to the time limit. */
  withinTime?(entrant: Entrant, timeoutMs: number): Entrant;
  /** Makes the checks that the kind's verifier leaves out. */
  verifyFurther?(verified: AnswerCheck, asked: Asked): AnswerCheck;
  /** Tells whether a right answer shows that the entrant can find a way. */
  isTelling(route: CaseRoute, verified: AnswerCheck): boolean;

  /** Shrinking keeps to the routes that a right entrant can be expected to answer in time. */
  isFair?(route: CaseRoute, map: AnyMap, entrant: Entrant): boolean;
  routeSimplifications(scope: Scope, random: Random): Simplification[];
  probe?(failure: Failure): Probe | undefined;
  /** Returns the scopes in which this failure might not have come about. */
  otherScopes(failure: Failure, entrant: Entrant, settings: SearchSettings): Scope[];
  /** Each cause is a sentence. The failure has been shrunk, so it has only what the fault needs. */
  likelyCauses(shrunk: Failure, entrant: Entrant): string[];
  draw(shrunk: Failure, entrant: Entrant): string[] | undefined;
  /** `run` finds the fault only if it also runs this algorithm. */
  rival?(shrunk: Failure, entrant: Entrant): string | undefined;
}

export interface Asked {
  readonly map: AnyMap;
  readonly entrant: Entrant;
  readonly route: CaseRoute;
  readonly problem: Problem;
  readonly verifier: Verifier;
}
