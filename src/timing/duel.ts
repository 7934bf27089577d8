import { mean, sum } from 'simple-statistics';
import type { Entrant } from '../entrants/entrant.js';
import { type Failed, isFailed } from '../entrants/solver.js';
import type { AnyMap } from '../model/map.js';
import { Random } from '../model/random.js';
import type { Problem } from '../problems/kind.js';
import { readyMap, trialsFor } from '../problems/kinds.js';
import type { Answers } from '../problems/trial.js';
import { type DuelScores, FEWEST_SAMPLES } from '../stats/slowdown.js';
import { trimmedMean } from '../stats/summary.js';
import { keepOnOneCore } from './affinity.js';
import type { PreparationCost } from './child/preparation.js';
import { firstPrimers, type Primers } from './priming.js';
import { type ProcessSettings, TimingProcess } from './timing-process.js';

/** The machine's speed holds for about this long. Slots of 5 ms were six times noisier. */
const SLOT_MS = 0.35;
const WARMUP_SLOT_MS = 25;
/** Each is the time of both versions together. With less warm-up, a slow machine is still optimising code. */
const BUDGET_MS = { warmUp: 250, firstAsks: 60, secondAsks: 10, repeats: 150 };
const FEWEST_BLOCKS = 8;
/** About what a process spends around each call. It counts towards the budgets, so that calls which take no time end too. */
const CALL_OVERHEAD_MS = 0.002;

export const OLD = 0;
export const NEW = 1;
export type Version = typeof OLD | typeof NEW;
export type Both<Item> = readonly [old: Item, now: Item];

/** What two versions are asked on one map. Only the routes are scored. */
export interface Arena {
  readonly map: AnyMap;
  readonly routes: readonly Problem[];
  /** Routes that may hold a slowdown all by themselves, so that no sample may leave them out. */
  readonly suspects: ReadonlySet<Problem>;
  readonly primers: Primers;
}

/** What one sample found in one arena. */
export interface ArenaSample {
  readonly scores: DuelScores;
  /** With the work of the first calls. Only the first sample has the memory. */
  readonly preparations: Both<PreparationCost>;
  readonly answers: Both<ReadonlyMap<Problem, Answers | Failed>>;
}

export interface DuelSettings extends ProcessSettings {
  readonly prepareTimeoutMs: number;
}

/** A version could not be prepared, or has lost its process. */
export class DuelFault extends Error {
  constructor(
    readonly version: Version,
    readonly stage: 'preparing' | 'warming up' | 'timed',
    readonly arena: Arena,
    { note }: Failed,
  ) {
    super(note);
  }
}

/**
 * One sample. Each version gets a fresh process of its own: two in one process would share globals and prototypes,
 * and even the same code compiles differently in the next process.
 */
export async function duelOnce(
  versions: Both<Entrant>,
  arenas: readonly Arena[],
  sample: number,
  settings: DuelSettings,
): Promise<ArenaSample[]> {
  // Which one starts first alternates, as does everything else that one of them must do first.
  const started = [new TimingProcess(settings), new TimingProcess(settings)];
  const processes = [started[sample % 2], started[1 - (sample % 2)]] as const;
  try {
    const found: ArenaSample[] = [];
    for (const arena of arenas)
      found.push(await new Duel(versions, processes, arena, sample, settings, 1 / arenas.length).run());
    return found;
  } finally {
    await Promise.all(processes.map((process) => process.stop()));
  }
}

/** Arenas count alike, however many routes each has. */
export function meanScores(found: readonly ArenaSample[]): DuelScores {
  const of = (score: keyof DuelScores): number[] => found.map(({ scores }) => scores[score]);
  return {
    first: mean(of('first')),
    typical: mean(of('typical')),
    total: mean(of('total')),
    repeatSpeedup: Math.max(...of('repeatSpeedup')),
  };
}

/** The problems of one slot, by their index, and each version's time for them. */
interface Slot {
  readonly indexes: number[];
  readonly timesMs: Both<number>;
}

/** The slots of one part of a duel. */
class Phase {
  readonly slots: Slot[] = [];
  calls = 0;
  private spentMs = 0;

