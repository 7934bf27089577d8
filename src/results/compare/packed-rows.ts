import { RowTable } from '../table.js';

/** `read-csv.ts` knows the table by this name. */
export class PackedRows extends RowTable {
  readonly barTally = { bars: undefined };
}
