import type { OwnCode } from '../entrants/entrant.js';
import type { Warn } from '../model/errors.js';

const MOST_PRINTED_LINES = 20;

/** Passes on the first lines that users' code prints. A line in a search loop would otherwise bury the results. */
export function printingRelay(warn: Warn, { program }: OwnCode): (text: string) => void {
  const printer = program.length > 0 ? 'an entrant' : 'a plug-in';
  let printed = 0;
  return (text: string): void => {
    if (printed > MOST_PRINTED_LINES) return;
    for (const line of text.split('\n').filter((candidate) => candidate.trim() !== '')) {
      if (printed < MOST_PRINTED_LINES) warn(`${printer} printed: ${line.slice(0, 300)}`);
      else if (printed === MOST_PRINTED_LINES)
        warn('further printing is not shown; printing in find is timed too');
      printed++;
    }
  };
}
