import { isDeepStrictEqual } from 'node:util';
import { median } from 'simple-statistics';
import type { AnyMap } from '../../maps/map.js';
import { costsAgree, type Update } from '../../maps/types.js';
import { sourceCalled, whyNotProblem } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import type { Measured, Outcome } from '../../measure/primed-runner.js';
import type { Answers } from '../../measure/schedule.js';
import type { AnswerCheck, Problem, Route } from '../../problems/kind.js';
import { hasEnds, isPlain, kindOf } from '../../problems/kinds.js';
import { isFailed } from '../../problems/solver.js';
import { Verifiers } from '../../problems/verifiers.js';
import { GAVE_UP, type Optimum } from '../../problems/verify/path.js';
import { optimumAmong, routeHash } from '../../results/routes.js';
import {
  EMPTY_ROW,
  type Row,
  type Status,
  type StoredMap,
  type StoredPath,
  type StoredProtocol,
} from '../../results/schema.js';
import { setSpeedups } from '../../results/speedups.js';
import { meanInterval } from '../../results/stats/intervals.js';
import { getOrCreate } from '../../util/collections.js';
import { summarise, tidy } from '../../util/statistics.js';
import type { Job } from './job.js';

export interface RowSettings {
  readonly entrants: readonly Entrant[];
  readonly updates?: readonly Update[];
  readonly machineId: string;
  readonly baseline: string;
  readonly verify: 'full' | 'legal';
  readonly protocol: StoredProtocol['name'];
  /** Calls are paired if the nth samples of a route's rows are from one round, or from one process. */
  readonly inTurns: boolean;
}

/** The state is kept beside a job's rows, so that the optimum is searched for only once. */
interface RouteState {
  readonly optimum: Optimum | undefined;
  /** This row has the fields that all the job's rows share. */
  readonly blank: Row;
  /** The two maps are keyed by an entrant's id. */
  readonly answers: Map<string, AnswerRecord>;
  readonly metrics: Map<string, ProcessMetrics>;
}

function noteOnReading({ units }: Row): string {
  const subject = units
    ? "its field's path takes far longer than following a field"
    : 'its read takes far longer than converting a path';
  return `${subject} can, so it is counted with the query`;
}

export type RowPath = Pick<StoredPath, 'path' | 'lengths' | 'stops'>;

export const EMPTY_PATH: RowPath = { path: [] };

/** A row has room for one note, so the first of these cases that applies gives it. */
function noteOnTimes(
  row: Row,
  outcome: Measured,
  answers: AnswerRecord,
  preparationNote: Pick<Row, 'note' | 'doubt'> | undefined,
): Pick<Row, 'note' | 'doubt'> {
  if (outcome.doubt !== undefined) return { doubt: 'wall-time', note: outcome.doubt };
  if (row.doubt !== null) return { doubt: row.doubt, note: row.note };
  if (preparationNote?.doubt) return preparationNote;
  const readNote = noteOnReading(row);
  const note = answers.noteOn(row) ?? (row.note === readNote ? null : row.note);
  return { doubt: null, note: note ?? (row.readMs === null ? null : readNote) };
}

/** A parameter of foreign code may mean anything, so only a built-in algorithm's limit is named. */
function noteOnGivingUp({ foreign, params }: Entrant): string {
  return foreign || params?.limit === undefined
    ? GAVE_UP
    : `it reached its limit of ${params.limit} expanded ${params.limit === 1 ? 'vertex' : 'vertices'}`;
}

/** Turns the outcomes on one map into verified rows. */
export class RowMaker {
  private readonly verifiers: Verifiers;
  private readonly states = new WeakMap<Job, RouteState>();

  constructor(
    map: AnyMap,
    private readonly stored: StoredMap,
    private readonly settings: RowSettings,
  ) {
    this.verifiers = new Verifiers(map, settings.verify === 'full', settings.updates);
  }

