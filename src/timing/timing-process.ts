import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { sourceCalled } from '../entrants/catalogue.js';
import { SCRATCH_VARIABLE } from '../entrants/scratch.js';
import { type Failed, failed } from '../entrants/solver.js';
import { SEMI_SPACE_MB } from './child/young-generation.js';
import { slicesOf, withoutSlices } from './map-slices.js';
import { type Exchanges, HEARTBEAT_MS, type Heartbeat, type Reply, timedOut } from './messages.js';
import { HAS_PROCESS_GROUPS, killProcessTree, TAG_VARIABLE } from './process-group.js';

/** The process reports a slow call itself; it is killed only when it has plainly stopped answering. */
const GRACE_MS = HEARTBEAT_MS + 400;
const STARTUP_MS = 5000;

const V8_OBITUARY =
  /<--- Last few GCs|FATAL ERROR: .*out of memory|Fatal (JavaScript|process) (out of memory|invalid size|OOM)/;

export interface ProcessSettings {
  readonly timeoutMs: number;
  readonly onPrint: (text: string) => void;
  /** From `newScratch`. The process removes it only if the run dies first. */
  readonly scratch?: string;
  readonly signal?: AbortSignal;
  /** V8 then compiles at the same points in every run, so that one process gives the same code as the next. */
  readonly isSingleThreaded?: boolean;
}

/** A supervised child process in which algorithms run, so that a hang or a crash cannot take the run down. */
export class TimingProcess {
  /** Why the process ended, once it has. */
  death: Failed | undefined;
  /** Whether it was killed from outside, as by the memory killer. */
  wasKilled = false;
  /** The row that it last said it was calling, in the request under way. */
  announcedRow: number | null = null;
  /** While an index is being built: how far it has got. */
  built: number | undefined;
  private readonly tag = randomUUID();
  private readonly child: ChildProcess;
  private readonly closed: Promise<void>;
  private readonly replies: Reply[] = [];
  private wake: (() => void) | undefined;
  private lastHeard = performance.now();
  private errorOutput = '';
  private isStopped = false;
  private hasSpoken = false;

  constructor(private readonly settings: ProcessSettings) {
    const { onPrint, scratch, signal, isSingleThreaded } = settings;
    this.child = fork(new URL('./child/main.js', import.meta.url), [String(process.pid)], {
      execArgv: [
        '--expose-gc',
        `--min-semi-space-size=${SEMI_SPACE_MB}`,
        ...(isSingleThreaded ? ['--single-threaded'] : []),
      ],
      env: { ...process.env, [SCRATCH_VARIABLE]: scratch, [TAG_VARIABLE]: this.tag },
      serialization: 'advanced',
      detached: HAS_PROCESS_GROUPS,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-20_000);
      if (!V8_OBITUARY.test(this.errorOutput)) onPrint(text);
    });
    this.child.stdout?.setEncoding('utf8').on('data', onPrint);
    this.child.on('message', (message: Reply | Heartbeat) => {
      this.lastHeard = performance.now();
      this.hasSpoken = true;
      if (message.kind === 'alive') {
        this.built = message.built ?? this.built;
        if (message.row !== undefined) this.announcedRow = message.row;
        return;
      }
      this.replies.push(message);
      this.wake?.();
    });
    this.child.on('exit', (_, killer) => {
      this.wasKilled = killer === 'SIGKILL' && !this.isStopped;
      this.kill();
      // Something that left the process group could hold the pipes open for ever.
      setTimeout(() => {
        this.child.stdout?.destroy();
        this.child.stderr?.destroy();
      }, 1000).unref();
    });
    this.closed = new Promise((resolve) => {
      const end = (note: string): void => {
        this.death ??= failed('crashed', note);
        signal?.removeEventListener('abort', this.kill);
        this.wake?.();
        resolve();
      };
      this.child.on('close', (code, killer) => end(this.causeOfDeath(code, killer)));
      this.child.on('error', (error) => end(`the timing process failed: ${error.message}`));
    });
    signal?.addEventListener('abort', this.kill);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** How long the call under way has lasted, at the least. */
  private get silenceMs(): number {
    return this.wake ? performance.now() - this.lastHeard : 0;
  }

  async ask<Kind extends keyof Exchanges>(
    kind: Kind,
    request: Exchanges[Kind][0],
    timeoutMs = this.settings.timeoutMs,
  ): Promise<Reply<Kind>> {
    this.tell(kind, request);
    return this.nextReply<Kind>(timeoutMs);
  }

  async load(request: Exchanges['load'][0]): Promise<Reply<'load'>> {
    for (const slice of slicesOf(request.map)) {
      const reply = await this.ask('slice', slice, Infinity);
      if (reply.kind !== 'kept') return reply;
    }
    return this.ask('load', { ...request, map: withoutSlices(request.map) }, Infinity);
  }

  async prepare(request: Omit<Exchanges['prepare'][0], 'module'>): Promise<Reply<'prepare'>> {
    const { module } = sourceCalled(request.entrant.source);
    const reply = await this.ask('prepare', { ...request, module }, request.limitMs);
    this.built = undefined;
    return reply.kind === 'failed' && reply.status === 'timeout'
      ? failed('timeout', `it took over ${request.limitMs / 1000} s (--prepare-timeout)`)
      : reply;
  }

  tell<Kind extends keyof Exchanges>(kind: Kind, request: Exchanges[Kind][0]): void {
    this.announcedRow = null;
    // A failed send means that the process is dying; `nextReply` then gives the cause.
    this.child.send({ kind, ...request }, () => {});
    this.lastHeard = performance.now();
    if (this.settings.signal?.aborted) this.kill();
  }

  async nextReply<Kind extends keyof Exchanges>(timeoutMs = this.settings.timeoutMs): Promise<Reply<Kind>> {
    const limitMs = timeoutMs + GRACE_MS + (this.hasSpoken ? 0 : STARTUP_MS);
    let overdueChecks = 0;
    // Twice in a row, since a stalled run finds its timers due before it has read its messages.
    const watchdog = setInterval(() => {
      overdueChecks = this.silenceMs > limitMs ? overdueChecks + 1 : 0;
      if (overdueChecks < 2) return;
      this.death ??= timedOut(timeoutMs);
      this.kill();
    }, HEARTBEAT_MS);
    while (this.replies.length === 0 && this.death === undefined) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    this.wake = undefined;
    clearInterval(watchdog);
    return (this.replies.shift() ?? this.death) as Reply<Kind>;
  }

  async stop(): Promise<void> {
    this.kill();
    await this.closed;
  }

  private readonly kill = (): void => {
    // Only once: afterwards the id may belong to another process.
    if (!this.isStopped && this.child.pid !== undefined) killProcessTree(this.child.pid, this.tag);
    this.isStopped = true;
  };

  private causeOfDeath(code: number | null, killer: NodeJS.Signals | null): string {
    if (V8_OBITUARY.test(this.errorOutput)) return 'ran out of memory';
    if (killer === 'SIGKILL') return 'its process was killed (SIGKILL), perhaps for running out of memory';
    return killer ? `its process was ended by ${killer}` : `exited the process with code ${code}`;
  }
}
