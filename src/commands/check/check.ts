import type { AnyMap } from '../../maps/map.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { JUMPS } from '../../problems/verify/rules.js';
import { Random } from '../../util/random.js';
import { hasUpdates } from './case-routes.js';
import { staleBy } from './changes/report.js';
import type { SearchSettings } from './checked-kind.js';
import { Checker } from './checker.js';
import {
  needsPortals,
  recheckSettings,
  scopeThatPasses,
  seemsToIgnoreMap,
  takesOnlyMeshes,
} from './diagnosis.js';
import { type Failure, onDiscreteMap } from './failure.js';
import type { Scope } from './grid-cases.js';
import { checkedKindOf } from './kinds.js';
import { caseTypeOf } from './lookup.js';
import { type NeededEnd, neededEnds } from './meshes/end-diagnosis.js';
import { findFailure, hasPassed, type Searched, type SearchResult } from './search.js';
import { repeat, smallestThatRepeats } from './shrink.js';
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
  /** The maps that change are counted apart. The outcome is the failure on one of them, if there was one. */
  readonly changing?: Searched;
  /** The entrant was given no mesh, and takes nothing else. */
  readonly needsMeshes?: boolean;
  /** Only a failure has a diagnosis. */
  readonly diagnosis?: {
    readonly shrunk: Failure;
    /** A failure that does not repeat in a fresh process depends on chance, or on state from earlier maps. */
    readonly repeats: boolean;
    /** The answer is right for the map as it was this many updates earlier, unless this is 0. */
    readonly staleBy: number;
    readonly ignoresMap: boolean;
    readonly needsPortals: boolean;
    readonly neededEnds: readonly NeededEnd[];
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
    if (result.outcome.kind === 'unsupported')
      return { ...result, needsMeshes: await takesOnlyMeshes(checker, settings) };
    const foundAfter = settings.level ? result.tally.routes : result.maps;
    const afterPass = hasPassed(result) ? await result.searchChanges?.() : undefined;
    const found = failureOf(afterPass) ?? failureOf(result);
    if (found === undefined) return { ...result, changing: afterPass };

    onProgress(foundAfter, true);
    const isolated = await searchInIsolation(found, result, checker);
    const first = failureOf(isolated) ?? found;
    const hasChanged = hasUpdates(first.routes);
    const ignoresMap = first.status !== 'timeout' && !hasChanged && (await seemsToIgnoreMap(first, checker));
    await checker.stop();
    const shrinker = new Checker(
      entrant,
      first.status === 'timeout' ? hangMsOn : timeoutMsOn,
      () => {},
      prepareMs,
    );
    shrinker.isolatesCases = first !== found;
    const { definition } = first;
    const random = new Random(settings.seed);
    // If the code ignores its map, a smaller map would only bring out other faults.
    const ofMap = ignoresMap || definition === null ? [] : caseTypeOf(definition).simplifications(random);
    const simplifications = [
      earlierRoutes,
      ...checker.kind.routeSimplifications(settings.scope, random),
      ...ofMap,
    ];
    const repeated =
      definition === null && !hasChanged
        ? await repeat(first, checker)
        : await smallestThatRepeats(first, simplifications, shrinker, checker);
    const shrunk = repeated ?? first;
    const recheck = recheckSettings(settings, foundAfter);
    const asWaypoints = new Checker({ ...entrant, paths: 'waypoints' }, timeoutMsOn, () => {}, prepareMs);
    const listsWaypoints =
      first.note.includes(JUMPS) &&
      hasPassed(await findFailure(asWaypoints, recheck, () => {}).finally(() => asWaypoints.stop()));
    const isExplained = ignoresMap || listsWaypoints;
    const diagnosis = {
      shrunk,
      repeats: repeated !== undefined,
      staleBy: hasUpdates(shrunk.routes) ? staleBy(onDiscreteMap(shrunk), entrant) : 0,
      ignoresMap,
      needsPortals: !isExplained && repeated !== undefined && (await needsPortals(shrunk, checker)),
      neededEnds: !isExplained && repeated !== undefined ? await neededEnds(shrunk, checker) : [],
      listsWaypoints,
      passesWith: isExplained
        ? undefined
        : await scopeThatPasses(hasChanged ? shrunk : first, checker, recheck),
    };
    return { ...result, outcome: first, changing: first === found ? afterPass : isolated, diagnosis };
  } finally {
    await checker.stop();
  }
}

function failureOf(searched: Searched | undefined): Failure | undefined {
  return searched?.outcome.kind === 'failure' ? searched.outcome : undefined;
}

/**
 * A failure that does not repeat may be due to what the code kept from other maps. Such code also keeps it across a
 * change, where one map is enough to show the fault. So each map that changes gets a fresh process.
 */
async function searchInIsolation(
  found: Failure,
  { searchChanges }: SearchResult,
  checker: Checker,
): Promise<Searched | undefined> {
  if (found.status === 'timeout' || searchChanges === undefined || (await repeat(found, checker)))
    return undefined;
  checker.isolatesCases = true;
  const searched = await searchChanges();
  checker.isolatesCases = false;
  return searched;
}
