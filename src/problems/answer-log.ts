import { median } from 'simple-statistics';
import { type Failed, isFailed } from '../entrants/solver.js';
import type { Answers } from './trial.js';

/** Every distinct answer of a trial, however many: the one left out could be the wrong one. */
export class AnswerLog<Answer> {
  latest: Answer | undefined;
  /** For a plug-in with a `read`: the part of each call's time that was spent there. */
  readonly readsMs: number[] = [];
  private readonly earlier = new Set<string>();
  private failure: Failed | undefined;

  add(answer: Answer | Failed): void {
    if (isFailed(answer)) {
      this.failure ??= answer;
      return;
    }
    if (this.latest !== undefined) this.earlier.add(JSON.stringify(this.latest));
    this.latest = answer;
  }

  close(): Answers<Answer> | Failed {
    if (this.earlier.size > 0) this.earlier.delete(JSON.stringify(this.latest));
    const readMs = this.readsMs.length > 0 ? median(this.readsMs) : undefined;
    return this.failure ?? { answer: this.latest as Answer, otherAnswers: [...this.earlier], readMs };
  }
}
