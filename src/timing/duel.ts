import { sum } from 'simple-statistics';
import type { Entrant } from '../entrants/entrant.js';
import { type Failed, isFailed } from '../entrants/solver.js';
import type { AnyMap } from '../model/map.js';
import { Random } from '../model/random.js';
import type { Problem } from '../problems/kind.js';
import { readyMap, trialsFor } from '../problems/kinds.js';
import type { Answers } from '../problems/trial.js';
import { type DuelScores, FEWEST_SAMPLES, type Score } from '../stats/slowdown.js';
import { trimmedMean } from '../stats/summary.js';
import { keepOnOneCore } from './affinity.js';
import type { PreparationCost } from './child/preparation.js';
import { type Both, NEW, OLD, Phase, type Slot, timeOf, type Version } from './duel-slots.js';
import { type ProcessSettings, TimingProcess } from './timing-process.js';

/** The machine's speed holds for about this long. Slots of 5 ms were six times noisier. */
const SLOT_MS = 0.35;
const WARMUP_SLOT_MS = 25;
/** Each is the time of both versions together. With less warm-up, a slow machine is still optimising code. */
const BUDGET_MS = { firstCalls: 150, warmUp: 190, settling: 12, firstAsks: 40, secondAsks: 8, repeats: 130 };
const FEWEST_BLOCKS = 8;
const FEWEST_FIRST_ASKS = 16;
/** A quicker first call cannot have put off anything notable. */
const MIN_PUT_OFF_MS = 5;

/** What two versions are asked on one map. Only the routes are scored. */
export interface Arena {
  readonly map: AnyMap;
  readonly routes: readonly Problem[];
  /** Routes that may hold a slowdown all by themselves, so that no sample may leave them out. */
  readonly suspects: ReadonlySet<Problem>;
  /** The warm-up queries, with those most like the routes first. */
  primers: readonly Problem[];
}

/** What one sample found in one arena. */
export interface ArenaSample {
  readonly scores: DuelScores;
  /** What the base takes for all the routes, asked first and repeated. */
  readonly baseMs: { readonly first: number; readonly repeat: number };
  /** With loading the code, and what its first calls put off. Only the first sample has the memory. */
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

/** Each arena counts by the time that the base spends on its routes. */
export function pooledScores(found: readonly ArenaSample[]): DuelScores {
  const pooled = (score: Score, weight: keyof ArenaSample['baseMs']): number =>
    Math.log(
      sum(found.map(({ scores, baseMs }) => baseMs[weight] * Math.exp(scores[score]))) /
        sum(found.map(({ baseMs }) => baseMs[weight])),
    );
  return {
    first: pooled('first', 'first'),
    typical: pooled('typical', 'repeat'),
    total: pooled('total', 'repeat'),
    repeatSpeedup: Math.max(...found.map(({ scores }) => scores.repeatSpeedup)),
  };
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
    this.problems = [...arena.routes, ...arena.primers];
    this.random = new Random(sample);
  }

  async run(): Promise<ArenaSample> {
    await this.load();
    const bytesBefore = await this.weigh();
    const prepareMs = await this.prepare();
    this.stage = 'warming up';
    const { putOffMs, primers } = await this.callFirst();
    const warmUp = await this.warmUp(primers);
    const bytesAfter = await this.weigh();
    const settling = await this.settle(primers, warmUp.callMs);
    this.stage = 'timed';
    const { totalsMs, slots, callMs } = await this.askFirst(settling.callMs);
    const repeatSpeedup = await this.askAgain(slots);
    const repeats = await this.repeat(callMs);
    const [old, now] = (await this.together((process) => process.ask('answers', {}))).map(
      ({ answers }) => new Map([...answers].map(([index, own]) => [this.problems[index], own])),
    );
    // Two slots of the same queries differ only by what disturbed them, so the faster one counts.
    const faster = (block: Slot[], version: Version): number =>
      Math.min(...block.map(({ timesMs }) => timesMs[version]));
    const scores = {
      first: Math.log(totalsMs[NEW] / totalsMs[OLD]),
      typical: trimmedMean(repeats.map((block) => Math.log(faster(block, NEW) / faster(block, OLD)))),
      total: Math.log(timeOf(repeats.flat(), NEW) / timeOf(repeats.flat(), OLD)),
      repeatSpeedup,
    };
    const repeated = sum(repeats.flat().map(({ indexes }) => indexes.length));
    const costOf = (version: Version): PreparationCost => ({
      prepareMs: prepareMs[version] + putOffMs[version],
      memoryBytes: bytesBefore && bytesAfter && Math.max(0, bytesAfter[version] - bytesBefore[version]),
    });
    return {
      scores,
      baseMs: {
        first: totalsMs[OLD],
        repeat: (timeOf(repeats.flat(), OLD) / repeated) * this.arena.routes.length,
      },
      preparations: [costOf(OLD), costOf(NEW)],
      answers: [old, now],
    };
  }

