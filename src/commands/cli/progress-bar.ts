import { SingleBar } from 'cli-progress';
import { tell } from './output.js';

const QUIET_MS = 2000;
/** Some CI services end a job that prints nothing for long. */
const LOG_INTERVAL_MS = 15_000;

/** A bar on stderr, which shows only once the work has lasted a while. Off a terminal it is a plain line now and then. */
export class ProgressBar {
  private quietUntil = performance.now() + (process.stderr.isTTY ? QUIET_MS : LOG_INTERVAL_MS);
  private bar: SingleBar | undefined;

  show(done: number, total: number, text: string): void {
    if (performance.now() < this.quietUntil) return;
    if (!process.stderr.isTTY) {
      tell(`${done}/${total} ${text}`);
      this.quietUntil = performance.now() + LOG_INTERVAL_MS;
    } else if (this.bar) this.bar.update(done, { text });
    else {
      this.bar = new SingleBar({
        format: '[{bar}] {value}/{total} {text}',
        barsize: 30,
        clearOnComplete: true,
        linewrap: true,
      });
      this.bar.start(total, done, { text });
    }
  }

  stop(): void {
    this.bar?.stop();
  }
}
