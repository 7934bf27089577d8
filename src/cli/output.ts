import { Option } from 'commander';
import { fileFault } from '../formats/source.js';
import { inBlocks, type Text, writeAtomically } from '../formats/write.js';
import { InputError } from '../model/errors.js';
import { visible } from '../reports/document.js';

/** A reader such as `head` may close the pipe early, or the terminal may close; neither is a fault. */
const READER_GONE = ['EPIPE', 'EIO', 'ECONNRESET', 'EOF', 'ERR_STREAM_DESTROYED'];

/** The exit code of a gate that could not decide. */
export const UNDECIDED = 3;

export function hasColour(): boolean {
  return Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

/** Results go to stdout, or to the file `out`. */
export async function print(render: (colour: boolean) => Text | Promise<Text>, out?: string): Promise<void> {
  if (out !== undefined) return writeAtomically({ [out]: await render(false) });
  for await (const block of inBlocks(await render(hasColour()))) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
      process.stdout.write(block, resolve),
    );
    if (!error) continue;
    if (READER_GONE.includes(error.code ?? '')) return;
    throw new InputError(`stdout: cannot write: ${fileFault(error)}`);
  }
}

/** Everything else goes to stderr. */
export function tell(message: string): void {
  const clearProgressBar = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clearProgressBar}${visible(message)}\n`);
}

export function warn(message: string): void {
  tell(`warning: ${message}`);
}

export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the results').choices(formats).default(formats[0]);
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  petwars-bench ${line}`).join('\n')}`;
}