  /** `expectedMs` is the time of a call, until a slot has shown it. */
  constructor(
    private readonly budgetMs: number,
    private readonly expectedMs = Infinity,
  ) {}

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
    this.spentMs += timesMs[OLD] + timesMs[NEW] + 2 * CALL_OVERHEAD_MS * indexes.length;
    return slot;
  }
}

/** Has the two processes answer the same problems in short turns, so that both meet the same state of the machine. */
class Duel {
  private readonly problems: readonly Problem[];
  private readonly random: Random;
  private stage: DuelFault['stage'] = 'preparing';

  /** `share` is this arena's part of the time budgets. */
  constructor(
    private readonly versions: Both<Entrant>,
    private readonly processes: Both<TimingProcess>,
    private readonly arena: Arena,
    private readonly sample: number,
    private readonly settings: DuelSettings,
    private readonly share: number,
  ) {
    this.problems = [...arena.routes, ...arena.primers.short, ...arena.primers.pilots];
    this.random = new Random(sample);
  }

  async run(): Promise<ArenaSample> {
    const preparations = await this.prepare();
    const warmUp = await this.warmUp();
    this.stage = 'timed';
    keepOnOneCore(this.processes.map(({ pid }) => pid));
    const { first, slots, callMs } = await this.askFirst(warmUp.callMs);
    const repeatSpeedup = await this.askAgain(slots);
    const repeats = await this.repeat(callMs);
    const [old, now] = (await this.together((process) => process.ask('answers', {}))).map(
      ({ answers }) => new Map([...answers].map(([index, own]) => [this.problems[index], own])),
    );
    // Two slots of the same queries differ only by what disturbed them, so the faster one counts.
    const faster = (block: Slot[], version: Version): number =>
      Math.min(...block.map(({ timesMs }) => timesMs[version]));
    const scores = {
      first,
      typical: trimmedMean(repeats.map((block) => Math.log(faster(block, NEW) / faster(block, OLD)))),
      total: Math.log(timeOf(repeats.flat(), NEW) / timeOf(repeats.flat(), OLD)),
      repeatSpeedup,
    };
    return { scores, preparations, answers: [old, now] };
  }

  private async prepare(): Promise<Both<PreparationCost>> {
    const { problems, versions, arena } = this;
    const { timeoutMs, prepareTimeoutMs: limitMs } = this.settings;
    const weigh = this.sample === 0;
    const map = readyMap(arena.map, problems);
    await this.together((process) =>
      process.load({ map, trials: trialsFor(problems), timeoutMs, removesStalls: true }),
    );
    const order = this.sample % 2 === 0 ? OLD : NEW;
    const prepared = await this.inTurn(order, (process, version) =>
      process.prepare({ entrant: versions[version], weigh, limitMs }),
    );
    this.stage = 'warming up';
    const first = firstPrimers(arena.primers).map((primer) => problems.indexOf(primer));
    const putOff = await this.inTurn(order, (process, version) =>
      process.ask('duel', { id: versions[version].id, problems, first, weigh }),
    );
    const costOf = (version: Version): PreparationCost => ({
      prepareMs: prepared[version].prepareMs + putOff[version].prepareMs,
      memoryBytes: weigh ? (prepared[version].memoryBytes ?? 0) + (putOff[version].memoryBytes ?? 0) : null,
    });
    return [costOf(OLD), costOf(NEW)];
  }

  /** On primers, so that no route has been asked before its first ask. */
  private async warmUp(): Promise<Phase> {
    const primers = [...this.problems.keys()].slice(this.arena.routes.length);
    const deck = this.endlessly(primers);
    const phase = new Phase(this.share * BUDGET_MS.warmUp);
    while (primers.length > 0 && phase.hasTimeLeft) {
      const indexes = phase.fill(deck, WARMUP_SLOT_MS);
      const [old, now] = await this.together((process) => process.ask('slot', { indexes }));
      phase.add({ indexes, timesMs: [old.slotMs, now.slotMs] });
    }
    return phase;
  }

