import type { Row } from './schema.js';

/** Of the time, and of the rows. Below this, turns and trimming take out what was lost. */
const TELLING_SHARE = 0.2;

/** Counts the rows that were timed while the system kept running something else. */
export class BusyMachine {
  private rows = 0;
  private busyRows = 0;
  private lost = 0;

  add({ busy }: Pick<Row, 'busy'>): void {
    if (busy === null) return;
    this.rows++;
    if (busy <= TELLING_SHARE) return;
    this.busyRows++;
    this.lost += busy;
  }

  get note(): string | undefined {
    const { rows, busyRows, lost } = this;
    if (busyRows <= TELLING_SHARE * rows) return undefined;
    return (
      `the machine was too busy to trust the times: in ${busyRows} of ${rows} rows, other work took ` +
      `${Math.round((100 * lost) / busyRows)}% of the timing process's time; close it and run again`
    );
  }
}
