import { tell } from './output.js';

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
