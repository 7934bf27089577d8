// The gate times two versions of a plug-in in two processes, which take short turns on the same problems.
// Both versions then meet the same state of the machine, and neither can run the other's code.
import { sum } from 'simple-statistics';
import type { AnyMap } from '../maps/map.js';
import type { Update } from '../maps/types.js';
import type { Problem } from '../problems/kind.js';
import { type Failed, isFailed } from '../problems/solver.js';
import { Random } from '../util/random.js';
import { trimmedMean } from '../util/statistics.js';
import type { Entrant } from './entrants/entrant.js';
import type { PreparationCost, Prepared } from './messages.js';
import { keepOnOneCore } from './os-processes.js';
import { Runner, type TimeLimits } from './runner.js';
import type { Answers, Schedule, Timing } from './schedule.js';

/** The machine's speed holds for about this long. Turns of 5 ms were six times noisier. */
const TURN_MS = 0.35;
const WARMUP_TURN_MS = 25;
/** Each budget is for both versions together. With less warm-up, a slow machine is still optimising code. */
const BUDGET_MS = { firstCalls: 150, warmUp: 190, settling: 12, firstAsks: 40, secondAsks: 8, repeats: 130 };
const MIN_REPEAT_BLOCKS = 8;
const MIN_FIRST_ASKS = 16;
/** A first call that is quicker than this cannot have put off any notable work. */
const MIN_PUT_OFF_MS = 5;
/** A process spends about this long round each call. It counts towards the budgets, so that instant calls end too. */
const CALL_OVERHEAD_MS = 0.002;
/** Untimed work can lie between the calls, so a phase also ends once the wall time is this many times its budget. */
const MAX_WALL_FACTOR = 6;

export const OLD = 0;
export const NEW = 1;
export type Version = typeof OLD | typeof NEW;
export type Both<Item> = readonly [old: Item, now: Item];

/** Both versions are asked these problems on one map. Only the routes are scored. */
export interface PairedWorkload {
  readonly map: AnyMap;
  readonly routes: readonly Problem[];
  /** If the routes are of a scenario, these are its updates. */
  readonly updates?: readonly Update[];
  /** Any of these routes may hold a slowdown all by itself, so no sample leaves them out. */
  readonly suspects: ReadonlySet<Problem>;
  /** The primers that are most like the routes come first. */
  primers: readonly Problem[];
}

export interface PairedSettings extends TimeLimits {
  /** This many consecutive samples ask every route between them. */
  readonly samplesForAllRoutes: number;
  readonly signal: AbortSignal;
}

/** The three scores are logarithms of the new version's time over the old one's. */
export interface PairedScores {
  /** This score is of the routes' first asks, which no remembered answer can help. */
  readonly first: number;
  /** This score is of a typical block of repeats, which stalls cannot move. */
  readonly typical: number;
  /** This score is of all the repeats together, which shows a slowdown that comes and goes. */
  readonly total: number;
  /** A route's second ask was this many times quicker than its first. */
  readonly repeatSpeedup: number;
}

/** A sample holds what one pair of processes found on one map. */
export interface PairedSample {
  readonly scores: PairedScores;
  /** The old version takes this long for all the routes, when they are first asked and when they are repeated. */
  readonly baseMs: { readonly first: number; readonly repeat: number };
  /** A preparation includes loading the code, and the work that the first calls put off. Only sample 0 has the memory. */
  readonly preparations: Both<PreparationCost>;
  readonly answers: Both<ReadonlyMap<Problem, Answers | Failed>>;
}

/** A version could not be prepared, or has lost its process. */
export class VersionLostError extends Error {
  constructor(
    readonly version: Version,
    readonly stage: 'preparing' | 'warming up' | 'timed',
    readonly workload: PairedWorkload,
    note: string,
  ) {
    super(note);
  }
}

/** Takes one sample on each map, in two fresh processes, since even the same code compiles differently in each process. */
export async function takePairedSample(
  versions: Both<Entrant>,
  workloads: readonly PairedWorkload[],
  sampleIndex: number,
  settings: PairedSettings,
): Promise<PairedSample[]> {
  const newRunner = (): Runner => new Runner({ isCold: false, onPrint() {}, signal: settings.signal });
  const runners = [newRunner(), newRunner()] as const;
  try {
    const samples: PairedSample[] = [];
    for (const workload of workloads)
      samples.push(
        await new PairedTiming(
          versions,
          runners,
          workload,
          sampleIndex,
          settings,
          1 / workloads.length,
        ).run(),
      );
    return samples;
  } finally {
    await Promise.all(runners.map((runner) => runner.close()));
  }
}

