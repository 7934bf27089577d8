import { Grid } from '../maps/grid.js';
import type { AnyMap } from '../maps/map.js';
import {
  MOVEMENT_RULES,
  type MovementRule,
  movementFlagsOf,
  overrideMovement,
} from '../maps/movement-rules.js';
import type { Guarantee } from '../maps/types.js';
import { getOrCreate } from '../util/collections.js';
import type { Kind, Problem, Verifier } from './kind.js';
import { kindOf } from './kinds.js';

/** The judges of one map, each made when it is first needed. */
export class Verifiers {
  private readonly byKind = new Map<Kind, Verifier>();
  private readonly byRule = new Map<MovementRule, Verifiers>();

  constructor(
    private readonly map: AnyMap,
    private readonly inFull: boolean,
  ) {}

  of(problem: Problem): Verifier {
    return getOrCreate(this.byKind, kindOf(problem), () => kindOf(problem).verifier(this.map, this.inFull));
  }

  /** The other movement rules under which all these answers would be right. */
  rulesThatAccept(problem: Problem, answers: readonly unknown[], pledge: Guarantee): MovementRule[] {
    const { map, inFull } = this;
    if (map.type === 'graph' || map.movement.diagonal === null) return [];
    return MOVEMENT_RULES.filter((rule) => {
      if (rule === map.movement.corners) return false;
      const movement = overrideMovement(map.movement, movementFlagsOf(rule));
      const judges = getOrCreate(
        this.byRule,
        rule,
        () => new Verifiers(new Grid({ ...map.data, movement }), inFull),
      );
      return judges.accept(problem, answers, pledge);
    });
  }

  accept(problem: Problem, answers: readonly unknown[], pledge: Guarantee): boolean {
    const judge = this.of(problem);
    const allHold = (optimum?: number): boolean =>
      answers.every((answer) => judge.verify(problem, answer, pledge, optimum).status !== 'wrong');
    // Most faults are illegal under any rule, and then no search is needed.
    return allHold() && (!this.inFull || allHold(judge.optimum(problem)));
  }
}
