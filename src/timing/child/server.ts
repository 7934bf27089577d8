import type { Introduction } from '../../entrants/entrant.js';
import { mapFromData } from '../../model/map.js';
import type { StartTrial } from '../../problems/trial.js';
import { SlicedLists } from '../map-slices.js';
import type { Exchanges, Heartbeat, Outcome, Reply, Request } from '../messages.js';
import { Duellist } from './duel.js';
import { failureOf } from './failures.js';
import { interleave } from './interleave.js';
import { LoadMeter } from './load-meter.js';
import { liveBytes } from './preparation.js';
import { RoundKeeper } from './rounds.js';
import { StallMeter } from './stall-meter.js';
import { WatchfulStopwatch } from './stopwatch.js';
import { importSource, Workbench } from './workbench.js';
import { touchYoungGeneration } from './young-generation.js';

/** Answers the run's requests. */
export class Server {
  private workbench!: Workbench;
  private duellist: Duellist | undefined;
  private readonly slices = new SlicedLists();
  private isHeapTouched = false;
  private readonly meter = new LoadMeter(() => this.workbench.stopwatch.awaitedMs);

  /** `send` resolves once the message has left, so that a crash in the next task cannot take it along. */
  constructor(private readonly send: (message: Reply | Heartbeat) => Promise<unknown>) {}

  async serve(request: Request): Promise<unknown> {
    const { workbench, send, meter } = this;
    switch (request.kind) {
      case 'inspect':
        return send(await inspect(request));
      case 'slice':
        this.slices.add(request);
        return send({ kind: 'kept' });
      case 'load':
        await this.load(request);
        return send({ kind: 'loaded' });
      case 'prepare':
        return send(await workbench.prepare(request));
      case 'callFirst':
        return send(await workbench.callFirst(request));
      case 'prime':
        this.touchHeap();
        return send(await meter.during(() => workbench.prime(request)));
      case 'time':
        return this.time(request);
      case 'rounds': {
        const keeper = new RoundKeeper(workbench, request, (row) => void send({ kind: 'alive', row }));
        return send({ kind: 'rounded', outcomes: await this.underLoad(() => keeper.time()) });
      }
      case 'weigh':
        this.isHeapTouched = false;
        return send({ kind: 'weighed', bytes: await liveBytes() });
      case 'duel':
        this.duellist = new Duellist(workbench, request);
        return send({ kind: 'begun' });
      case 'slot':
        this.touchHeap();
        return send(await (this.duellist as Duellist).timeSlot(request.indexes));
      case 'answers':
        return send(await (this.duellist as Duellist).conclude());
      case 'interleave':
        return send({
          kind: 'interleaved',
          outcomes: await this.underLoad(() => interleave(workbench, request)),
        });
    }
  }

  blameStrayError(error: unknown): void {
    this.workbench?.blameStrayError(error);
  }

  /** The heap is touched only after weighing, since the collections that weigh a preparation may give pages back. */
  private touchHeap(): void {
    if (!this.isHeapTouched) touchYoungGeneration();
    this.isHeapTouched = true;
  }

  private async load({ map, trials, timeoutMs, removesStalls }: Exchanges['load'][0]): Promise<void> {
    // What was prepared for the map before must not be weighed with this one.
    this.duellist = undefined;
    const starters = new Map<string, StartTrial>();
    for (const [kind, url] of Object.entries(trials)) starters.set(kind, (await import(url)).startTrial);
    const stalls = removesStalls ? StallMeter.calibrated() : undefined;
    const stopwatch = new WatchfulStopwatch(
      timeoutMs,
      (built) => this.send({ kind: 'alive', built }),
      stalls,
    );
    this.workbench = new Workbench(mapFromData(this.slices.complete(map)), starters, stopwatch);
  }

  private async time({ tasks, budgetMs }: Exchanges['time'][0]): Promise<unknown> {
    const deadline = performance.now() + budgetMs;
    for (const [index, task] of tasks.entries()) {
      if (index > 0 && performance.now() > deadline) return this.send({ kind: 'paused' });
      const [outcome] = await this.underLoad(async () => [await this.workbench.time(task)]);
      await this.send(outcome);
    }
  }

  /** The outcomes, with how busy the machine was. */
  private async underLoad(timing: () => Promise<Outcome[]>): Promise<Outcome[]> {
    const outcomes = await this.meter.during(timing);
    const { busy } = this.meter;
    return outcomes.map((outcome) => (outcome.kind === 'measured' ? { ...outcome, busy } : outcome));
  }
}

async function inspect({ source, module, code }: Exchanges['inspect'][0]): Promise<Reply<'inspect'>> {
  const own = await importSource(source, module);
  try {
    return { kind: 'inspected', ...((await own.introduce?.(code)) as Introduction) };
  } catch (error) {
    return failureOf(error);
  }
}
