import { failed } from '../../entrants/solver.js';
import { Random } from '../../model/random.js';
import type { Problem } from '../../problems/kind.js';
import type { Trial } from '../../problems/trial.js';
import { trimmedMean } from '../../stats/summary.js';
import type { Duel, Reply } from '../messages.js';
import type { Workbench } from './workbench.js';

/** The machine's speed holds for about this long. Slots of 5 ms were six times noisier. */
const SLOT_MS = 0.25;
const FEWEST_BLOCKS = 8;
/** Windows counts CPU time in ticks of 16 ms, which say nothing of a slot. */
const HAS_FINE_CPU_CLOCK = process.platform !== 'win32';

const OLD = 0;
const NEW = 1;

interface Slot {
  readonly wallMs: number;
  /** Less the time for which the process was not running. */
  readonly workMs: number;
}

/** Times two versions of a pathfinder against each other, in blocks of four slots: ABBA or BAAB. */
export class Duellist {
  private readonly random: Random;
  private slotSize = 1;
  private current = '';

  constructor(
    private readonly workbench: Workbench,
    private readonly duel: Duel,
  ) {
    this.random = new Random(duel.seed);
  }

  async fight(): Promise<Reply<'duel'>> {
    const { problems, unseen, warmupMs, timedMs } = this.duel;
    try {
      const spare = this.random.shuffle([...(unseen ?? [])]);
      const warming = unseen ? spare.splice(0, spare.length / 3).values() : this.endlessly(problems);
      const timed = unseen
        ? [...this.random.shuffle([...problems]), ...spare].values()
        : this.endlessly(problems);
      await this.blocks(warming, warmupMs, 1);
      return this.scoresOf(await this.blocks(timed, timedMs, FEWEST_BLOCKS));
    } catch (error) {
      const { status, note } = this.workbench.failure(this.current, error);
      return failed(status, `${this.current}: ${note}`);
    }
  }

  private *endlessly(problems: readonly Problem[]): Generator<Problem> {
    for (;;) yield* this.random.shuffle([...problems]);
  }

  /** For each block, the two slots of each version. */
  private async blocks(deck: Iterator<Problem>, budgetMs: number, fewest: number): Promise<Slot[][][]> {
    const blocks: Slot[][][] = [];
    let spentMs = 0;
    let calls = 0;
    while (blocks.length < fewest || spentMs < budgetMs) {
      const first = take(deck, this.slotSize);
      const second = this.duel.unseen ? take(deck, this.slotSize) : first;
      if (second.length === 0) break;
      const [a, b] = this.random.shuffle([OLD, NEW]);
      const block: Slot[][] = [[], []];
      for (const [version, problems] of [
        [a, first],
        [b, first],
        [b, second],
        [a, second],
      ] as const) {
        const slot = await this.timeSlot(this.duel.ids[version], problems);
        block[version].push(slot);
        spentMs += slot.workMs;
        calls += problems.length;
      }
      blocks.push(block);
      this.slotSize = Math.max(1, Math.min(2 * this.slotSize, Math.round((SLOT_MS * calls) / spentMs)));
    }
    return blocks;
  }

  private async timeSlot(id: string, problems: readonly Problem[]): Promise<Slot> {
    this.current = id;
    let wallMs = 0;
    const cpuBefore = process.cpuUsage();
    const begun = performance.now();
    for (const problem of problems) {
      const trial = await this.workbench.startTrial(id, problem);
      wallMs += trial.turn ? this.timeCall(trial) : await trial.timeBatch();
    }
    const elapsedMs = performance.now() - begun;
    const { user, system } = process.cpuUsage(cpuBefore);
    const running = HAS_FINE_CPU_CLOCK ? Math.min(1, (user + system) / 1000 / elapsedMs) : 1;
    return { wallMs, workMs: wallMs * running };
  }

  /** Its answers are verified before and after the duel, so none is read here. */
  private timeCall({ turn }: Trial): number {
    turn?.before();
    const begun = performance.now();
    turn?.call();
    const callMs = performance.now() - begun;
    this.workbench.stopwatch.checkIn(callMs);
    return callMs;
  }

  private scoresOf(blocks: readonly Slot[][][]): Reply<'duel'> {
    // Two slots of the same queries differ only by what disturbed them, so the faster one counts.
    const time = ([one, other]: Slot[]): number =>
      this.duel.unseen ? Math.sqrt(one.wallMs * other.wallMs) : Math.min(one.wallMs, other.wallMs);
    const logRatios = blocks
      .map((block) => Math.log(time(block[NEW]) / time(block[OLD])))
      .filter(Number.isFinite);
    const workOf = (version: number): number =>
      blocks.reduce((sum, block) => sum + block[version][0].workMs + block[version][1].workMs, 0);
    return {
      kind: 'duelled',
      typical: logRatios.length > 0 ? trimmedMean(logRatios) : Number.NaN,
      total: Math.log(workOf(NEW) / workOf(OLD)),
    };
  }
}

function take<Item>(deck: Iterator<Item>, count: number): Item[] {
  const items: Item[] = [];
  while (items.length < count) {
    const next = deck.next();
    if (next.done) break;
    items.push(next.value);
  }
  return items;
}
