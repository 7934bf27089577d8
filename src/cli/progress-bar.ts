import { SingleBar } from 'cli-progress';

const QUIET_MS = 2000;

/** A bar on stderr, which shows only once the work has lasted a while. In a log it is a line now and then. */
export class ProgressBar {
  private readonly begun = performance.now();
  private bar: SingleBar | undefined;

  show(done: number, total: number, text: string): void {
    if (performance.now() - this.begun < QUIET_MS) return;
    if (this.bar) {
      this.bar.update(done, { text });
      return;
    }
    this.bar = new SingleBar({
      format: '[{bar}] {value}/{total} {text}',
      barsize: 30,
      clearOnComplete: Boolean(process.stderr.isTTY),
      noTTYOutput: true,
      notTTYSchedule: 15_000,
      linewrap: true,
    });
    this.bar.start(total, done, { text });
  }

  stop(): void {
    this.bar?.stop();
  }
}
