import type { AnyMap } from '../../maps/map.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { isSameFault } from '../../results/faults.js';
import { Random } from '../../util/random.js';
import { scopeThatPasses } from './advice.js';
import { Checker, type Failure } from './checker.js';
import type { Scope } from './grid-cases.js';
import { seemsToIgnoreMap } from './map-probe.js';
import { type Search, type SearchSettings, search } from './search.js';
import { shrink } from './shrink.js';
import { earlierRoutes, simplificationsOf } from './simplifications.js';

/** By default a call gets a second for each this many cells, within these bounds. */
const NODES_A_SECOND = 600;
const LEAST_SECONDS = 1;
const MOST_SECONDS = 60;
/** While a hang is shrunk, each attempt costs a timeout. The result is confirmed with the full one. */
const SHRINKING_SHARE = 0.1;

export interface CheckSettings extends SearchSettings {
  /** Seconds. */
  readonly timeout: number | undefined;
  readonly prepareTimeout: number | undefined;
}

export interface CheckObserver {
  onPrint(text: string): void;
  /** `done` counts maps, or on a level routes. */
  onProgress(done: number, isShrinking: boolean): void;
}

export interface CheckResult extends Search {
  /** For a failure. */
  readonly diagnosis?: {
    readonly shrunk: Failure;
    /** Whether it shows again in a fresh process. If not, it needs state from earlier maps, or chance. */
    readonly repeats: boolean;
    readonly ignoresMap: boolean;
    readonly passesWith: Scope | undefined;
  };
}

export function timeoutSecondsOn({ nodeCount }: AnyMap, given?: number): number {
  return given ?? Math.min(MOST_SECONDS, Math.max(LEAST_SECONDS, Math.round(nodeCount / NODES_A_SECOND)));
}

/** Tries seeded maps and routes until one fails, and shrinks that one. */
export async function check(
  entrant: Entrant,
  settings: CheckSettings,
  observer: CheckObserver,
): Promise<CheckResult> {
  const { onPrint, onProgress } = observer;
  const timeoutMsOn = (map: AnyMap): number => 1000 * timeoutSecondsOn(map, settings.timeout);
  const hangMsOn = (map: AnyMap): number =>
    Math.min(timeoutMsOn(map), SHRINKING_SHARE * 1000 * timeoutSecondsOn(map));
  const prepareMs = settings.prepareTimeout && 1000 * settings.prepareTimeout;
  const examiner = new Checker(entrant, timeoutMsOn, onPrint, prepareMs);
  try {
    const result = await search(examiner, settings, (done) => onProgress(done, false));
    const { finding } = result;
    if (finding.kind !== 'failure') return result;

    onProgress(settings.level ? result.routes : result.maps, true);
    const ignoresMap = finding.status !== 'timeout' && (await seemsToIgnoreMap(finding, examiner));
    await examiner.stop();
    const shrinker = new Checker(
      entrant,
      finding.status === 'timeout' ? hangMsOn : timeoutMsOn,
      () => {},
      prepareMs,
    );
    // The faults that smaller maps would bring out in such code are no part of this one.
    const simplifications = ignoresMap
      ? [earlierRoutes]
      : simplificationsOf(finding.map.type, new Random(settings.seed));
    const smallest =
      finding.definition === null
        ? finding
        : await shrink(finding, shrinker, simplifications).finally(() => shrinker.stop());
    const repeated = (await repeat(smallest, examiner)) ?? (await repeat(finding, examiner));
    const passesWith = ignoresMap ? undefined : await scopeThatPasses(finding, entrant, examiner, settings);
    return {
      ...result,
      diagnosis: { shrunk: repeated ?? finding, repeats: repeated !== undefined, ignoresMap, passesWith },
    };
  } finally {
    await examiner.stop();
  }
}

async function repeat(failure: Failure, examiner: Checker): Promise<Failure | undefined> {
  await examiner.stop();
  const finding = await examiner.examine(failure.map, failure.definition, failure.routes);
  return finding.kind === 'failure' && isSameFault(failure, finding) ? finding : undefined;
}
