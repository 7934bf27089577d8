import type { AnyMap } from '../../maps/map.js';
import { sourceCalled, whyNotProblem } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import type { Outcome } from '../../measure/primed-runner.js';
import type { Problem } from '../../problems/kind.js';
import { isPlain, kindOf } from '../../problems/kinds.js';
import { isFailed } from '../../problems/solver.js';
import { Verifiers } from '../../problems/verifiers.js';
import type { Optimum } from '../../problems/verify/path.js';
import { routeHash } from '../../results/hashes.js';
import { optimumAmong } from '../../results/routes.js';
import { EMPTY_ROW, type Protocol, type Row, type StoredMap, type StoredPath } from '../../results/schema.js';
import { setSpeedups } from '../../results/speedups.js';
import { getOrCreate } from '../../util/collections.js';
import { tidy } from '../../util/statistics.js';
import { AnswerRecord, isWorse } from './answer-record.js';
import { disputedCost } from './disputes.js';
import type { Job } from './job.js';
import { type Readings, withReadings, withSamples } from './samples.js';

export interface RowSettings {
  readonly entrants: readonly Entrant[];
  readonly machineId: string;
  readonly baseline: string;
  readonly verify: 'full' | 'legal';
  readonly protocol: Protocol['name'];
  /** The nth samples of a route's rows are from one round, or one process. */
  readonly areCallsPaired: boolean;
}

/** What is known of a job beyond its rows, so that no later outcome makes the verifier search again. */
interface Dossier {
  readonly optimum: Optimum | undefined;
  /** What all its rows have in common. */
  readonly blank: Row;
  /** By entrant. */
  readonly answers: Map<string, AnswerRecord>;
  /** By entrant: what each process found. */
  readonly readings: Map<string, Readings>;
}

const READ_NOTE = 'its read takes far longer than converting a path can, so it is counted with the query';

export type Walked = Pick<StoredPath, 'path' | 'lengths'>;

export const NO_WALK: Walked = { path: [] };

/** Turns the outcomes on one map into verified rows. */
export class RowMaker {
  private readonly judges: Verifiers;
  private readonly dossiers = new WeakMap<Job, Dossier>();

  constructor(
    map: AnyMap,
    private readonly stored: StoredMap,
    private readonly settings: RowSettings,
  ) {
    this.judges = new Verifiers(map, settings.verify === 'full');
  }

  /**
   * Makes an entrant's row, or adds to it. `remark` holds for it if nothing graver does.
   * Returns what the row's answer walked, unless the row still shows the answer that it did.
   */
  record(job: Job, id: string, outcome: Outcome, remark?: Pick<Row, 'note' | 'doubt'>): Walked | null {
    const dossier = this.dossierOf(job);
    const entrant = this.entrantCalled(id);
    const { guarantee, bound = null, source } = entrant;
    const timedBy = sourceCalled(source).timesItself ? 'itself' : null;
    const blank: Row = { ...dossier.blank, algorithm: id, guarantee, bound, timedBy };
    if (isFailed(outcome)) {
      job.put({ ...blank, status: outcome.status, note: outcome.note });
      return NO_WALK;
    }
    const earlier = job.rowOf(id);
    const row = earlier ?? blank;
    const readings = getOrCreate(dossier.readings, id, (): Readings => []);
    Object.assign(row, withSamples(row, outcome), withReadings(readings, outcome));
    if (this.settings.protocol === 'paper') row.retaken = outcome.retaken ?? 0;
    const answers = getOrCreate(dossier.answers, id, () => new AnswerRecord(row.cost ?? Infinity));
    const { problem } = job;
    const worst = answers.worstOf(outcome, (answer) =>
      this.judges.of(problem).verify(problem, answer, entrant, dossier.optimum),
    );
    const shown = worst && (earlier === undefined || isWorse(worst, row)) ? worst : undefined;
    if (shown) {
      const { status, note, cost, fields } = shown;
      Object.assign(row, fields, { status, note: note ?? remark?.note ?? null, cost: cost && tidy(cost) });
    }
    if (row.doubt === null) row.note = answers.noteOn(row) ?? row.note;
    if (row.note === null || row.note === READ_NOTE) row.note = row.readMs === null ? null : READ_NOTE;
    if (row.status === 'wrong') {
      const given = [outcome.answer, ...outcome.otherAnswers.map((text): unknown => JSON.parse(text))];
      const rules = this.judges.rulesThatAccept(problem, given, entrant);
      row.rightUnder = rules.length > 0 ? rules : null;
    } else if (outcome.doubt !== undefined) Object.assign(row, { doubt: 'wall-time', note: outcome.doubt });
    else if (remark?.doubt && row.doubt === null) Object.assign(row, remark);
    job.put(row);
    if (shown === undefined) return null;
    return shown.path ? { path: shown.path, lengths: shown.lengths } : NO_WALK;
  }