  private async load(): Promise<void> {
    const { problems } = this;
    const request = { map: readyMap(this.arena.map, problems), trials: trialsFor(problems) };
    const { timeoutMs } = this.settings;
    await this.together((process) => process.load({ ...request, timeoutMs, removesStalls: true }));
  }

  /** Memory is the same in every sample, so only the first is weighed. */
  private async weigh(): Promise<Both<number> | null> {
    if (this.sample > 0) return null;
    const [old, now] = await this.together((process) => process.ask('weigh', {}));
    return [old.bytes, now.bytes];
  }

  private async prepare(): Promise<Both<number>> {
    const { problems, versions } = this;
    const limitMs = this.settings.prepareTimeoutMs;
    const [old, now] = await this.inTurn(this.sample % 2 === 0 ? OLD : NEW, (process, version) =>
      process.prepare({ entrant: versions[version], weigh: false, limitMs }),
    );
    await this.together((process, version) => process.ask('duel', { id: versions[version].id, problems }));
    return [old.loadMs + old.prepareMs, now.loadMs + now.prepareMs];
  }

  /** Asks the primers one by one, to find the work that was put off until any of them. Gives those that it asked. */
  private async callFirst(): Promise<{ putOffMs: Both<number>; primers: number[] }> {
    const putOffMs: [number, number] = [0, 0];
    const phase = new Phase(this.share * BUDGET_MS.firstCalls);
    for (let index = this.arena.routes.length; index < this.problems.length && phase.hasTimeLeft; index++) {
      const first = await this.timeTogether([index]);
      const isSlow = Math.max(...first.timesMs) > MIN_PUT_OFF_MS;
      const { timesMs } = phase.add(isSlow ? await this.timeTogether([index]) : first);
      // The slower second call stands for the search, since a version that remembers has none to show.
      for (const version of [OLD, NEW])
        putOffMs[version] += Math.max(0, first.timesMs[version] - Math.max(...timesMs));
    }
    return { putOffMs, primers: phase.slots.flatMap(({ indexes }) => indexes) };
  }

  /** On primers, so that no route has been asked before its first ask. */
  private async warmUp(primers: readonly number[]): Promise<Phase> {
    const deck = this.endlessly(primers);
    const phase = new Phase(this.share * BUDGET_MS.warmUp);
    while (primers.length > 0 && phase.hasTimeLeft)
      phase.add(await this.timeTogether(phase.fill(deck, WARMUP_SLOT_MS)));
    return phase;
  }

  /** Moves both to one core, and lets them take turns there, since the one that has moved finds the caches cold. */
  private async settle(primers: readonly number[], callMs: number): Promise<Phase> {
    const pids = this.processes.map(({ pid }) => pid);
    keepOnOneCore(this.sample % 2 === 0 ? pids : pids.reverse());
    const deck = this.endlessly(primers);
    const settling = new Phase(this.share * BUDGET_MS.settling, callMs);
    while (primers.length > 0 && settling.hasTimeLeft)
      settling.add(await this.timeSlot(settling.fill(deck, SLOT_MS), this.random.pick([OLD, NEW])));
    return settling;
  }

  /**
   * Asks each route once. Where there is no time for all, it asks the suspects and a share of the others, which stands
   * for them all. The fewest samples that can decide have every route between them.
   */
  private async askFirst(callMs: number): Promise<{ totalsMs: Both<number>; slots: Slot[]; callMs: number }> {
    const { routes, suspects } = this.arena;
    const shuffled = new Random(0).shuffle([...routes.keys()]);
    const suspected = shuffled.filter((index) => suspects.has(routes[index]));
    const others = shuffled.filter((index) => !suspects.has(routes[index]));
    const fewest = Math.min(
      others.length,
      Math.max(FEWEST_FIRST_ASKS, Math.ceil(others.length / FEWEST_SAMPLES)),
    );
    const from = (this.sample * fewest) % others.length;
    const some = await this.askEach([...others.slice(from), ...others.slice(0, from)], fewest, callMs);
    const all = await this.askEach(suspected, suspected.length, some.callMs);
    const weight = others.length / Math.max(1, some.calls);
    const totalOf = (version: Version): number =>
      weight * timeOf(some.slots, version) + timeOf(all.slots, version);
    return {
      totalsMs: [totalOf(OLD), totalOf(NEW)],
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

  /** Both at once, which is quicker and too rough for a score. */
  private async timeTogether(indexes: number[]): Promise<Slot> {
    const [old, now] = await this.together((process) => process.ask('slot', { indexes }));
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
    ask: (process: TimingProcess, version: Version) => Promise<Reply | Failed>,
  ): Promise<Both<Reply>> {
    return this.unlessFailed(
      await Promise.all(([OLD, NEW] as const).map((version) => ask(this.processes[version], version))),
    );
  }

  /** A fault that both have is the base's. */
  private unlessFailed<Reply>(replies: readonly (Reply | Failed)[]): Both<Reply> {
    for (const [version, reply] of replies.entries())
      if (isFailed(reply)) throw new DuelFault(version as Version, this.stage, this.arena, reply);
    return replies as unknown as Both<Reply>;
  }
}
