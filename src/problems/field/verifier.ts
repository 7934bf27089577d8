import type { DiscreteMap } from '../../maps/map.js';
import type { UnitGroup } from '../../maps/route.js';
import { formatPlace, type Guarantee } from '../../maps/types.js';
import type { AnswerCheck, Problem, Verifier } from '../kind.js';
import { checkBound, type Optimum, type PathCheck, PathVerifier, wrong } from '../verify/path.js';
import type { FieldAnswer } from './adapter.js';

type FieldProblem = Problem & UnitGroup;

/** Each unit's path is held to the guarantee, as a trip's is. One search from the goal finds all the optima. */
export class FieldVerifier implements Verifier<FieldProblem, FieldAnswer> {
  private readonly paths: PathVerifier;
  private readonly optima = new WeakMap<FieldProblem, Optimum[]>();

  constructor(
    map: DiscreteMap,
    private readonly findsOptimum: boolean,
  ) {
    this.paths = new PathVerifier(map);
  }

  optimum(problem: FieldProblem): Optimum {
    return this.optimaOf(problem).reduce((sum, cost) => (cost < Infinity ? sum + cost : sum), 0);
  }

  verify(problem: FieldProblem, { parts, shared }: FieldAnswer, guarantee: Guarantee): AnswerCheck {
    const checks = this.checkUnits(problem, parts, guarantee);
    const total = (count: 'expanded' | 'relaxations'): number | null =>
      (shared ? [shared] : parts).reduce<number | null>(
        (sum, own) => (own[count] === null ? sum : (sum ?? 0) + own[count]),
        null,
      );
    const worst = ['wrong', 'gave-up', 'negative-cycle']
      .map((status) => checks.find((check) => check.status === status))
      .find((check) => check !== undefined);
    const paths = parts.map(({ path }) => path ?? []);
    return {
      ...(worst ?? { status: 'ok', note: null }),
      cost: worst ? null : checks.reduce((sum, { cost }) => sum + (cost ?? 0), 0),
      path: paths.flat(),
      lengths: paths.map(({ length }) => length),
      fields: {
        steps: paths.reduce((sum, { length }) => sum + Math.max(0, length - 1), 0),
        expanded: total('expanded'),
        relaxations: total('relaxations'),
        reached: checks.filter(({ status }) => status === 'ok').length,
        searches: shared ? 1 : parts.length,
      },
    };
  }

  /** Each "no path" is checked in full, so two right answers sum the costs of the same units. */
  whyNotOptimal(problem: FieldProblem, cost: number, rivalCost: number, bound?: number): string | undefined {
    const reason = this.paths.whyRivalIsBetter(problem, cost, rivalCost, bound);
    return reason && `summed over the units, ${reason}`;
  }

  private checkUnits(
    problem: FieldProblem,
    parts: FieldAnswer['parts'],
    { guarantee, bound }: Guarantee,
  ): PathCheck[] {
    const { paths, findsOptimum } = this;
    const { starts, goal } = problem;
    if (parts.length !== starts.length)
      return [wrong(`it gives ${parts.length} paths for ${starts.length} units`)];
    const steps =
      findsOptimum && guarantee === 'fewest-steps' ? paths.optimaTo(goal, starts, true) : undefined;
    return starts.map((start, unit) => {
      const optimum = findsOptimum || parts[unit].path === null ? this.optimaOf(problem)[unit] : undefined;
      const own = paths.verify({ start, goal }, parts[unit], guarantee, optimum, steps?.[unit]);
      const check = checkBound(bound, optimum, own);
      return check.status === 'wrong'
        ? wrong(`unit ${unit + 1}, at ${formatPlace(start)}: ${check.note}`)
        : check;
    });
  }

  private optimaOf(problem: FieldProblem): Optimum[] {
    const optima = this.optima.get(problem) ?? this.paths.optimaTo(problem.goal, problem.starts);
    this.optima.set(problem, optima);
    return optima;
  }
}