  /**
   * Makes an entrant's row, or adds an outcome to it. The row gets `preparationNote` unless it has a more serious note.
   * Returns the path of the row's answer, or `null` if the row still shows its earlier answer.
   */
  record(
    job: Job,
    id: string,
    outcome: Outcome,
    preparationNote?: Pick<Row, 'note' | 'doubt'>,
  ): RowPath | null {
    const state = this.stateOf(job);
    const entrant = this.entrantCalled(id);
    const { guarantee, bound = null, source } = entrant;
    const timedBy = sourceCalled(source).timesItself ? 'itself' : null;
    const blank: Row = { ...state.blank, algorithm: id, guarantee, bound, timedBy };
    if (isFailed(outcome)) {
      job.put({ ...blank, status: outcome.status, note: outcome.note });
      return EMPTY_PATH;
    }
    const earlier = job.rowOf(id);
    const row = earlier ?? blank;
    const metrics = getOrCreate(state.metrics, id, (): ProcessMetrics => []);
    Object.assign(row, withSamples(row, outcome), withMetrics(metrics, outcome));
    if (this.settings.protocol === 'paper') row.retaken = outcome.retaken ?? 0;
    const answers = getOrCreate(state.answers, id, () => new AnswerRecord(row.cost ?? Infinity));
    const { problem } = job;
    const worst = answers.worstOf(outcome, (answer) =>
      this.verifiers.of(problem).verify(problem, answer, entrant, state.optimum),
    );
    const shown = worst && (earlier === undefined || isWorse(worst, row)) ? worst : undefined;
    if (shown) {
      const { status, note, cost, fields } = shown;
      Object.assign(row, fields, {
        status,
        note: (note === GAVE_UP ? noteOnGivingUp(entrant) : note) ?? preparationNote?.note ?? null,
        end: (fields.shortBy ? shown.path?.at(-1) : null) ?? null,
        cost: cost && tidy(cost),
      });
    }
    if (row.status === 'wrong') {
      const given = [outcome.answer, ...outcome.otherAnswers.map((text): unknown => JSON.parse(text))];
      const rules = this.verifiers.rulesThatAccept(problem, given, entrant);
      row.rightUnder = rules.length > 0 ? rules : null;
    } else Object.assign(row, noteOnTimes(row, outcome, answers, preparationNote));
    job.put(row);
    if (shown === undefined) return null;
    return shown.path ? { path: shown.path, lengths: shown.lengths, stops: shown.stops } : EMPTY_PATH;
  }

  /** Compares a job's rows with each other, once a batch has added to them. */
  compareRows(job: Job): void {
    if (this.stateOf(job).optimum === undefined) {
      this.failSuboptimalRows(job);
      const optimum = isPlain(job.problem) ? optimumAmong(job.rows) : undefined;
      for (const row of job.rows) row.disputedCost = disputedCost(job.route, optimum);
    }
    setSpeedups(job.rows, this.settings.inTurns);
  }

  /**
   * Even without the optimum, one entrant's legal path can prove that another's is too long, or that its "no path" is
   * false.
   */
  private failSuboptimalRows(job: Job): void {
    const { problem, rows } = job;
    const { answers } = this.stateOf(job);
    // On a mesh, every path goes at any angle.
    const least = Math.min(
      ...rows
        .filter(({ guarantee }) => guarantee !== 'any-angle' || this.stored.type === 'mesh')
        .flatMap(({ algorithm, cost }) => [cost ?? Infinity, answers.get(algorithm)?.leastCost ?? Infinity]),
    );
    for (const row of rows) {
      const hasCostGuarantee = row.status === 'ok' && (row.guarantee === 'optimal' || row.bound !== null);
      if (least === Infinity || !(hasCostGuarantee || row.status === 'no-path')) continue;
      const note = this.verifiers
        .of(problem)
        .whyNotOptimal?.(problem, row.cost ?? Infinity, least, row.bound ?? undefined);
      if (note !== undefined) Object.assign(row, { status: 'wrong', note });
    }
  }

  private entrantCalled(id: string): Entrant {
    return this.settings.entrants.find((entrant) => entrant.id === id) as Entrant;
  }

  private stateOf(job: Job): RouteState {
    const known = this.states.get(job);
    if (known) return known;
    const { route, problem } = job;
    const optimum = this.settings.verify === 'full' ? this.verifiers.of(problem).optimum(problem) : undefined;
    const kind = kindOf(problem);
    const blank: Row = {
      ...EMPTY_ROW,
      // A route without ends is described by its size, even in a row with no answer.
      ...(!hasEnds(kind) && { [kind.terms.parts]: kind.size(problem) }),
      kind: problem.kind,
      epoch: problem.epoch?.number ?? null,
      map: this.stored.name,
      mapHash: this.stored.hash,
      route: route.name,
      routeHash: routeHash(problem),
      group: route.group ?? null,
      bucket: route.bucket ?? null,
      sweep: route.sweep ?? null,
      start: problem.start,
      goal: problem.goal,
      query: kind.describe?.(problem) ?? null,
      machineId: this.settings.machineId,
      optimalCost: optimum !== undefined && Number.isFinite(optimum) ? tidy(optimum) : null,
      disputedCost: disputedCost(route, optimum),
      baseline: this.baselineFor(problem),
    };
    const state = { optimum, blank, answers: new Map(), metrics: new Map() };
    this.states.set(job, state);
    return state;
  }

  /** Returns the run's baseline, or else the first entrant that can take this problem. */
  private baselineFor(problem: Problem): string {
    const { entrants, baseline } = this.settings;
    const capable = entrants.filter((entrant) => whyNotProblem(entrant, problem) === undefined);
    return capable.length === 0 || capable.some(({ id }) => id === baseline) ? baseline : capable[0].id;
  }
}

