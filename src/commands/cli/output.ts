import { Option } from 'commander';
import { z } from 'zod';
import { visible } from '../../reports/document.js';
import { InputError } from '../../util/errors.js';
import type { OptionSpec } from '../../util/options.js';
import { describeFileError } from '../../util/source.js';
import { inBlocks, type Text } from '../../util/write.js';
import { writeOutputFiles } from './output-files.js';

/** A reader such as `head` may close the pipe early, or the terminal may close; neither is a fault. */
const READER_GONE = ['EPIPE', 'EIO', 'ECONNRESET', 'EOF', 'ERR_STREAM_DESTROYED'];

/** A command exits with this code if it could not decide, or measured nothing. */
export const UNDECIDED = 3;

export function hasColour(): boolean {
  return Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

/** Results go to stdout, or to the file `out`. */
export async function print(render: (colour: boolean) => Text | Promise<Text>, out?: string): Promise<void> {
  if (out !== undefined) return writeOutputFiles({ [out]: await render(false) });
  for await (const block of inBlocks(await render(hasColour()))) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
      process.stdout.write(escapeCiCommands(block), resolve),
    );
    if (!error) continue;
    if (READER_GONE.includes(error.code ?? '')) return;
    throw new InputError(`stdout: cannot write: ${describeFileError(error)}`);
  }
}

/**
 * GitHub Actions obeys a line of a log that begins with `::`. It, Azure Pipelines and TeamCity also obey `##[`, `##vso[` and
 * `##teamcity[` anywhere in a line. Markdown and JSON read these escapes as the text that they replace.
 */
function escapeCiCommands(text: string): string {
  return text.replace(/^([^\S\r\n]|\x85)*(?=::)/gm, '$&\\').replace(/##(?=(vso|teamcity)?\[)/g, '#\\u0023');
}

/** Every message that is not a result goes to stderr. */
export function tell(message: string): void {
  const clearProgressBar = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clearProgressBar}${escapeCiCommands(visible(message))}\n`);
}

export function warn(message: string): void {
  tell(`warning: ${message}`);
}

export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the results').choices(formats).default(formats[0]);
}

/** Declares `--format` and `--out`, for a command that prints its results or writes them to one file. */
export function outputOptions<Format extends string>(
  formats: readonly Format[],
): {
  format: OptionSpec & { schema: z.ZodOptional<z.ZodType<Format>> };
  out: OptionSpec & { schema: z.ZodOptional<z.ZodString> };
} {
  return {
    format: {
      flag: '--format <format>',
      help: `how to print the results (default: by the extension of --out, or else ${formats[0]})`,
      choices: formats,
      schema: z.enum(formats).optional(),
    },
    out: {
      flag: '--out <file>',
      help: 'write to a file in place of stdout',
      schema: z.string().min(1).optional(),
    },
  };
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  petwars-bench ${line}`).join('\n')}`;
}

/**
 * Each signal has the exit code that a shell gives it. On Windows, SIGHUP is the console closing, and SIGBREAK is
 * Ctrl-Break.
 */
const INTERRUPTIONS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143, SIGBREAK: 149 };

/** The signal aborts with the exit code as its reason. Under npm, one Ctrl-C arrives twice, so the handlers stay. */
export function interruptionSignal(): AbortSignal {
  const interruption = new AbortController();
  for (const [signal, code] of Object.entries(INTERRUPTIONS))
    process.on(signal, () => interruption.abort(code));
  return interruption.signal;
}

const QUIET_MS = 2000;
/** Some CI services end a job that prints nothing for long. */
const LOG_INTERVAL_MS = 15_000;
const BAR_WIDTH = 30;

/** The bar appears on stderr once the work has lasted a while. Without a terminal, it is a plain line now and then. */
export class ProgressBar {
  private quietUntil = performance.now() + (process.stderr.isTTY ? QUIET_MS : LOG_INTERVAL_MS);
  private drawn = '';

  show(done: number, total: number, text: string): void {
    if (performance.now() < this.quietUntil) return;
    const status = `${done}/${total} ${text}`;
    const bar = '='.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
    // The line is cut to the terminal's width, since a line that wrapped could not be overwritten.
    if (process.stderr.isTTY) this.draw(`[${bar}] ${status}`.slice(0, (process.stderr.columns || 80) - 1));
    else {
      tell(status);
      this.quietUntil = performance.now() + LOG_INTERVAL_MS;
    }
  }

  readonly stop = (): void => this.draw('');

  private draw(line: string): void {
    if (line !== this.drawn) process.stderr.write(`\r${line}\x1b[K`);
    this.drawn = line;
  }
}
