// An entrant that cannot take a problem whole is asked its parts in turn, as a pathfinder is asked the units of a field.
import { max } from 'simple-statistics';
import { type Failed, isFailed } from '../../problems/solver.js';
import type { Answers } from '../schedule.js';
import type { Stopwatch } from './stopwatch.js';
import { callOnce, SummedTrial, type Trial } from './trials.js';

/** One call of this trial is a call on each part. Its time is their sum, so a `reset` between them is not timed. */
export class SeriesTrial extends SummedTrial {
  constructor(
    private readonly parts: readonly Trial[],
    stopwatch: Stopwatch,
  ) {
    super(stopwatch);
  }

  async timeBatch(): Promise<number> {
    let totalMs = 0;
    // An `await` between two calls of this process would run other code there, and cool the caches.
    for (const part of this.parts)
      totalMs += part.isSync ? (part.timeBatch() as number) : await callOnce(part);
    return Math.round(totalMs * 1e6) / 1e6;
  }

  /** Each part's other answers go into as few answers to the whole as will hold them all. */
  answers(): Answers | Failed {
    const all = this.parts.map((part) => part.answers());
    const failure = all.find(isFailed);
    if (failure) return failure;
    const own = all as Answers[];
    const length = own.reduce((most, { otherAnswers }) => Math.max(most, otherAnswers.length), 0);
    const partsOf = (index: number): string[] =>
      own.map(({ answer, otherAnswers }) => otherAnswers[index] ?? JSON.stringify(answer));
    const stepsMs = own.flatMap(({ times }) => times?.slowestStepMs ?? []);
    return {
      ...(stepsMs.length > 0 && { times: { slowestStepMs: max(stepsMs) } }),
      answer: { parts: own.map(({ answer }) => answer) },
      otherAnswers: Array.from({ length }, (_, index) => `{"parts":[${partsOf(index).join()}]}`),
      readMs: own.reduce<number | undefined>(
        (sum, { readMs }) => (readMs ? (sum ?? 0) + readMs : sum),
        undefined,
      ),
      doubt: own.find(({ doubt }) => doubt !== undefined)?.doubt,
      ...(own[0].expansions && { expansions: own.flatMap(({ expansions = [] }) => expansions) }),
    };
  }
}
