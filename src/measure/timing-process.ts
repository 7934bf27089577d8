import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { type Failed, failed, isFailed } from '../problems/solver.js';
import type { Warn } from '../util/errors.js';
import type { OwnCode } from './entrants/entrant.js';
import { SCRATCH_VARIABLE } from './entrants/scratch.js';
import { slicesOf, withoutSlices } from './map-slices.js';
import {
  type Exchanges,
  HEARTBEAT_MS,
  type Heartbeat,
  type LoadRequest,
  type PrepareRequest,
  type Reply,
  SEMI_SPACE_MB,
  timedOut,
} from './messages.js';
import { HAS_PROCESS_GROUPS, killProcessTree, TAG_VARIABLE } from './os-processes.js';

/** The process reports a slow call itself, so it is killed only when it has plainly stopped answering. */
const GRACE_MS = HEARTBEAT_MS + 400;
const STARTUP_MS = 5000;

const V8_OOM_MESSAGE =
  /<--- Last few GCs|FATAL ERROR: .*out of memory|Fatal (JavaScript|process) (out of memory|invalid size|OOM)/;

export interface ProcessSettings {
  readonly onPrint: (text: string) => void;
  /** The process removes this scratch folder only if the run dies first. */
  readonly scratch?: string;
  readonly signal?: AbortSignal;
  /** V8 then compiles at the same points in every run, so that one process gives the same code as the next. */
  readonly isSingleThreaded?: boolean;
}

/** Algorithms run in this supervised child process, so that a hang or a crash cannot take the run down. */
export class TimingProcess {
  /** Once the process has ended, this failure says why. */
  death: Failed | undefined;
  /** A request has been answered with the death, or the process has been stopped. */
  isKnownDead = false;
  /** The process was killed from outside, for example by the system's out-of-memory killer. */
  wasKilled = false;
  /** In the request under way, the process last said that it was calling the task with this index. */
  announcedTask: number | null = null;
  /** While an index is being built, this share of it is done. */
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
      if (!V8_OOM_MESSAGE.test(this.errorOutput)) onPrint(text);
    });
    this.child.stdout?.setEncoding('utf8').on('data', onPrint);
    this.child.on('message', (message: Reply | Heartbeat) => {
      this.lastHeard = performance.now();
      this.hasSpoken = true;
      if (isHeartbeat(message)) {
        this.built = message.built ?? this.built;
        if (message.task !== undefined) this.announcedTask = message.task;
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

  private get silenceMs(): number {
    return this.wake ? performance.now() - this.lastHeard : 0;
  }

  async load(request: LoadRequest): Promise<Reply<'load'>> {
    for (const slice of slicesOf(request.map)) {
      const reply = await this.ask('slice', slice, Infinity);
      if (isFailed(reply)) return reply;
    }
    return this.ask('load', { ...request, map: withoutSlices(request.map) }, Infinity);
  }

  async prepare(request: PrepareRequest): Promise<Reply<'prepare'>> {
    const reply = await this.ask('prepare', request, request.limitMs);
    this.built = undefined;
    return isFailed(reply) && reply.status === 'timeout'
      ? failed('timeout', `it took over ${request.limitMs / 1000} s (--prepare-timeout)`)
      : reply;
  }

  /** Sends a request and waits for its reply. The process is killed if it is silent for longer than `timeoutMs`. */
  async ask<Kind extends keyof Exchanges>(
    kind: Kind,
    request: Exchanges[Kind][0],
    timeoutMs: number,
  ): Promise<Reply<Kind>> {
    this.announcedTask = null;
    // A failed send means that the process is dying, and its exit gives the cause.
    this.child.send({ ...request, kind }, () => {});
    this.lastHeard = performance.now();
    if (this.settings.signal?.aborted) this.kill();

    const limitMs = timeoutMs + GRACE_MS + (this.hasSpoken ? 0 : STARTUP_MS);
    let overdueChecks = 0;
    // Two checks in a row must fail, since a stalled run finds its timers due before it has read its messages.
    const checker = setInterval(() => {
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
    clearInterval(checker);
    this.isKnownDead = this.replies.length === 0;
    return (this.replies.shift() ?? this.death) as Reply<Kind>;
  }

  async stop(): Promise<void> {
    this.isKnownDead = true;
    this.kill();
    await this.closed;
  }

  private readonly kill = (): void => {
    // The process is killed only once, since afterwards its id may belong to another process.
    if (!this.isStopped && this.child.pid !== undefined) killProcessTree(this.child.pid, this.tag);
    this.isStopped = true;
  };

  private causeOfDeath(code: number | null, killer: NodeJS.Signals | null): string {
    if (V8_OOM_MESSAGE.test(this.errorOutput)) return 'ran out of memory';
    if (killer === 'SIGKILL') return 'its process was killed (SIGKILL), perhaps for running out of memory';
    return killer ? `its process was ended by ${killer}` : `exited the process with code ${code}`;
  }
}

function isHeartbeat(message: Reply | Heartbeat): message is Heartbeat {
  return (message as Partial<Heartbeat>).kind === 'alive';
}

const MAX_PRINTED_LINES = 20;

/** Passes on the first lines that users' code prints. A line in a search loop would otherwise bury the results. */
export function printingRelay(warn: Warn, { program }: OwnCode): (text: string) => void {
  const printer = program.length > 0 ? 'an entrant' : 'a plug-in';
  let printed = 0;
  return (text: string): void => {
    if (printed > MAX_PRINTED_LINES) return;
    for (const line of text.split('\n').filter((candidate) => candidate.trim() !== '')) {
      if (printed < MAX_PRINTED_LINES) warn(`${printer} printed: ${line.slice(0, 300)}`);
      else if (printed === MAX_PRINTED_LINES)
        warn('further printing is not shown; printing in find is timed too');
      printed++;
    }
  };
}
