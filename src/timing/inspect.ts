import { sourceCalled } from '../entrants/catalogue.js';
import type { Call } from '../entrants/entrant.js';
import { TimingProcess } from './timing-process.js';

/** Asks foreign code what it is, each time in a process that is then thrown away. */
export function inspector(timeoutSeconds: number): Call['inspect'] {
  return (source, code) => {
    const child = new TimingProcess({ timeoutMs: timeoutSeconds * 1000, onPrint: () => {} });
    return child
      .ask('inspect', { source, module: sourceCalled(source).module, code })
      .finally(() => child.stop());
  };
}
