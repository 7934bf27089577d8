import { type AnyMap, discrete } from '../maps/map.js';
import { MOVEMENT_RULES, type MovementRule, movementFlagsOf, withMovement } from '../maps/movement-rules.js';
import { traitsOf } from '../maps/traits/lookup.js';
import type { Guarantee, Update } from '../maps/types.js';
import { getOrCreate } from '../util/collections.js';
import type { Kind, Problem, Verifier } from './kind.js';
import { kindOf } from './kinds.js';
import { EpochMaps } from './verify/lookup.js';

/** This class holds the verifiers of one map, and makes each when it is first needed. */
export class Verifiers {
  private readonly byKind = new Map<Kind, Verifier>();
  private readonly byRule = new Map<MovementRule, Verifiers>();
  private epochMaps: EpochMaps | undefined;
  /** A verifier takes as much memory as its map, so only those of one epoch are kept. */
  private current: { readonly epoch: number; readonly map: AnyMap };

  /** `updates` are those of the scenario, if the problems are of one. */
  constructor(
    private readonly map: AnyMap,
    private readonly findsOptimum: boolean,
    private readonly updates: readonly Update[] = [],
  ) {
    this.current = { epoch: 0, map };
  }

  of(problem: Problem): Verifier {
    const epoch = problem.epoch?.number ?? 0;
    if (epoch !== this.current.epoch) {
      this.epochMaps ??= new EpochMaps(discrete(this.map), this.updates);
      this.current = { epoch, map: this.epochMaps.at(epoch) };
      this.byKind.clear();
    }
    return getOrCreate(this.byKind, kindOf(problem), () =>
      kindOf(problem).verifier(this.current.map, this.findsOptimum),
    );
  }

  /** Returns the other movement rules under which all these answers would be right. */
  rulesThatAccept(problem: Problem, answers: readonly unknown[], guarantee: Guarantee): MovementRule[] {
    const { map, findsOptimum, updates } = this;
    const { movement } = traitsOf(map);
    if (movement === null || movement.diagonal === null) return [];
    return MOVEMENT_RULES.filter((rule) => {
      if (rule === movement.corners) return false;
      const create = (): Verifiers =>
        new Verifiers(withMovement(map, movementFlagsOf(rule)), findsOptimum, updates);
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
