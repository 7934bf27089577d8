import { mapFromDefinition } from '../../formats/json-map.js';
import type { AnyMap } from '../../maps/map.js';
import type { Ability, Place } from '../../maps/types.js';
import { onMap } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { Runner } from '../../measure/runner.js';
import type { TaskResult } from '../../measure/schedule.js';
import type { Problem } from '../../problems/kind.js';
import { plainProblem } from '../../problems/kinds.js';
import { type Failed, isFailed, type PathAnswer } from '../../problems/solver.js';
import { Verifiers } from '../../problems/verifiers.js';
import { type CaseRoute, problemOf } from './case-routes.js';
import { Tally } from './tally.js';
import type { PlainCase, TestCase } from './test-cases.js';

export interface Failure {
  readonly kind: 'failure';
  readonly map: AnyMap;
  /** The definition is `null` for a user's level that is too large to copy. */
  readonly definition: TestCase['map'] | null;
  /** The prepared pathfinder was asked these routes in order, and failed the last. */
  readonly routes: readonly CaseRoute[];
  readonly status: Exclude<Failed['status'], 'unsupported'>;
  readonly note: string;
  /** The answer is of the last route's kind, and has these places. Both are `null` if the pathfinder gave none. */
  readonly answer: unknown;
  readonly places: readonly Place[] | null;
}

export type CaseResult =
  Failure | { readonly kind: 'passed' } | { readonly kind: 'unsupported'; readonly note: string };

/** A checker gives maps and routes to one pathfinder, and verifies its answers. */
export class Checker {
  private readonly runner: Runner;

  constructor(
    private readonly entrant: Entrant,
    private readonly timeoutMsOn: (map: AnyMap) => number,
    onPrint: (text: string) => void,
    /** Without this limit, preparing gets as long as a call does. */
    private readonly prepareTimeoutMs?: number,
  ) {
    this.runner = new Runner({ isCold: true, onPrint });
  }

  get abilities(): readonly Ability[] {
    return this.entrant.supports ?? [];
  }

  async checkRoutes(
    map: AnyMap,
    definition: Failure['definition'],
    routes: readonly CaseRoute[],
    tally = new Tally(),
    onProgress?: (routes: number) => void,
  ): Promise<CaseResult> {
    const failure = (
      route: number,
      { status, note }: Pick<Failed, 'status' | 'note'>,
      answer: unknown = null,
      places: Failure['places'] = null,
    ): CaseResult =>
      status === 'unsupported'
        ? { kind: status, note }
        : {
            kind: 'failure',
            map,
            definition,
            routes: routes.slice(0, route + 1),
            status,
            note,
            answer,
            places,
          };
    const entrant = onMap(this.entrant, map);
    this.use(map);
    await this.runner.ready();
    const refusal = this.runner.preparationRefusal(entrant.id);
    if (refusal?.status === 'unsupported') return failure(0, refusal);

    const verifiers = new Verifiers(map, true);
    for (const [index, route] of routes.entries()) {
      const problem = problemOf(route, map);
      tally.addRoute(route);
      const result = refusal ?? (await this.ask(problem));
      if (isFailed(result)) return failure(index, result);
      const verifier = verifiers.of(problem);
      const verified = verifier.verify(problem, result.answer, entrant, verifier.optimum(problem));
      const { status, note, path } = verified;
      if (status === 'wrong') return failure(index, { status, note: note ?? '' }, result.answer, path);
      tally.addAnswer(route, verified);
      onProgress?.(index + 1);
    }
    return { kind: 'passed' };
  }

  /** Returns the pathfinder's unverified path for each route, or `null` where it gives no whole one. A timeout ends the list. */
  async pathsOn({ map, routes }: PlainCase): Promise<PathAnswer['path'][]> {
    this.use(mapFromDefinition(map));
    const paths: PathAnswer['path'][] = [];
    for (const route of routes) {
      const result = await this.ask(plainProblem(route));
      const answer = isFailed(result) ? undefined : (result.answer as PathAnswer);
      paths.push(answer?.status === 'ok' ? answer.path : null);
      if (isFailed(result) && result.status === 'timeout') break;
    }
    return paths;
  }

  /** Ends the process, so that the next map gets a fresh one. */
  stop(): Promise<void> {
    return this.runner.close();
  }

  private use(map: AnyMap): void {
    const timeoutMs = this.timeoutMsOn(map);
    const prepareTimeoutMs = this.prepareTimeoutMs ?? timeoutMs;
    this.runner.use({ map, problems: [], entrants: [onMap(this.entrant, map)], timeoutMs, prepareTimeoutMs });
  }

  /** Code that has run out of time may have left anything running, so its process is not used again. */
  private async ask(problem: Problem): Promise<TaskResult | Failed> {
    const result = await this.runner.answer({ id: this.entrant.id, problem });
    if (isFailed(result) && result.status === 'timeout') await this.stop();
    return result;
  }
}