  /** Sets a job's rows against each other, once a batch has added to them. */
  settle(job: Job): void {
    if (this.dossierOf(job).optimum === undefined) {
      this.failTheOutdone(job);
      const optimum = isPlain(job.problem) ? optimumAmong(job.rows) : undefined;
      for (const row of job.rows) row.disputedCost = disputedCost(job.route.publishedCost, optimum);
    }
    setSpeedups(job.rows, this.settings.areCallsPaired);
  }

  /** With no search for the optimum, one entrant's legal path still proves another's too long, or its denial false. */
  private failTheOutdone(job: Job): void {
    const { problem, rows } = job;
    const { answers } = this.dossierOf(job);
    const least = Math.min(
      ...rows
        .filter(({ guarantee }) => guarantee !== 'any-angle')
        .flatMap(({ algorithm, cost }) => [cost ?? Infinity, answers.get(algorithm)?.leastCost ?? Infinity]),
    );
    for (const row of rows) {
      const isPledged = row.status === 'ok' && (row.guarantee === 'optimal' || row.bound !== null);
      if (least === Infinity || !(isPledged || row.status === 'no-path')) continue;
      const note = this.judges
        .of(problem)
        .whyOutdone?.(problem, row.cost ?? Infinity, least, row.bound ?? undefined);
      if (note !== undefined) Object.assign(row, { status: 'wrong', note });
    }
  }

  private entrantCalled(id: string): Entrant {
    return this.settings.entrants.find((entrant) => entrant.id === id) as Entrant;
  }

  private dossierOf(job: Job): Dossier {
    const known = this.dossiers.get(job);
    if (known) return known;
    const { route, problem } = job;
    const optimum = this.settings.verify === 'full' ? this.judges.of(problem).optimum(problem) : undefined;
    const { terms, hasEnds, size } = kindOf(problem);
    const blank: Row = {
      ...EMPTY_ROW,
      // A route without ends is described by its size, even in a row with no answer.
      ...(!hasEnds && { [terms.parts]: size(problem) }),
      kind: problem.kind,
      map: this.stored.name,
      mapHash: this.stored.hash,
      route: route.name,
      routeHash: routeHash(problem),
      group: route.group ?? null,
      bucket: route.bucket ?? null,
      sweep: route.sweep ?? null,
      start: problem.start,
      goal: problem.goal,
      machineId: this.settings.machineId,
      optimalCost: optimum !== undefined && Number.isFinite(optimum) ? tidy(optimum) : null,
      disputedCost: disputedCost(route.publishedCost, optimum),
      baseline: this.baselineFor(problem),
    };
    const dossier = { optimum, blank, answers: new Map(), readings: new Map() };
    this.dossiers.set(job, dossier);
    return dossier;
  }

  /** The run's baseline, unless it cannot take such a problem: then the first entrant that can. */
  private baselineFor(problem: Problem): string {
    const { entrants, baseline } = this.settings;
    const able = entrants.filter((entrant) => whyNotProblem(entrant, problem) === undefined);
    return able.length === 0 || able.some(({ id }) => id === baseline) ? baseline : able[0].id;
  }
}
