import { mean } from 'simple-statistics';
import type { Entrant } from '../entrants/entrant.js';
import { type Failed, failed, isFailed } from '../entrants/solver.js';
import { valueFor } from '../model/collections.js';
import type { AnyMap } from '../model/map.js';
import type { Problem } from '../problems/kind.js';
import { whyNotProblem } from '../problems/kinds.js';
import type { Answers } from '../problems/trial.js';
import { AnswerRecord } from '../run/answer-record.js';
import { Judges } from '../run/judges.js';
import { FEWEST_SAMPLES } from '../stats/slowdown.js';
import type { SuitePart } from '../suite/suite.js';
import type { Arena } from '../timing/duel.js';
import type { Both } from '../timing/duel-slots.js';
import { choosePrimers } from '../timing/priming.js';
import type { Optimum } from '../verify/verifier.js';
import type { GateFault } from './result.js';
import { isRightInBoth, type RowPair } from './verdict.js';

/** The routes to time, by map: those that both versions got right. `pairs` has one for each route of the parts. */
export async function arenasOf(
  parts: readonly SuitePart[],
  pairs: readonly RowPair[],
  versions: Both<Entrant>,
): Promise<GateArena[]> {
  const maps = new Map<string, AnyMap>();
  // A duel holds them all.
  for (const { map } of parts) maps.set(map.hash, maps.get(map.hash) ?? (await map.load()));
  let route = 0;
  return parts.flatMap(({ map: { hash }, routes }) => {
    const own = routes.map(({ problem }) => [problem, pairs[route++]] as const);
    const timed = new Map(own.filter(([, pair]) => isRightInBoth(pair)));
    return timed.size > 0 ? [new GateArena(maps.get(hash) as AnyMap, hash, timed, versions)] : [];
  });
}

/** The routes that lost more time in the verification than an average route takes: the worst, and no more than a sample's share. */
function suspectsAmong(pairs: ReadonlyMap<Problem, RowPair>): Set<Problem> {
  const averageMs = mean([...pairs.values()].map(({ old }) => old?.meanMs ?? 0));
  const worst = [...pairs]
    .map(([problem, { old, now }]) => ({ problem, lostMs: (now.meanMs ?? 0) - (old?.meanMs ?? 0) }))
    .filter(({ lostMs }) => lostMs > averageMs)
    .sort((a, b) => b.lostMs - a.lostMs);
  return new Set(worst.slice(0, Math.ceil(pairs.size / FEWEST_SAMPLES)).map(({ problem }) => problem));
}

/** What is asked on one map while the versions are timed, and the verifier of what they answer there. */
export class GateArena implements Arena {
  routes: readonly Problem[];
  readonly suspects: ReadonlySet<Problem>;
  primers: readonly Problem[];
  private readonly judges: Judges;
  private readonly optima = new Map<Problem, Optimum | undefined>();
  private readonly records = new Map<Problem, AnswerRecord>();

  /** `pairs` has each route's rows from the verification. */
  constructor(
    readonly map: AnyMap,
    readonly hash: string,
    private readonly pairs: ReadonlyMap<Problem, RowPair>,
    versions: Both<Entrant>,
  ) {
    this.routes = [...pairs.keys()];
    this.suspects = suspectsAmong(pairs);
    const { pilots, short } = choosePrimers(map, this.routes);
    this.primers = [...pilots, ...short].filter((primer) =>
      versions.every((version) => whyNotProblem(version, primer) === undefined),
    );
    this.judges = new Judges(map, true);
  }

  drop(problem: Problem): void {
    this.routes = this.routes.filter((route) => route !== problem);
    this.primers = this.primers.filter((primer) => primer !== problem);
  }

  /** Like `faultOf`, but skips an answer that was judged in the sample before. Only one version may use it. */
  unseenFaultOf(problem: Problem, answers: Answers | Failed, version: Entrant): Failed | undefined {
    const record = valueFor(this.records, problem, () => new AnswerRecord(Infinity));
    return this.faultOf(problem, answers, version, record);
  }

  faultOf(
    problem: Problem,
    answers: Answers | Failed,
    version: Entrant,
    record = new AnswerRecord(Infinity),
  ): Failed | undefined {
    if (isFailed(answers)) return answers;
    const judge = this.judges.of(problem);
    const optimum = valueFor(
      this.optima,
      problem,
      () => this.pairs.get(problem)?.now.optimalCost ?? judge.optimum(problem),
    );
    const worst = record.worstOf(answers, (answer) => judge.judge(problem, answer, version, optimum));
    return worst?.status === 'wrong' ? failed('wrong', worst.note ?? '') : undefined;
  }

  describe(problem: Problem, { status, note }: Failed): GateFault {
    const ends = [problem.start, problem.goal]
      .filter((end) => end !== null)
      .map((end) => JSON.stringify(end));
    const route = this.pairs.get(problem)?.now.route ?? `the warm-up query from ${ends.join(' to ')}`;
    return { map: this.map.name, route, fault: `${status}: ${note}` };
  }
}
