import { mapFromData } from '../../maps/map.js';
import type { Manifest } from '../entrants/entrant.js';
import { SlicedLists } from '../map-slices.js';
import type { Exchanges, Heartbeat, LoadRequest, Reply, Request } from '../messages.js';
import type { Schedule, Timing } from '../schedule.js';
import { ChangingMap } from './changing-map.js';
import { Entrants, failureOf, importSource } from './entrants.js';
import { Loop } from './loop.js';
import { LoadMeter, StallMeter, touchYoungGeneration } from './meters.js';
import { liveBytes } from './preparation.js';
import { Stopwatch } from './stopwatch.js';

/** The server answers a runner's requests inside the timing process. */
export class Server {
  private entrants!: Entrants;
  private loop: Loop | undefined;
  private readonly slices = new SlicedLists();
  private readonly loadMeter = new LoadMeter(() => this.entrants.stopwatch.awaitedMs);
  private isCold = true;
  private isHeapTouched = false;

  constructor(private readonly send: (message: Reply | Heartbeat) => void) {}

  async serve(request: Request): Promise<void> {
    this.send(await this.replyTo(request));
  }

  blameStrayError(error: unknown): void {
    this.entrants?.blameStrayError(error);
  }

  private async replyTo(request: Request): Promise<Reply> {
    switch (request.kind) {
      case 'inspect':
        return inspect(request);
      case 'slice':
        this.slices.add(request);
        return {};
      case 'load':
        this.load(request);
        return {};
      case 'prepare':
        return this.entrants.prepare(request);
      case 'time':
        return this.time(request);
      case 'weigh':
        // The collections that weigh the heap may give its pages back to the system.
        this.isHeapTouched = false;
        return { bytes: await liveBytes() };
    }
  }

  private load({ map, updates, timeoutMs, isCold }: LoadRequest): void {
    // Whatever was prepared for the previous map must not be weighed with this one.
    this.loop = undefined;
    this.isCold = isCold;
    const stalls = isCold ? undefined : StallMeter.calibrated();
    this.entrants = new Entrants(
      new ChangingMap(mapFromData(this.slices.complete(map)), updates),
      new Stopwatch(timeoutMs, (built) => this.send({ kind: 'alive', built }), stalls),
      (task) => this.send({ kind: 'alive', task }),
    );
  }

  private async time(schedule: Schedule): Promise<Timing> {
    if (!this.isCold && !this.isHeapTouched) {
      touchYoungGeneration();
      this.isHeapTouched = true;
    }
    if (schedule.tasks) {
      this.loop?.close();
      this.loop = new Loop(this.entrants, schedule.tasks);
      this.entrants.recordsExpansions = schedule.recordsExpansions ?? false;
    }
    const timing = await this.loadMeter.during(() => (this.loop as Loop).run(schedule));
    return { ...timing, busy: this.loadMeter.busy };
  }
}

async function inspect({ source, module, code }: Exchanges['inspect'][0]): Promise<Reply<'inspect'>> {
  const own = await importSource(source, module);
  try {
    return (await own.readManifest?.(code)) as Manifest;
  } catch (error) {
    return failureOf(error);
  }
}
