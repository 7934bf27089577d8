// What a run does where its options are silent. All of it follows from the whole suite, so that shards agree.
import { catalogue, isDefaultFor } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { entrantsByProcess } from '../../measure/passes.js';
import { kindOf } from '../../problems/kinds.js';
import type { SuitePart } from '../suite/suite.js';
import type { GivenSettings, Settings } from './options.js';

const DEFAULT_RUNS = { paper: 30, steady: 10, once: 5 };
/** Under `once`, a verdict needs about this many calls of each entrant. */
const WANTED_CALLS = 100;
/** Further processes are taken only as far as starting and priming them is expected to fit this time. */
const PROCESSES_BUDGET_MS = 7500;
const START_MS = { perProcess: 350, perEntrant: 130 };

const SLOW_ALGORITHM = 'bellman-ford';
/** Its time grows faster than the map. At this size a query takes tens of milliseconds, and a hundred routes take minutes. */
const MAX_NODES_FOR_SLOW = 20_000;

/** `leftOut` has the default algorithms that a map is too large for. */
export function algorithmsFor(
  { algorithms, baseline }: GivenSettings,
  suite: readonly SuitePart[],
): { algorithms: string[]; leftOut: string[] } {
  if (algorithms !== undefined) return { algorithms, leftOut: [] };
  const usual = catalogue()
    .filter((entrant) =>
      suite.some(({ routes }) => routes.some(({ problem }) => isDefaultFor(entrant, problem))),
    )
    .map(({ id }) => id);
  // No other default algorithm takes negative edges.
  const isNeeded = baseline === SLOW_ALGORITHM || suite.some(({ map }) => map.hasNegativeEdges);
  const isTooSlow = !isNeeded && suite.some(({ map }) => map.nodeCount > MAX_NODES_FOR_SLOW);
  const leftOut = usual.filter((id) => isTooSlow && id === SLOW_ALGORITHM);
  return { algorithms: usual.filter((id) => !leftOut.includes(id)), leftOut };
}

/**
 * Code that is not ours may remember its answers, so by default it is asked each route once in a process.
 * `--warmup` and `--no-prime` without `--protocol` select `paper` for it.
 */
export function withProtocol(
  given: GivenSettings,
  suite: readonly SuitePart[],
  entrants: readonly Entrant[],
): Settings {
  const hasForeignCode = entrants.some(({ foreign }) => foreign !== undefined);
  const kindAsksOnce = suite.some(({ routes }) => routes.some(({ problem }) => kindOf(problem).protocol));
  const asksOnce = kindAsksOnce ? !given.warmup : hasForeignCode && given.warmup === undefined && given.prime;
  const protocol = given.protocol ?? (asksOnce ? 'once' : 'paper');
  const mayNeedMore = protocol === 'once' && hasForeignCode && !kindAsksOnce;
  return {
    ...given,
    protocol,
    warmup: given.warmup ?? Number(protocol !== 'once'),
    runs: given.runs ?? Math.max(DEFAULT_RUNS[protocol], mayNeedMore ? passesForVerdict(suite, entrants) : 0),
  };
}

function passesForVerdict(suite: readonly SuitePart[], entrants: readonly Entrant[]): number {
  const routeCount = suite.reduce((sum, { routes }) => sum + routes.length, 0);
  const startMs =
    START_MS.perProcess * entrantsByProcess(entrants, 'once').length + START_MS.perEntrant * entrants.length;
  return Math.min(
    Math.ceil(WANTED_CALLS / routeCount),
    Math.floor(PROCESSES_BUDGET_MS / (suite.length * startMs)),
  );
}
