// The turns of a duel: what each holds, and when a phase has had enough of them.
import { sum } from 'simple-statistics';

/** About what a process spends around each call. It counts towards the budgets, so that calls which take no time end too. */
const CALL_OVERHEAD_MS = 0.002;
/** Journeys are prepared for between calls, untimed, so a phase also ends once the wall clock is this far past its budget. */
const MAX_WALL_FACTOR = 6;

export const OLD = 0;
export const NEW = 1;
export type Version = typeof OLD | typeof NEW;
export type Both<Item> = readonly [old: Item, now: Item];

/** The problems of one slot, by their index, and each version's time for them. */
export interface Slot {
  readonly indexes: number[];
  readonly timesMs: Both<number>;
}

/** The slots of one part of a duel. */
export class Phase {
  readonly slots: Slot[] = [];
  calls = 0;
  private timedMs = 0;
  private readonly begun = performance.now();

  /** `expectedMs` is the time of a call, until a slot has shown it. */
  constructor(
    private readonly budgetMs: number,
    private readonly expectedMs = Infinity,
  ) {}

  private get spentMs(): number {
    return Math.max(this.timedMs, (performance.now() - this.begun) / MAX_WALL_FACTOR);
  }

  get hasTimeLeft(): boolean {
    return this.spentMs < this.budgetMs;
  }

  get callMs(): number {
    return this.calls === 0 ? this.expectedMs : this.spentMs / 2 / this.calls;
  }

  /** As many of the deck's problems as fill a slot. */
  fill(deck: Iterator<number>, slotMs: number): number[] {
    const size = Math.max(1, Math.round(slotMs / this.callMs));
    return Array.from({ length: size }, () => deck.next().value).filter((index) => index !== undefined);
  }

  add(slot: Slot): Slot {
    const { indexes, timesMs } = slot;
    this.slots.push(slot);
    this.calls += indexes.length;
    this.timedMs += timesMs[OLD] + timesMs[NEW] + 2 * CALL_OVERHEAD_MS * indexes.length;
    return slot;
  }
}

export function timeOf(slots: readonly Slot[], version: Version): number {
  return sum(slots.map(({ timesMs }) => timesMs[version]));
}