/** Pools the scores of several maps. Each map counts by the time that the old version spends on its routes. */
export function pooledScores(samples: readonly Pick<PairedSample, 'scores' | 'baseMs'>[]): PairedScores {
  const pooled = (score: keyof PairedScores, weight: keyof PairedSample['baseMs']): number =>
    Math.log(
      sum(samples.map(({ scores, baseMs }) => baseMs[weight] * Math.exp(scores[score]))) /
        sum(samples.map(({ baseMs }) => baseMs[weight])),
    );
  return {
    first: pooled('first', 'first'),
    typical: pooled('typical', 'repeat'),
    total: pooled('total', 'repeat'),
    repeatSpeedup: Math.max(...samples.map(({ scores }) => scores.repeatSpeedup)),
  };
}

/** In a turn, each version is asked the same problems once. The problems are given by index. */
export interface Turn {
  readonly indexes: number[];
  readonly timesMs: Both<number>;
}

/** Scores blocks of turns, where the turns of one block ask the same routes. */
export function repeatScores(blocks: readonly (readonly Turn[])[]): Pick<PairedScores, 'typical' | 'total'> {
  // The turns of a block differ only by what disturbed them, so the fastest one counts.
  const fastest = (block: readonly Turn[], version: Version): number =>
    Math.min(...block.map(({ timesMs }) => timesMs[version]));
  return {
    typical: trimmedMean(blocks.map((block) => Math.log(fastest(block, NEW) / fastest(block, OLD)))),
    total: Math.log(timeOf(blocks.flat(), NEW) / timeOf(blocks.flat(), OLD)),
  };
}

function timeOf(turns: readonly Turn[], version: Version): number {
  return sum(turns.map(({ timesMs }) => timesMs[version]));
}

/** A phase is a series of turns with a time budget. */
class Phase {
  readonly turns: Turn[] = [];
  calls = 0;
  private timedMs = 0;
  private readonly begun = performance.now();

  /** `expectedMs` stands for the time of a call until a turn has shown it. */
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

  /** Takes as many of the problems as fill a turn of that length. */
  take(problems: Iterator<number>, turnMs: number): number[] {
    const size = Math.max(1, Math.round(turnMs / this.callMs));
    return Array.from({ length: size }, () => problems.next().value).filter((index) => index !== undefined);
  }

  add(turn: Turn): Turn {
    const { indexes, timesMs } = turn;
    this.turns.push(turn);
    this.calls += indexes.length;
    this.timedMs += timesMs[OLD] + timesMs[NEW] + 2 * CALL_OVERHEAD_MS * indexes.length;
    return turn;
  }
}

class PairedTiming {
  private readonly problems: readonly Problem[];
  private readonly random: Random;
  /** This version does first whatever one of them must do first. It alternates from sample to sample. */
  private readonly leader: Version;
  private stage: VersionLostError['stage'] = 'preparing';

  /** `share` is this map's part of the time budgets. */
  constructor(
    private readonly versions: Both<Entrant>,
    private readonly runners: Both<Runner>,
    private readonly workload: PairedWorkload,
    private readonly sampleIndex: number,
    private readonly settings: PairedSettings,
    private readonly share: number,
  ) {
    this.problems = [...workload.routes, ...workload.primers];
    this.random = new Random(sampleIndex);
    this.leader = sampleIndex % 2 === 0 ? OLD : NEW;
  }

  /** The routes of a scenario keep their order, so that few updates are made only to reach a route's epoch. */
  private get isScenario(): boolean {
    return this.workload.updates !== undefined;
  }

  async run(): Promise<PairedSample> {
    await this.load();
    const bytesBefore = await this.weigh();
    const prepareMs = await this.prepare();
    this.stage = 'warming up';
    const { putOffMs, primers } = await this.makeFirstCalls();
    const warmUp = await this.warmUp(primers);
    const bytesAfter = await this.weigh();
    const settling = await this.settle(primers, warmUp.callMs);
    this.stage = 'timed';
    const { totalsMs, turns, callMs } = await this.askFirst(settling.callMs);
    const repeatSpeedup = await this.askAgain(turns);
    const repeats = await this.repeat(callMs);
    const [old, now] = (await this.together((runner) => runner.time({ blocks: [] }))).map(
      ({ results }) => new Map([...results].map(([index, result]) => [this.problems[index], result])),
    );
    const repeatCount = sum(repeats.flat().map(({ indexes }) => indexes.length));
    const costOf = (version: Version): PreparationCost => ({
      prepareMs: prepareMs[version] + putOffMs[version],
      memoryBytes: bytesBefore && bytesAfter && Math.max(0, bytesAfter[version] - bytesBefore[version]),
    });
    return {
      scores: { first: Math.log(totalsMs[NEW] / totalsMs[OLD]), ...repeatScores(repeats), repeatSpeedup },
      baseMs: {
        first: totalsMs[OLD],
        repeat: (timeOf(repeats.flat(), OLD) / repeatCount) * this.workload.routes.length,
      },
      preparations: [costOf(OLD), costOf(NEW)],
      answers: [old, now],
    };
  }

