import { valueFor } from '../model/collections.js';
import type { ProblemKind } from '../problems/kind.js';
import { kindsOfRow } from '../problems/kinds.js';
import { type Bar, isAnswered, isFailure, type Row } from './schema.js';

/** A busy machine can cast doubt on the odd row of an honest entrant. */
const MAX_DOUBTED_SHARE = 0.1;

interface Tally {
  answers: number;
  doubts: number;
  doubt: Row['doubt'];
  hasFailed: boolean;
  hasGivenUp: boolean;
  race: ProblemKind['race'];
}

/** Finds the algorithms that cannot win a run. The verdict, the ranking and the marks in every output all come from here. */
export class BarTally {
  private readonly tallies = new Map<string, Tally>();
  private known: Map<string, Bar> | undefined;

  add(row: Row): void {
    this.known = undefined;
    const tally = valueFor(
      this.tallies,
      row.algorithm,
      (): Tally => ({
        answers: 0,
        doubts: 0,
        doubt: null,
        hasFailed: false,
        hasGivenUp: false,
        race: undefined,
      }),
    );
    tally.hasFailed ||= isFailure(row);
    tally.hasGivenUp ||= row.status === 'gave-up';
    if (!isAnswered(row) && row.status !== 'gave-up') return;
    tally.race ??= kindsOfRow(row).find(({ race }) => race)?.race;
    tally.answers += Number(isAnswered(row));
    tally.doubts += Number(row.doubt !== null);
    tally.doubt = row.doubt ?? tally.doubt;
  }

  /** By algorithm. */
  get bars(): ReadonlyMap<string, Bar> {
    this.known ??= new Map(
      [...this.tallies].flatMap(([id, tally]): [string, Bar][] => {
        const bar = ownBar(tally) ?? (this.isOutdone(tally) ? 'gave-up' : undefined);
        return bar ? [[id, bar]] : [];
      }),
    );
    return this.known;
  }

  private isOutdone({ hasGivenUp, race, answers }: Tally): boolean {
    const rivals = [...this.tallies.values()].filter((other) => other.race === race && !ownBar(other));
    return hasGivenUp && rivals.some((rival) => rival.answers > answers);
  }
}

function ownBar({ hasFailed, doubts, doubt, answers }: Tally): Bar | undefined {
  if (hasFailed) return 'failed';
  if (doubt === null || doubts <= MAX_DOUBTED_SHARE * answers) return undefined;
  return doubt === 'wall-time' ? 'doubted' : doubt;
}
