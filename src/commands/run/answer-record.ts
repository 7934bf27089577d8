import { isDeepStrictEqual } from 'node:util';
import { costsAgree } from '../../maps/types.js';
import type { Answers } from '../../measure/schedule.js';
import type { AnswerCheck } from '../../problems/kind.js';
import type { Row, Status } from '../../results/schema.js';
import { tidy } from '../../util/statistics.js';

const GRAVITY: Partial<Record<Status, number>> = { 'gave-up': 1, wrong: 2 };

type Standing = Pick<Row, 'status' | 'cost'>;

/** A row shows an entrant's worst answer, so that one lucky call flatters nobody. */
export function isWorse(one: Standing, other: Standing): boolean {
  const graver = (GRAVITY[one.status] ?? 0) - (GRAVITY[other.status] ?? 0);
  return graver === 0 ? isDearer(one.cost, other.cost) : graver > 0;
}

function isDearer(cost: number | null, than: number | null): boolean {
  return cost !== null && than !== null && cost > than && !costsAgree(cost, than);
}

/** What one entrant has answered to one problem, over all its calls and processes. */
export class AnswerRecord {
  private judgedLast: unknown;

  /** `leastCost` is that of its cheapest right answer. */
  constructor(public leastCost: number) {}

  /** The worst of one process's answers, less any that it repeats from the process before. */
  worstOf(
    { answer, otherAnswers }: Answers<unknown>,
    judge: (answer: unknown) => AnswerCheck,
  ): AnswerCheck | undefined {
    let worst: AnswerCheck | undefined;
    const consider = (judgement: AnswerCheck): void => {
      if (judgement.status === 'ok') this.leastCost = Math.min(this.leastCost, judgement.cost ?? Infinity);
      if (worst === undefined || isWorse(judgement, worst)) worst = judgement;
    };
    if (!isDeepStrictEqual(answer, this.judgedLast)) consider(judge(answer));
    this.judgedLast = answer;
    for (const text of otherAnswers) if (worst?.status !== 'wrong') consider(judge(JSON.parse(text)));
    return worst;
  }

  noteOn({ status, cost }: Standing): string | undefined {
    return status === 'ok' && isDearer(cost, this.leastCost)
      ? `its cost varies between calls, from ${tidy(this.leastCost)} to ${cost}; the row has the highest`
      : undefined;
  }
}
