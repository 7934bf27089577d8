import type { MapDefinition } from '../../maps/definition.js';
import { type AnyMap, type DiscreteMap, discrete } from '../../maps/map.js';
import type { Place } from '../../maps/types.js';
import type { Failed } from '../../problems/solver.js';
import type { CaseRoute } from './case-routes.js';
import type { TestCase } from './test-cases.js';

export interface Failure {
  readonly kind: 'failure';
  readonly map: AnyMap;
  /** The definition is `null` for a user's level that is too large to copy. */
  readonly definition: TestCase['map'] | null;
  /** The prepared entrant was asked these routes in order, and failed the last. */
  readonly routes: readonly CaseRoute[];
  readonly status: Exclude<Failed['status'], 'unsupported'>;
  readonly note: string;
  /** The answer is of the last route's kind, and has these places. Both are `null` if the entrant gave none. */
  readonly answer: unknown;
  readonly places: readonly Place[] | null;
}

export interface DiscreteFailure extends Failure {
  readonly map: DiscreteMap;
  readonly definition: MapDefinition | null;
}

/** A failure cannot be on a mesh if its routes have changes or many agents. */
export function onDiscreteMap(failure: Failure): DiscreteFailure {
  const { map, definition } = failure;
  return { ...failure, map: discrete(map), definition: definition as MapDefinition | null };
}

export type CaseResult =
  Failure | { readonly kind: 'passed' } | { readonly kind: 'unsupported'; readonly note: string };

export function failedRoute({ routes }: Failure): CaseRoute {
  return routes[routes.length - 1];
}