  private async load(): Promise<void> {
    const { problems, versions, runners, leader, settings } = this;
    const { map, updates } = this.workload;
    const loads = [leader, 1 - leader].map((version) => {
      runners[version].use({ ...settings, map, updates, problems, entrants: [versions[version]] });
      return runners[version].load();
    });
    await Promise.all(loads);
    settings.signal.throwIfAborted();
  }

  /** The memory is the same in every sample, so only the first sample weighs it. */
  private async weigh(): Promise<Both<number> | null> {
    if (this.sampleIndex > 0) return null;
    const [old, now] = await this.together((runner) => runner.weigh());
    return [old.bytes, now.bytes];
  }

  private async prepare(): Promise<Both<number>> {
    const { problems, versions } = this;
    const [old, now] = await this.inTurn(this.leader, async (runner, version) => {
      const { id } = versions[version];
      await runner.ready();
      this.settings.signal.throwIfAborted();
      return runner.preparationFailures.get(id) ?? (runner.preparations.get(id) as Prepared);
    });
    await this.together((runner, version) => {
      const tasks = problems.map((problem) => ({ id: versions[version].id, problem }));
      return runner.time({ tasks, blocks: [], keepsTasksOpen: true });
    });
    return [old.loadMs + old.prepareMs, now.loadMs + now.prepareMs];
  }

  /** Asks the primers one by one, to find any work that was put off until one of them. Returns the primers that it asked. */
  private async makeFirstCalls(): Promise<{ putOffMs: Both<number>; primers: number[] }> {
    const putOffMs: [number, number] = [0, 0];
    const phase = new Phase(this.share * BUDGET_MS.firstCalls);
    for (
      let index = this.workload.routes.length;
      index < this.problems.length && phase.hasTimeLeft;
      index++
    ) {
      const first = await this.timeTogether([index]);
      const isSlow = Math.max(...first.timesMs) > MIN_PUT_OFF_MS;
      const { timesMs } = phase.add(isSlow ? await this.timeTogether([index]) : first);
      // The slower second call stands for the search, since a version that remembers answers searches only once.
      for (const version of [OLD, NEW])
        putOffMs[version] += Math.max(0, first.timesMs[version] - Math.max(...timesMs));
    }
    return { putOffMs, primers: phase.turns.flatMap(({ indexes }) => indexes) };
  }

  /** The warm-up uses primers, so that no route has been asked before its first ask. */
  private async warmUp(primers: readonly number[]): Promise<Phase> {
    const problems = this.endlessly(primers);
    const phase = new Phase(this.share * BUDGET_MS.warmUp);
    while (primers.length > 0 && phase.hasTimeLeft)
      phase.add(await this.timeTogether(phase.take(problems, WARMUP_TURN_MS)));
    return phase;
  }

  /** Moves both processes to one core and lets them take turns there, since the one that has moved finds the caches cold. */
  private async settle(primers: readonly number[], callMs: number): Promise<Phase> {
    keepOnOneCore([this.leader, 1 - this.leader].map((version) => this.runners[version].pid));
    const problems = this.endlessly(primers);
    const phase = new Phase(this.share * BUDGET_MS.settling, callMs);
    while (primers.length > 0 && phase.hasTimeLeft)
      phase.add(await this.timeTurn(phase.take(problems, TURN_MS)));
    return phase;
  }

  /** Asks each route once. If there is no time for all, it asks the suspects, and a share of the others that stands for them all. */
  private async askFirst(callMs: number): Promise<{ totalsMs: Both<number>; turns: Turn[]; callMs: number }> {
    const { routes, suspects } = this.workload;
    const shuffled = this.isScenario ? [...routes.keys()] : new Random(0).shuffle([...routes.keys()]);
    const suspected = shuffled.filter((index) => suspects.has(routes[index]));
    const others = shuffled.filter((index) => !suspects.has(routes[index]));
    const minCalls = Math.min(
      others.length,
      Math.max(MIN_FIRST_ASKS, Math.ceil(others.length / this.settings.samplesForAllRoutes)),
    );
    const from = (this.sampleIndex * minCalls) % others.length;
    const some = await this.askEach([...others.slice(from), ...others.slice(0, from)], minCalls, callMs);
    const all = await this.askEach(suspected, suspected.length, some.callMs);
    const weight = others.length / Math.max(1, some.calls);
    const totalOf = (version: Version): number =>
      weight * timeOf(some.turns, version) + timeOf(all.turns, version);
    return {
      totalsMs: [totalOf(OLD), totalOf(NEW)],
      turns: [...some.turns, ...all.turns],
      callMs: some.callMs,
    };
  }

