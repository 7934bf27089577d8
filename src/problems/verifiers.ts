import type { AnyMap } from '../maps/map.js';
import { MOVEMENT_RULES, type MovementRule, movementFlagsOf, withMovement } from '../maps/movement-rules.js';
import { traitsOf } from '../maps/traits/lookup.js';
import type { Guarantee } from '../maps/types.js';
import { getOrCreate } from '../util/collections.js';
import type { Kind, Problem, Verifier } from './kind.js';
import { kindOf } from './kinds.js';

/** This class holds the verifiers of one map, and makes each when it is first needed. */
export class Verifiers {
  private readonly byKind = new Map<Kind, Verifier>();
  private readonly byRule = new Map<MovementRule, Verifiers>();

  constructor(
    private readonly map: AnyMap,
    private readonly findsOptimum: boolean,
  ) {}

  of(problem: Problem): Verifier {
    return getOrCreate(this.byKind, kindOf(problem), () =>
      kindOf(problem).verifier(this.map, this.findsOptimum),
    );
  }

  /** Returns the other movement rules under which all these answers would be right. */
  rulesThatAccept(problem: Problem, answers: readonly unknown[], guarantee: Guarantee): MovementRule[] {
    const { map, findsOptimum } = this;
    const { movement } = traitsOf(map);
    if (movement === null || movement.diagonal === null) return [];
    return MOVEMENT_RULES.filter((rule) => {
      if (rule === movement.corners) return false;
      const create = (): Verifiers => new Verifiers(withMovement(map, movementFlagsOf(rule)), findsOptimum);
      return getOrCreate(this.byRule, rule, create).accept(problem, answers, guarantee);
    });
  }

  accept(problem: Problem, answers: readonly unknown[], guarantee: Guarantee): boolean {
    const verifier = this.of(problem);
    const areAllRight = (optimum?: number): boolean =>
      answers.every((answer) => verifier.verify(problem, answer, guarantee, optimum).status !== 'wrong');
    // Most faults are illegal under any rule, and then no search is needed.
    return areAllRight() && (!this.findsOptimum || areAllRight(verifier.optimum(problem)));
  }
}
