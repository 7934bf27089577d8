import type { AnyMap } from '../../maps/map.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { JUMPS } from '../../problems/verify/rules.js';
import { isSameFault } from '../../results/faults.js';
import { Random } from '../../util/random.js';
import type { SearchSettings } from './checked-kind.js';
import { Checker } from './checker.js';
import { needsPortals, recheckSettings, scopeThatPasses, seemsToIgnoreMap, shrink } from './diagnosis.js';
import type { Failure } from './failure.js';
import type { Scope } from './grid-cases.js';
import { checkedKindOf } from './kinds.js';
import { caseTypeOf } from './lookup.js';
import { findFailure, hasPassed, type SearchResult } from './search.js';
import { earlierRoutes } from './test-cases.js';

/** By default, a call gets one second for this many nodes, within the two bounds below. */
const NODES_PER_SECOND = 600;
const MIN_SECONDS = 1;
const MAX_SECONDS = 60;
/**
 * While a hang is shrunk, each attempt costs a timeout. So attempts get this share of the timeout,
 * and the result is confirmed with all of it.
 */
const SHRINKING_SHARE = 0.1;

export interface CheckSettings extends SearchSettings {
  /** Both timeouts are in seconds. */
  readonly timeout: number | undefined;
  readonly prepareTimeout: number | undefined;
}

export interface CheckObserver {
  onPrint(text: string): void;
  /** `done` counts maps, or routes if there is a level. */
  onProgress(done: number, isShrinking: boolean): void;
}

export interface CheckResult extends SearchResult {
  /** Only a failure has a diagnosis. */
  readonly diagnosis?: {
    readonly shrunk: Failure;
    /** A failure that does not repeat in a fresh process depends on chance, or on state from earlier maps. */
    readonly repeats: boolean;
    readonly ignoresMap: boolean;
    readonly needsPortals: boolean;
    /** The pathfinder's paths jump, and it passed a second check in which they were read as waypoints. */
    readonly listsWaypoints: boolean;
    readonly passesWith: Scope | undefined;
  };
}

export function timeoutSecondsOn(map: AnyMap, entrant: Entrant, given?: number): number {
  return given ?? Math.min(MAX_SECONDS, checkedKindOf(entrant).timeFactor * secondsForOnePath(map));
}

function secondsForOnePath({ nodeCount }: AnyMap): number {
  return Math.min(MAX_SECONDS, Math.max(MIN_SECONDS, Math.round(nodeCount / NODES_PER_SECOND)));
}

/** Tries seeded maps and routes until one fails, and shrinks that failure. */
export async function check(
  entrant: Entrant,
  settings: CheckSettings,
  observer: CheckObserver,
): Promise<CheckResult> {
  const { onPrint, onProgress } = observer;
  const timeoutMsOn = (map: AnyMap): number => 1000 * timeoutSecondsOn(map, entrant, settings.timeout);
  const hangMsOn = (map: AnyMap): number =>
    Math.min(timeoutMsOn(map), SHRINKING_SHARE * 1000 * secondsForOnePath(map));
  const prepareMs = settings.prepareTimeout && 1000 * settings.prepareTimeout;
  const checker = new Checker(entrant, timeoutMsOn, onPrint, prepareMs);
  try {
    const result = await findFailure(checker, settings, (done) => onProgress(done, false));
    const { outcome } = result;
    if (outcome.kind !== 'failure') return result;

    const foundAfter = settings.level ? result.tally.routes : result.maps;
    onProgress(foundAfter, true);
    const ignoresMap = outcome.status !== 'timeout' && (await seemsToIgnoreMap(outcome, checker));
    await checker.stop();
    const shrinker = new Checker(
      entrant,
      outcome.status === 'timeout' ? hangMsOn : timeoutMsOn,
      () => {},
      prepareMs,
    );
    const { definition } = outcome;
    const random = new Random(settings.seed);
    // If the code ignores its map, a smaller map would only bring out other faults.
    const ofMap = ignoresMap || definition === null ? [] : caseTypeOf(definition).simplifications(random);
    const simplifications = [
      earlierRoutes,
      ...checker.kind.routeSimplifications(settings.scope, random),
      ...ofMap,
    ];
    const smallest =
      definition === null
        ? outcome
        : await shrink(outcome, shrinker, simplifications).finally(() => shrinker.stop());
    const repeated = (await repeat(smallest, checker)) ?? (await repeat(outcome, checker));
    const shrunk = repeated ?? outcome;
    const recheck = recheckSettings(settings, foundAfter);
    const asWaypoints = new Checker({ ...entrant, paths: 'waypoints' }, timeoutMsOn, () => {}, prepareMs);
    const listsWaypoints =
      outcome.note.includes(JUMPS) &&
      hasPassed(await findFailure(asWaypoints, recheck, () => {}).finally(() => asWaypoints.stop()));
    const isExplained = ignoresMap || listsWaypoints;
    const diagnosis = {
      shrunk,
      repeats: repeated !== undefined,
      ignoresMap,
      needsPortals: !isExplained && repeated !== undefined && (await needsPortals(shrunk, checker)),
      listsWaypoints,
      passesWith: isExplained ? undefined : await scopeThatPasses(outcome, checker, recheck),
    };
    return { ...result, diagnosis };
  } finally {
    await checker.stop();
  }
}

async function repeat(failure: Failure, checker: Checker): Promise<Failure | undefined> {
  await checker.stop();
  const outcome = await checker.checkRoutes(failure.map, failure.definition, failure.routes);
  return outcome.kind === 'failure' && isSameFault(failure, outcome) ? outcome : undefined;
}
