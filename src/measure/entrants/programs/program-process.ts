import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { resolve } from 'node:path';
import { spawn } from 'cross-spawn';
import { EntrantError, type ProgramChannel } from '../../../problems/solver.js';
import { quote } from '../../../util/errors.js';
import { isFile } from '../../../util/paths.js';
import { LineSplitter } from '../../../util/text.js';
import { exitOf, lastWords } from '../child-exit.js';

const LONGEST_LINE = 250e6;
const KEPT_ERROR_OUTPUT = 5000;
const MIN_SECRET_LENGTH = 6;

/**
 * A user's program, which answers each line of JSON with one. It is a child of the timing process, so the
 * same watch finds it hanging, and it ends when that does.
 */
export class ProgramProcess implements ProgramChannel {
  /** Why it can be asked no more, once that is so. */
  fault: string | undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly decoder = new TextDecoder();
  private readonly lines: string[] = [];
  private readonly splitter = new LineSplitter();
  private errorOutput = '';
  private wake: (() => void) | undefined;
  /** The values in its command that may be secrets. Its faults get stored, and a usage error often repeats them. */
  private readonly values: ReadonlySet<string>;

  constructor([file, ...words]: readonly string[], folder: string) {
    const values = words
      .filter((word) => !isFile(resolve(folder, word)))
      .map((word) => word.replace(/^[^=]*=|^-.*/, ''));
    this.values = new Set(values.filter(({ length }) => length >= MIN_SECRET_LENGTH));
    this.child = spawn(file, words, { cwd: folder }) as ChildProcessWithoutNullStreams;
    // A write fails only when it has gone, and its exit says why.
    this.child.stdin.on('error', () => {});
    this.child.stdout.on('data', (bytes: Buffer) => this.take(this.decoder.decode(bytes, { stream: true })));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
      process.stderr.write(text);
    });
    exitOf(this.child).then(({ how }) =>
      this.end(`the program ${how}${lastWords(this.masked(this.errorOutput))}`),
    );
  }

  async ask(request: object): Promise<{ reply: Record<string, unknown>; characters: number }> {
    this.refuseStrayLine();
    this.child.stdin.write(`${inAscii(JSON.stringify(request))}\n`);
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

  private take(text: string): void {
    for (const line of this.splitter.push(text)) if (line.trim() !== '') this.lines.push(line.trim());
    if (this.splitter.rest.length > LONGEST_LINE)
      this.end(`the program wrote a line of over ${LONGEST_LINE / 1e6} MB`);
    // It has broken the protocol already, and is not left to fill the memory while others are timed.
    if (this.lines.length > 1) this.child.stdout.pause();
    this.wake?.();
  }

  private parse(line: string): Record<string, unknown> {
    if (!line.startsWith('{')) this.fail(strayOutput(this.masked(line)));
    try {
      return JSON.parse(line);
    } catch {
      return this.fail(`the program's answer is malformed JSON, or not on one line: ${quote(line)}`);
    }
  }

  private masked(output: string): string {
    return [...this.values].reduce((text, value) => text.replaceAll(value, '…'), output);
  }

  private refuseStrayLine(): void {
    if (this.lines.length > 0) this.fail(strayOutput(this.masked(this.lines[0])));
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

/** So that a node's name gets there whatever encoding the program reads in. */
function inAscii(json: string): string {
  return json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