/** Adds the outcome's samples to the row's, and returns the fields that follow from them. */
function withSamples(row: Row, outcome: Measured): Partial<Row> {
  const earlier = row.samplesMs ?? [];
  const samplesMs = earlier.concat(outcome.samplesMs);
  const fields = { runs: samplesMs.length, ...summarise(samplesMs), samplesMs };
  if (outcome.referenceMs === undefined || outcome.relativeTimes === undefined) return fields;
  // Only samples from separate processes are independent enough for an interval.
  const interval = samplesMs.length > 1 ? meanInterval(samplesMs) : null;
  return {
    ...fields,
    referenceMs: [...(row.referenceMs ?? []), ...outcome.referenceMs],
    relativeTimes: [...(row.relativeTimes ?? []), ...outcome.relativeTimes],
    meanLowMs: interval && tidy(Math.max(0, interval.low)),
    meanHighMs: interval && tidy(interval.high),
  };
}

/** Each process measures these metrics once. */
type ProcessMetrics = Pick<Measured, 'firstCallMs' | 'allocatedBytes' | 'busy' | 'readMs' | 'times'>[];

/** Adds the outcome's metrics to the list, and returns their medians as fields of the row. */
function withMetrics(
  metrics: ProcessMetrics,
  { firstCallMs, allocatedBytes, busy, readMs, times = {} }: Measured,
): Partial<Row> {
  metrics.push({ firstCallMs, allocatedBytes, busy, readMs, times });
  const medianOf = (field: Exclude<keyof ProcessMetrics[number], 'times'>): number | null => {
    const values = metrics.flatMap((metric) => metric[field] ?? []);
    return values.length === 0 ? null : tidy(median(values));
  };
  const medianTimeOf = (field: string): number =>
    tidy(median(metrics.flatMap((metric) => metric.times?.[field] ?? [])), 6);
  return {
    ...Object.fromEntries(Object.keys(times).map((field) => [field, medianTimeOf(field)])),
    firstCallMs: medianOf('firstCallMs'),
    allocatedBytes: medianOf('allocatedBytes'),
    busy: medianOf('busy'),
    // A slow `read` counts only if most processes saw it, since one may be chance.
    readMs: 2 * metrics.filter(({ readMs }) => readMs).length > metrics.length ? medianOf('readMs') : null,
  };
}

/** Published lengths are rounded to two decimals or six digits. */
const PUBLISHED_TOLERANCE = 0.0051;

/** Returns the route file's cost if it differs from the optimum. The optimum is `Infinity` where there is no path. */
export function disputedCost(
  { publishedCost: published, costRounding = 0 }: Route,
  optimum: number | undefined,
): number | null {
  if (published === undefined || optimum === undefined || published === optimum) return null;
  // JSON has no infinity, so "no path" is stored as its file has it.
  if (published === Infinity) return -1;
  const tolerance = Math.max(PUBLISHED_TOLERANCE, costRounding, 5.1e-6 * Math.abs(published));
  return Math.abs(published - optimum) <= tolerance ? null : published;
}

const SEVERITY: Partial<Record<Status, number>> = { 'gave-up': 1, wrong: 2 };

type StatusAndCost = Pick<Row, 'status' | 'cost'>;

/** A row shows an entrant's worst answer, so that one lucky call flatters nobody. */
function isWorse(one: StatusAndCost, other: StatusAndCost): boolean {
  const severityDifference = (SEVERITY[one.status] ?? 0) - (SEVERITY[other.status] ?? 0);
  return severityDifference === 0 ? costsMore(one.cost, other.cost) : severityDifference > 0;
}

function costsMore(cost: number | null, than: number | null): boolean {
  return cost !== null && than !== null && cost > than && !costsAgree(cost, than);
}

/** The record follows one entrant's answers to one problem, over all its calls and processes. */
export class AnswerRecord {
  private lastVerified: unknown;

  /** `leastCost` is the cost of the entrant's cheapest right answer so far. */
  constructor(public leastCost: number) {}

  /** Verifies one process's answers and returns the worst. An answer that the previous process gave is skipped. */
  worstOf(
    { answer, otherAnswers }: Answers<unknown>,
    verify: (answer: unknown) => AnswerCheck,
  ): AnswerCheck | undefined {
    let worst: AnswerCheck | undefined;
    const consider = (check: AnswerCheck): void => {
      if (check.status === 'ok') this.leastCost = Math.min(this.leastCost, check.cost ?? Infinity);
      if (worst === undefined || isWorse(check, worst)) worst = check;
    };
    if (!isDeepStrictEqual(answer, this.lastVerified)) consider(verify(answer));
    this.lastVerified = answer;
    for (const text of otherAnswers) if (worst?.status !== 'wrong') consider(verify(JSON.parse(text)));
    return worst;
  }

  noteOn({ status, cost }: StatusAndCost): string | undefined {
    return status === 'ok' && costsMore(cost, this.leastCost)
      ? `its cost varies between calls, from ${tidy(this.leastCost)} to ${cost}; the row has the highest`
      : undefined;
  }
}