  /**
   * Asks each route once. Where there is no time for all, it asks the suspects and a share of the others, which stands
   * for them all. The fewest samples that can decide have every route between them.
   */
  private async askFirst(callMs: number): Promise<{ first: number; slots: Slot[]; callMs: number }> {
    const { routes, suspects } = this.arena;
    const shuffled = new Random(0).shuffle([...routes.keys()]);
    const suspected = shuffled.filter((index) => suspects.has(routes[index]));
    const others = shuffled.filter((index) => !suspects.has(routes[index]));
    const fewest = Math.ceil(others.length / FEWEST_SAMPLES);
    const from = (this.sample * fewest) % others.length;
    const some = await this.askEach([...others.slice(from), ...others.slice(0, from)], fewest, callMs);
    const all = await this.askEach(suspected, suspected.length, some.callMs);
    const weight = others.length / Math.max(1, some.calls);
    const totalOf = (version: Version): number =>
      weight * timeOf(some.slots, version) + timeOf(all.slots, version);
    return {
      first: Math.log(totalOf(NEW) / totalOf(OLD)),
      slots: [...some.slots, ...all.slots],
      callMs: some.callMs,
    };
  }

  private async askEach(indexes: readonly number[], fewest: number, callMs: number): Promise<Phase> {
    const deck = indexes.values();
    const phase = new Phase(this.share * BUDGET_MS.firstAsks, callMs);
    while (phase.calls < (phase.hasTimeLeft ? indexes.length : fewest))
      phase.add(await this.timeSlot(phase.fill(deck, SLOT_MS), this.random.pick([OLD, NEW])));
    return phase;
  }

  /** Asks the same slots again, and gives how many times quicker that was, for the version that gained more. */
  private async askAgain(firstAsks: readonly Slot[]): Promise<number> {
    const phase = new Phase(this.share * BUDGET_MS.secondAsks);
    const { slots } = phase;
    while (slots.length < firstAsks.length && phase.hasTimeLeft)
      phase.add(await this.timeSlot(firstAsks[slots.length].indexes, this.random.pick([OLD, NEW])));
    const speedupOf = (version: Version): number =>
      timeOf(firstAsks.slice(0, slots.length), version) / timeOf(slots, version);
    return Math.max(speedupOf(OLD), speedupOf(NEW));
  }

  /** In blocks of two slots with the same routes: ABBA or BAAB. */
  private async repeat(callMs: number): Promise<Slot[][]> {
    const deck = this.endlessly([...this.arena.routes.keys()]);
    const phase = new Phase(this.share * BUDGET_MS.repeats, callMs);
    const blocks: Slot[][] = [];
    while (blocks.length < FEWEST_BLOCKS || phase.hasTimeLeft) {
      const indexes = phase.fill(deck, SLOT_MS);
      const [a, b] = this.random.shuffle<Version[]>([OLD, NEW]);
      blocks.push([phase.add(await this.timeSlot(indexes, a)), phase.add(await this.timeSlot(indexes, b))]);
    }
    return blocks;
  }

  private *endlessly(indexes: readonly number[]): Generator<number> {
    for (;;) yield* this.random.shuffle([...indexes]);
  }

  private async timeSlot(indexes: number[], first: Version): Promise<Slot> {
    const [old, now] = await this.inTurn(first, (process) => process.ask('slot', { indexes }));
    return { indexes, timesMs: [old.slotMs, now.slotMs] };
  }

  private async inTurn<Reply>(
    first: Version,
    ask: (process: TimingProcess, version: Version) => Promise<Reply | Failed>,
  ): Promise<Both<Reply>> {
    const replies: (Reply | Failed)[] = [];
    for (const version of [first, 1 - first] as Version[])
      replies[version] = await ask(this.processes[version], version);
    return this.unlessFailed(replies);
  }

  private async together<Reply>(
    ask: (process: TimingProcess) => Promise<Reply | Failed>,
  ): Promise<Both<Reply>> {
    return this.unlessFailed(await Promise.all(this.processes.map(ask)));
  }

  /** A fault that both have is the base's. */
  private unlessFailed<Reply>(replies: readonly (Reply | Failed)[]): Both<Reply> {
    for (const [version, reply] of replies.entries())
      if (isFailed(reply)) throw new DuelFault(version as Version, this.stage, this.arena, reply);
    return replies as unknown as Both<Reply>;
  }
}

function timeOf(slots: readonly Slot[], version: Version): number {
  return sum(slots.map(({ timesMs }) => timesMs[version]));
}
