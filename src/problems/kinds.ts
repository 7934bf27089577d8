// What follows from the registry: all that other folders know of the kinds.
import type { z } from 'zod';
import { type Entrant, whyNot } from '../entrants/entrant.js';
import { groupBy } from '../model/collections.js';
import type { Place } from '../model/contracts.js';
import { type AnyMap, type MapData, mapFromData } from '../model/map.js';
import type { Metric, Problem, ProblemKind, Scoring } from './kind.js';
import { PROBLEM_KINDS } from './registry.js';

export const KINDS = PROBLEM_KINDS as readonly ProblemKind[];

type Registered = (typeof PROBLEM_KINDS)[number];
type AllOf<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type AllKeys = AllOf<Registered['keys']>;
type AllMetrics = AllOf<Registered['metrics']>;

/** A route as the library takes it. One of agents has no `start`. */
export type RouteDefinition = { name?: string; goal?: Place; cost?: number } & {
  -readonly [Key in keyof AllKeys]?: z.input<AllKeys[Key]>;
} & ({ start: Place } | { start?: undefined; agents: unknown });

/** Every kind's fields. A row has them all, as `null` where they are not its own. */
export type KindFields = {
  -readonly [Field in keyof AllMetrics]:
    | (AllMetrics[Field] extends { unit: 'list' } ? string[] : number)
    | null;
};

export type KindField = keyof KindFields;

export function metricsOf({ metrics }: ProblemKind): [KindField, Metric][] {
  return Object.entries(metrics) as [KindField, Metric][];
}

export const METRICS = KINDS.flatMap(metricsOf);

export const DRAWINGS = KINDS.flatMap(({ drawing }) => drawing ?? []);

const SCORED = KINDS.flatMap(({ race }) => (race?.scoring ? [race] : []));

const FIELDS_BY_KIND = KINDS.map((kind) => ({ kind, fields: Object.keys(kind.metrics) as KindField[] }));

export function kindOf({ kind }: Problem): ProblemKind {
  return KINDS.find(({ name }) => name === kind) as ProblemKind;
}

/** The kinds whose metrics a stored row has: none for a trip, and two for a tour on a changing map. */
export function kindsOfRow(row: KindFields): ProblemKind[] {
  return FIELDS_BY_KIND.filter(({ fields }) => fields.some((field) => row[field] !== null)).map(
    ({ kind }) => kind,
  );
}

/** Of the row's kind, if that has one. */
export function scoringOf(row: KindFields): Scoring | undefined {
  return SCORED.find(({ size }) => row[size as KindField] !== null)?.scoring;
}

/** Whether the row's `start` and `goal` say what its route is. */
export function hasEnds(row: KindFields): boolean {
  return !kindsOfRow(row).some(({ hasNoEnds }) => hasNoEnds);
}

/** Why an entrant cannot take this problem, whatever the map. */
export function whyNotProblem(entrant: Entrant, problem: Problem): string | undefined {
  return whyNot(entrant, kindOf(problem).demand(problem));
}

export function isDefaultFor(entrant: Entrant, problem: Problem): boolean {
  return kindOf(problem).isDefault(entrant) && whyNotProblem(entrant, problem) === undefined;
}

export function readyMap(map: AnyMap, problems: readonly Problem[]): MapData {
  let { data } = map;
  for (const [kind, own] of groupBy(problems, kindOf))
    data = kind.readyMap?.(data === map.data ? map : mapFromData(data), own) ?? data;
  return data;
}
