// Other folders learn about the kinds only through this file, which works everything out from the registry.

import type { z } from 'zod';
import type { SearchProblem, Trip } from '../maps/route.js';
import { hasChanges } from '../maps/route.js';
import type { Place, Update } from '../maps/types.js';
import { CHANGE_METRICS, SCENARIO_METRICS, withChanges } from './changes/changes.js';
import type { CHANGE_KEYS } from './changes/read.js';
import type { Kind, Metric, Metrics, Problem } from './kind.js';
import { REGISTERED_KINDS } from './registry.js';

export const KINDS = REGISTERED_KINDS as readonly Kind[];

/** A route with only a start and a goal is of this kind, and any pathfinder answers it. */
export const PLAIN_KIND = KINDS[0];

/** These metrics belong to an algorithm, whatever the kind. */
const REAL_TIME_METRICS = {
  /** A step of a real-time search looks ahead, learns and moves. The figure is the median over the calls. */
  slowestStepMs: { unit: 'time', column: 'slowest step' },
} as const satisfies Metrics;

type Registered = (typeof REGISTERED_KINDS)[number];
type AllOf<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type AllKeys = AllOf<Registered['keys']> & typeof CHANGE_KEYS;
type AllMetrics = AllOf<Registered['metrics']> &
  typeof CHANGE_METRICS &
  typeof SCENARIO_METRICS &
  typeof REAL_TIME_METRICS;

/** Each of these keys of a route is also the option that gives the size of generated routes. */
export type SizeKey = keyof typeof CHANGE_KEYS | 'agents';

export const SIZE_KEYS = [...KINDS.flatMap(({ generator }) => generator?.name ?? []), 'changes'];

/** The library takes a route in this form. A route of a kind without ends has no `start`. */
export type RouteDefinition = { name?: string; goal?: Place; cost?: number; update?: Partial<Update> } & {
  -readonly [Key in keyof AllKeys]?: z.input<AllKeys[Key]>;
} & ({ start: Place } | { start?: undefined; agents: unknown } | { start?: undefined; starts: unknown });

/** A row has the metrics of every kind, as `null` where they are not its own. */
export type MetricFields = {
  -readonly [Field in keyof AllMetrics]:
    | (AllMetrics[Field] extends { unit: 'list' } ? string[] : number)
    | null;
};

export type MetricField = keyof MetricFields;

/** Each group of metrics has a table of its own. */
export const METRIC_GROUPS: readonly Metrics[] = [
  ...KINDS.map(({ metrics }) => metrics),
  CHANGE_METRICS,
  SCENARIO_METRICS,
  REAL_TIME_METRICS,
];

export function entriesOf(metrics: Metrics): [MetricField, Metric][] {
  return Object.entries(metrics) as [MetricField, Metric][];
}

export const METRICS = METRIC_GROUPS.flatMap(entriesOf);

const KINDS_BY_NAME = new Map(KINDS.map((kind) => [kind.name, kind]));
const CHANGING_KINDS = new Map(KINDS.map((kind) => [kind.name, withChanges(kind)]));

export function kindCalled(name: string): Kind {
  return KINDS_BY_NAME.get(name) as Kind;
}

/** A problem with changes is still of its own kind, but is hashed, primed and verified as a walk. */
export function kindOf(problem: Problem): Kind {
  return (hasChanges(problem) ? CHANGING_KINDS : KINDS_BY_NAME).get(problem.kind) as Kind;
}

export function plainProblem({ start, goal }: Trip): Problem & Trip {
  return { kind: PLAIN_KIND.name, start, goal };
}

export function isPlain(problem: Problem): problem is Problem & Trip {
  return kindOf(problem) === PLAIN_KIND && PLAIN_KIND.needs?.(problem).length === 0;
}

export function isSearchProblem(problem: Problem): problem is SearchProblem {
  const { name, enteredBy = name } = kindOf(problem);
  return enteredBy === PLAIN_KIND.name && !hasChanges(problem);
}

/** Such a row was walked on a map other than the stored one. */
export function isChangingRow({ replans }: MetricFields): boolean {
  return replans !== null;
}

/** Two right answers to such a row's route need not cost the same, even if both are optimal. */
export function hasOwnOptimum(row: MetricFields): boolean {
  return isChangingRow(row) || Boolean(row.shortBy);
}

export function metricGroupsOf(row: MetricFields): Metrics[] {
  return METRIC_GROUPS.filter((metrics) =>
    entriesOf(metrics).some(
      ([field, { hidesZero }]) => row[field] !== null && !(hidesZero && row[field] === 0),
    ),
  );
}

/** Returns the words for a kind's routes, if its entrants may also be ranked on another of these kinds. */
export function topicOf(kind: Kind, kinds: readonly Kind[]): string | undefined {
  const isShared = kind.enteredBy !== undefined || kinds.some(({ enteredBy }) => enteredBy === kind.name);
  return isShared ? kind.terms.topic : undefined;
}

/** A route of such a kind has one right cost, which the verifier can search for. */
export function hasKnownCost({ terms }: Kind): boolean {
  return terms.scoring === undefined && terms.checked === undefined;
}

/** A route of a kind without a start is shown by its name alone. */
export function hasEnds({ ends }: Kind): boolean {
  return ends.includes('start');
}