  private async askEach(indexes: readonly number[], minCalls: number, callMs: number): Promise<Phase> {
    const problems = indexes.values();
    const phase = new Phase(this.share * BUDGET_MS.firstAsks, callMs);
    while (phase.calls < (phase.hasTimeLeft ? indexes.length : minCalls))
      phase.add(await this.timeTurn(phase.take(problems, TURN_MS)));
    return phase;
  }

  /** Repeats the turns of the first asks, and returns how many times quicker that was for the version that gained more. */
  private async askAgain(firstAsks: readonly Turn[]): Promise<number> {
    const phase = new Phase(this.share * BUDGET_MS.secondAsks);
    const { turns } = phase;
    while (turns.length < firstAsks.length && phase.hasTimeLeft)
      phase.add(await this.timeTurn(firstAsks[turns.length].indexes));
    const speedupOf = (version: Version): number =>
      timeOf(firstAsks.slice(0, turns.length), version) / timeOf(turns, version);
    return Math.max(speedupOf(OLD), speedupOf(NEW));
  }

  /** Repeats the routes in blocks of two turns, so that the versions go in the order ABBA or BAAB. */
  private async repeat(callMs: number): Promise<Turn[][]> {
    const { routes } = this.workload;
    // Only a stretch of a scenario has its due share of updates, so each sample goes through one, and the next goes on from there.
    const stretch = this.isScenario ? Math.ceil(routes.length / this.settings.samplesForAllRoutes) : 0;
    const problems = this.isScenario
      ? inCircles(routes.length, this.sampleIndex * stretch)
      : this.endlessly([...routes.keys()]);
    const phase = new Phase(this.share * BUDGET_MS.repeats, callMs);
    const blocks: Turn[][] = [];
    while (blocks.length < MIN_REPEAT_BLOCKS || phase.calls < 2 * stretch || phase.hasTimeLeft) {
      const indexes = phase.take(problems, TURN_MS);
      const [a, b] = this.random.shuffle<Version[]>([OLD, NEW]);
      blocks.push([phase.add(await this.timeTurn(indexes, a)), phase.add(await this.timeTurn(indexes, b))]);
    }
    return blocks;
  }

  private *endlessly(indexes: readonly number[]): Generator<number> {
    for (;;) yield* this.random.shuffle([...indexes]);
  }

  private async timeTurn(indexes: number[], first: Version = this.random.pick([OLD, NEW])): Promise<Turn> {
    return turnOf(indexes, await this.inTurn(first, (runner) => runner.time(oneCallEach(indexes))));
  }

  /** Times both versions at once, which is quicker, but too rough for a score. */
  private async timeTogether(indexes: number[]): Promise<Turn> {
    return turnOf(indexes, await this.together((runner) => runner.time(oneCallEach(indexes))));
  }

  private async inTurn<Reply>(
    first: Version,
    ask: (runner: Runner, version: Version) => Promise<Reply | Failed>,
  ): Promise<Both<Reply>> {
    const replies: (Reply | Failed)[] = [];
    for (const version of [first, 1 - first] as Version[])
      replies[version] = await ask(this.runners[version], version);
    return this.unlessFailed(replies);
  }

  private async together<Reply>(
    ask: (runner: Runner, version: Version) => Promise<Reply | Failed>,
  ): Promise<Both<Reply>> {
    return this.unlessFailed(
      await Promise.all(([OLD, NEW] as const).map((version) => ask(this.runners[version], version))),
    );
  }

  /** If both versions have failed, the old one is blamed. */
  private unlessFailed<Reply>(replies: readonly (Reply | Failed)[]): Both<Reply> {
    for (const [version, reply] of replies.entries())
      if (isFailed(reply))
        throw new VersionLostError(version as Version, this.stage, this.workload, reply.note);
    return replies as unknown as Both<Reply>;
  }
}

function* inCircles(length: number, first: number): Generator<number> {
  for (let index = first; ; index++) yield index % length;
}

function oneCallEach(tasks: readonly number[]): Schedule {
  return { blocks: [[{ mode: 'batch', tasks }]], keepsTasksOpen: true };
}

/** A call that has failed has no time. The gate drops its route, and the sample with it. */
function turnOf(indexes: number[], timings: Both<Timing>): Turn {
  const [old, now] = timings.map(({ timesMs }) => sum(timesMs[0].map((callMs) => callMs || 0)));
  return { indexes, timesMs: [old, now] };
}
