import { type Failed, isFailed, type PathAnswer } from '../../entrants/solver.js';
import type { Place } from '../../model/contracts.js';
import type { AnyMap } from '../../model/map.js';
import { startTrial as startQuery } from '../query-trial.js';
import type { Answers, StartTrial } from '../trial.js';

export interface WatchedAnswer extends PathAnswer {
  /** The nodes whose neighbours it asked for, in order. */
  readonly expansions: number[];
}

/** A trip's trial that also notes each call of `map.neighbors`. It alters the map's class, so its process must time nothing. */
export const startTrial: StartTrial = async (problem, rig) => {
  const trial = await startQuery(problem, rig);
  const expansions: number[] = [];
  const mapClass = Object.getPrototypeOf(rig.map) as { neighbors(place: Place): unknown };
  const { neighbors } = mapClass;
  mapClass.neighbors = function (this: AnyMap, place: Place): unknown {
    const node = this.find(place);
    if (this === rig.map && node >= 0 && this.isOpen(node)) expansions.push(node);
    return neighbors.call(this, place);
  };
  return {
    timeCalls: (warmup, runs) => trial.timeCalls(warmup, runs),
    warmUp: (calls) => trial.warmUp(calls),
    timeBatch: () => trial.timeBatch(),
    conclude(): Answers<WatchedAnswer> | Failed {
      // Before `read`, whose calls are no part of the search.
      mapClass.neighbors = neighbors;
      const answers = trial.conclude();
      return isFailed(answers)
        ? answers
        : { ...answers, answer: { ...(answers.answer as PathAnswer), expansions } };
    },
  };
};
