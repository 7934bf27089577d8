import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { resolve } from 'node:path';
import { spawn } from 'cross-spawn';
import { type AnyMap, discrete } from '../../../maps/map.js';
import { traitsOf } from '../../../maps/traits/lookup.js';
import { adapterFor } from '../../../problems/adapters.js';
import type { Problem } from '../../../problems/kind.js';
import {
  type Difference,
  EntrantError,
  type ProgramChannel,
  type SelfTimedSolver,
} from '../../../problems/solver.js';
import { quote } from '../../../util/errors.js';
import { isFile } from '../../../util/paths.js';
import { LineSplitter } from '../../../util/text.js';
import { exitOf, lastErrorLine } from '../child-exit.js';
import type { Entrant, ForeignCode } from '../entrant.js';
import { type Declaration, parseManifest } from '../manifest.js';

const MAX_LINE_LENGTH = 250e6;
const MAX_ERROR_OUTPUT = 5000;
const MIN_SECRET_LENGTH = 6;

/**
 * A user's program answers each line of JSON with one line. It is a child of the timing process, so the time limit on
 * that process covers it, and it ends when that process does.
 */
export class ProgramProcess implements ProgramChannel {
  /** Once the program has ended or broken the protocol, the fault says why. */
  fault: string | undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly decoder = new TextDecoder();
  private readonly lines: string[] = [];
  private readonly splitter = new LineSplitter();
  private errorOutput = '';
  private wake: (() => void) | undefined;
  /** These values in the command may be secrets. A usage error often repeats them, and errors get stored. */
  private readonly secrets: ReadonlySet<string>;

  constructor([file, ...words]: readonly string[], folder: string) {
    const values = words
      .filter((word) => !isFile(resolve(folder, word)))
      .map((word) => word.replace(/^[^=]*=|^-.*/, ''));
    this.secrets = new Set(values.filter(({ length }) => length >= MIN_SECRET_LENGTH));
    this.child = spawn(file, words, { cwd: folder }) as ChildProcessWithoutNullStreams;
    // A write fails only when the program has ended, and its exit gives the cause.
    this.child.stdin.on('error', () => {});
    this.child.stdout.on('data', (bytes: Buffer) =>
      this.receive(this.decoder.decode(bytes, { stream: true })),
    );
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-MAX_ERROR_OUTPUT);
      process.stderr.write(text);
    });
    exitOf(this.child).then(({ how }) =>
      this.end(`the program ${how}${lastErrorLine(this.redact(this.errorOutput))}`),
    );
  }

  async ask(request: object): Promise<{ reply: Record<string, unknown>; characters: number }> {
    this.refuseStrayLine();
    this.child.stdin.write(`${escapeNonAscii(JSON.stringify(request))}\n`);
    while (this.lines.length === 0 && this.fault === undefined) {
      await new Promise<void>((wake) => {
        this.wake = wake;
      });
    }
    const line = this.lines.shift() ?? this.fail(this.fault as string);
    const reply = this.parse(line);
    this.refuseStrayLine();
    return { reply, characters: line.length };
  }

  claimedMs({ ns }: Record<string, unknown>, subject: string): number {
    if (typeof ns === 'number' && ns >= 0 && ns < Infinity) return ns / 1e6;
    return this.fail(`${subject} needs "ns", a time in nanoseconds; found ${quote(ns)}`);
  }

  fail(fault: string): never {
    this.end(fault);
    throw new EntrantError(fault);
  }

  private receive(text: string): void {
    for (const line of this.splitter.push(text)) if (line.trim() !== '') this.lines.push(line.trim());
    if (this.splitter.rest.length > MAX_LINE_LENGTH)
      this.end(`the program wrote a line of over ${MAX_LINE_LENGTH / 1e6} MB`);
    // A second line breaks the protocol. Reading stops, so that the output cannot fill the memory while others are
    // timed.
    if (this.lines.length > 1) this.child.stdout.pause();
    this.wake?.();
  }

  private parse(line: string): Record<string, unknown> {
    if (!line.startsWith('{')) this.fail(strayOutput(this.redact(line)));
    try {
      return JSON.parse(line);
    } catch {
      return this.fail(`the program's answer is malformed JSON, or not on one line: ${quote(line)}`);
    }
  }

  private redact(output: string): string {
    return [...this.secrets].reduce((text, value) => text.replaceAll(value, '…'), output);
  }

  private refuseStrayLine(): void {
    if (this.lines.length > 0) this.fail(strayOutput(this.redact(this.lines[0])));
  }

  private end(fault: string): void {
    this.fault ??= fault;
    this.child.kill('SIGKILL');
    for (const pipe of [this.child.stdin, this.child.stdout, this.child.stderr]) pipe.destroy();
    this.wake?.();
  }
}

function strayOutput(line: string): string {
  return `the program wrote stray output, ${quote(line)}; stdout is for its JSON answers, so print to stderr`;
}

/** Requests are pure ASCII, so that a node's name survives whatever encoding the program reads in. */
function escapeNonAscii(json: string): string {
  return json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const MESSAGE_VERSION = 1;

export async function startProgram({
  command,
  location,
}: ForeignCode): Promise<{ program: ProgramProcess } & Declaration> {
  const program = new ProgramProcess(command as string[], location);
  const { reply } = await program.ask({ op: 'hello', version: MESSAGE_VERSION });
  return { program, ...parseManifest(reply, 'its answer to hello') };
}

export async function prepareProgram(
  program: ProgramProcess,
  map: AnyMap,
  entrant: Entrant,
): Promise<SelfTimedSolver> {
  const { params = {} } = entrant;
  const { reply } = await program.ask({ op: 'prepare', map: traitsOf(map).toMessage(), params });
  if (reply.unsupported) throw new EntrantError(String(reply.unsupported).slice(0, 500), 'unsupported');
  return {
    prepareMs: program.claimedMs(reply, 'its answer to prepare'),
    startsAnew: false,
    ...(entrant.takesUpdates && {
      async update({ block, open, touched }: Difference): Promise<number> {
        const details = traitsOf(discrete(map)).toUpdateMessage(open, touched);
        const { reply } = await program.ask({ op: 'update', block, open, ...details });
        return program.claimedMs(reply, 'its answer to update');
      },
    }),
    // The queries of one request are all of one kind. A replan has none, since it is of the entrant's own.
    ask: (queries) =>
      adapterFor((queries[0] as Partial<Problem>).kind ?? entrant.kind).askProgram(
        program,
        queries,
        map,
        entrant,
      ),
  };
}
