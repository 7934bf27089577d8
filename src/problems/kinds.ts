// Other folders learn about the kinds only through this file, which works everything out from the registry.

import type { z } from 'zod';
import type { Trip } from '../maps/route.js';
import { hasChanges } from '../maps/route.js';
import type { Place } from '../maps/types.js';
import { CHANGE_METRICS, withChanges } from './changes/changes.js';
import { CHANGE_KEYS } from './changes/read.js';
import type { Kind, Metric, Metrics, Problem } from './kind.js';
import { REGISTERED_KINDS } from './registry.js';

export const KINDS = REGISTERED_KINDS as readonly Kind[];

/** `check` and `trace` take only plain routes, and any pathfinder answers them. */
export const PLAIN_KIND = KINDS[0];

type Registered = (typeof REGISTERED_KINDS)[number];
type AllOf<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type AllKeys = AllOf<Registered['keys']> & typeof CHANGE_KEYS;
type AllMetrics = AllOf<Registered['metrics']> & typeof CHANGE_METRICS;

/** Each of these keys of a route is also the option that gives the size of generated routes. */
export type SizeKey = keyof AllKeys;

export const SIZE_KEYS = [...new Set([...KINDS.map(({ keys }) => keys), CHANGE_KEYS].flatMap(Object.keys))];

/** The library takes a route in this form. A route of a kind without ends has no `start`. */
export type RouteDefinition = { name?: string; goal?: Place; cost?: number } & {
  -readonly [Key in keyof AllKeys]?: z.input<AllKeys[Key]>;
} & ({ start: Place } | { start?: undefined; agents: unknown });

/** A row has the metrics of every kind, as `null` where they are not its own. */
export type MetricFields = {
  -readonly [Field in keyof AllMetrics]:
    | (AllMetrics[Field] extends { unit: 'list' } ? string[] : number)
    | null;
};

export type MetricField = keyof MetricFields;

type KindOfRow = MetricFields & { readonly kind: string };

/** Each group of metrics has a table of its own. Stored columns follow this order, in which changes came before later kinds. */
export const METRIC_GROUPS: readonly Metrics[] = KINDS.map(({ metrics }) => metrics)
  .toSpliced(2, 0, CHANGE_METRICS)
  .filter((metrics) => Object.keys(metrics).length > 0);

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
  return kindOf(problem) === PLAIN_KIND;
}

/** Such a row was walked on a map other than the stored one, and two optimal answers need not cost the same. */
export function isChangingRow({ replans }: MetricFields): boolean {
  return replans !== null;
}

export function metricGroupsOf(row: KindOfRow): Metrics[] {
  return [kindCalled(row.kind).metrics, ...(isChangingRow(row) ? [CHANGE_METRICS] : [])];
}
