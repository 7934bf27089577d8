import { sourceCalled } from '../../entrants/catalogue.js';
import type { Introduction } from '../../entrants/entrant.js';
import { mapFromData } from '../../model/map.js';
import type { StartTrial } from '../../problems/trial.js';
import type { Exchanges, Reply, Request } from '../messages.js';
import { failureOf } from './failures.js';
import { interleave } from './interleave.js';
import { WatchfulStopwatch } from './stopwatch.js';
import { Workbench } from './workbench.js';
import { touchYoungGeneration } from './young-generation.js';

/** Answers the run's requests. */
export class Server {
  private workbench!: Workbench;
  private isHeapTouched = false;

  /** `send` resolves once the message has left, so that a crash in the next task cannot take it along. */
  constructor(private readonly send: (message: Reply | 'alive') => Promise<unknown>) {}

  async serve(request: Request): Promise<unknown> {
    const { workbench, send } = this;
    switch (request.kind) {
      case 'inspect':
        return send(await inspect(request));
      case 'load':
        await this.load(request);
        return send({ kind: 'loaded' });
      case 'prepare':
        return send(await workbench.prepare(request));
      case 'prime':
        // Not sooner: the collections that weigh a preparation may give pages back.
        if (!this.isHeapTouched) touchYoungGeneration();
        this.isHeapTouched = true;
        return send(await workbench.prime(request));
      case 'time':
        return this.time(request);
      case 'interleave':
        return send({ kind: 'interleaved', outcomes: await interleave(workbench, request) });
    }
  }

  blameStrayError(error: unknown): void {
    this.workbench?.blameStrayError(error);
  }

  private async load({ map, trials, timeoutMs }: Exchanges['load'][0]): Promise<void> {
    const starters = new Map<string, StartTrial>();
    for (const [kind, url] of Object.entries(trials)) starters.set(kind, (await import(url)).startTrial);
    const stopwatch = new WatchfulStopwatch(timeoutMs, () => this.send('alive'));
    this.workbench = new Workbench(mapFromData(map), starters, stopwatch);
  }

  private async time({ leadIn, tasks, holdReplies, budgetMs }: Exchanges['time'][0]): Promise<void> {
    for (const task of leadIn) await this.workbench.time(task);
    const deadline = performance.now() + budgetMs;
    const held: Reply[] = [];
    for (const [index, task] of tasks.entries()) {
      if (index > 0 && performance.now() > deadline) {
        held.push({ kind: 'paused' });
        break;
      }
      const outcome = await this.workbench.time(task);
      if (holdReplies) held.push(outcome);
      else await this.send(outcome);
    }
    for (const reply of held) await this.send(reply);
  }
}

async function inspect({ source, code }: Exchanges['inspect'][0]): Promise<Reply<'inspect'>> {
  try {
    return { kind: 'inspected', ...((await sourceCalled(source).introduce?.(code)) as Introduction) };
  } catch (error) {
    return failureOf(error);
  }
}
