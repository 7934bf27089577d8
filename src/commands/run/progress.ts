import type { Progress } from '../../measure/forecast.js';
import { visible } from '../../reports/document.js';
import { wait } from '../../reports/units.js';
import { warn } from '../cli/output.js';
import { ProgressBar } from '../cli/progress-bar.js';
import type { Plan } from './plan.js';

const LONG_RUN_SECONDS = 60;

/** The progress bar of a long run, and the warning of a very long one. */
export class ProgressDisplay {
  private readonly begun = performance.now();
  private hasWarned = false;
  private readonly bar = new ProgressBar();

  show({ done, total, secondsLeft, preparation }: Progress, plan: Plan): void {
    const elapsed = (performance.now() - this.begun) / 1000;
    if (!this.hasWarned && elapsed + (secondsLeft ?? 0) > LONG_RUN_SECONDS) {
      this.hasWarned = true;
      const ways = waysToShorten(plan).join(', ');
      const estimate = secondsLeft === null ? '' : ` (about ${wait(elapsed + secondsLeft)})`;
      warn(
        `this run looks set to take over a minute${estimate}. To shorten it: ${ways}. Ctrl-C keeps the finished rows.`,
      );
    }
    const left = secondsLeft === null ? '' : `, ${wait(secondsLeft)} left`;
    const built = preparation?.share ? `: ${Math.floor(100 * preparation.share)}%` : '';
    const doing = preparation ? `, preparing ${visible(preparation.id)}${built}` : left;
    this.bar.show(Math.floor(done), total, `routes${doing}`);
  }

  stop(): void {
    this.bar.stop();
  }
}

function waysToShorten({ settings: { runs, verify }, routeCount, entrants }: Plan): string[] {
  return [
    routeCount > 1 && 'fewer routes (--limit N)',
    runs > 1 && 'fewer calls (--runs N)',
    entrants.some(({ id }) => id === 'bellman-ford')
      ? 'no bellman-ford (--algorithms dijkstra,astar)'
      : 'fewer or faster --algorithms',
    verify === 'full' && 'no search for the optimum (--verify legal)',
  ].filter((way) => way !== false);
}
