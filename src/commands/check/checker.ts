import { mapFromDefinition } from '../../formats/json-map.js';
import type { AnyMap } from '../../maps/map.js';
import type { Update } from '../../maps/types.js';
import { onMap } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { Runner } from '../../measure/runner.js';
import type { TaskResult } from '../../measure/schedule.js';
import type { Problem } from '../../problems/kind.js';
import { plainProblem } from '../../problems/kinds.js';
import { type Failed, isFailed, type PathAnswer } from '../../problems/solver.js';
import { Verifiers } from '../../problems/verifiers.js';
import type { CaseRoute } from './case-routes.js';
import type { CheckedKind } from './checked-kind.js';
import type { CaseResult, Failure } from './failure.js';
import { checkedKindOf } from './kinds.js';
import { poseRoutes } from './route-lists.js';
import { Tally } from './tally.js';
import type { PlainCase } from './test-cases.js';

/** A checker gives maps and routes to one entrant, and verifies its answers. */
export class Checker {
  readonly kind: CheckedKind;
  /** Each case then gets a fresh process, in which the entrant has kept nothing from other maps. */
  isolatesCases = false;
  private readonly runner: Runner;

  constructor(
    readonly entrant: Entrant,
    private readonly timeoutMsOn: (map: AnyMap) => number,
    onPrint: (text: string) => void,
    /** Without this limit, preparing gets as long as a call does. */
    private readonly prepareTimeoutMs?: number,
  ) {
    this.kind = checkedKindOf(entrant);
    this.runner = new Runner({ isCold: true, onPrint });
  }

  async checkRoutes(
    map: AnyMap,
    definition: Failure['definition'],
    routes: Iterable<CaseRoute>,
    tally = new Tally(),
    onProgress?: (routes: number) => void,
  ): Promise<CaseResult> {
    const asked: CaseRoute[] = [];
    const failure = (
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
            routes: asked,
            status,
            note,
            answer,
            places,
          };
    const entrant = onMap(this.entrant, map);
    const { updates, posed } = poseRoutes(routes, map);
    if (this.isolatesCases) await this.stop();
    this.use(map, updates);
    await this.runner.ready();
    const refusal = this.runner.preparationRefusal(entrant.id);
    if (refusal?.status === 'unsupported') return failure(refusal);

    const verifiers = new Verifiers(map, true, updates);
    for (const [route, problem] of posed) {
      if (tally.isOutOfTime) break;
      asked.push(route);
      tally.addRoute(route);
      const result = refusal ?? (await this.ask(problem));
      if (isFailed(result)) return failure(result);
      tally.addUpdate(result.times?.updateMs);
      const verifier = verifiers.of(problem);
      const legal = verifier.verify(problem, result.answer, entrant, verifier.optimum(problem));
      const verified = this.kind.verifyFurther?.(legal, { map, entrant, route, problem, verifier }) ?? legal;
      const { status, note, path } = verified;
      if (status === 'wrong') return failure({ status, note: note ?? '' }, result.answer, path);
      tally.addAnswer(status, this.kind.isTelling(route, verified));
      onProgress?.(asked.length);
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

  private use(map: AnyMap, updates?: readonly Update[]): void {
    const callMs = this.timeoutMsOn(map);
    const prepareTimeoutMs = this.prepareTimeoutMs ?? callMs;
    // An entrant without `update` is prepared again within the call.
    const timeoutMs = updates ? Math.max(callMs, prepareTimeoutMs) : callMs;
    const entrant = this.kind.withinTime?.(this.entrant, timeoutMs) ?? this.entrant;
    this.runner.use({
      map,
      problems: [],
      updates,
      entrants: [onMap(entrant, map)],
      timeoutMs,
      prepareTimeoutMs,
    });
  }

  /** Code that has run out of time may have left anything running, so its process is not used again. */
  private async ask(problem: Problem): Promise<TaskResult | Failed> {
    const result = await this.runner.answer({ id: this.entrant.id, problem });
    if (isFailed(result) && result.status === 'timeout') await this.stop();
    return result;
  }
}
