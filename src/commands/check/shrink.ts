// This file shrinks a failure, and makes sure that the result fails in a fresh process too.
import { mapFromDefinition } from '../../formats/json-map.js';
import { isSameFault } from '../../results/faults.js';
import { hasUpdates, unlessRefused } from './case-routes.js';
import type { Checker } from './checker.js';
import type { Failure } from './failure.js';
import { routesThatFit } from './route-lists.js';
import type { Simplification, TestCase } from './test-cases.js';

/** Each attempt at a hang costs a timeout and a process, so more time would buy little. */
const SHRINK_BUDGET_MS = { wrong: 15_000, crashed: 15_000, timeout: 6000 };

/** Moves to any simpler case that fails in the same way, until there is none or the time is up. */
async function shrink(
  first: Failure,
  checker: Checker,
  simplifications: readonly Simplification[],
): Promise<Failure> {
  // Each isolated attempt costs the start of a process.
  const deadline = performance.now() + SHRINK_BUDGET_MS[first.status] * (checker.isolatesCases ? 2 : 1);
  const { kind, entrant } = checker;
  let failure = first;
  const testCase = (): TestCase => ({ map: failure.definition as TestCase['map'], routes: failure.routes });

  const stillFails = async (simpler: TestCase | undefined): Promise<boolean> => {
    if (simpler === undefined) return false;
    const map = simpler.map === null ? first.map : unlessRefused(() => mapFromDefinition(simpler.map));
    if (map === undefined) return false;
    const routes = routesThatFit(simpler.routes, map).filter(
      (route) => kind.isFair?.(route, map, entrant) ?? true,
    );
    if (routes.length === 0) return false;
    const outcome = await checker.checkRoutes(map, simpler.map, routes);
    if (outcome.kind !== 'failure' || !isSameFault(first, outcome)) return false;
    failure = outcome;
    return true;
  };

  /** Tries to remove all the parts at once, then halves, quarters and so on. */
  const apply = async ({ parts, without, triesManyRoutes }: Simplification): Promise<void> => {
    for (let run = parts(testCase()); run > 0; run = run === 1 ? 0 : Math.ceil(run / 2)) {
      for (let at = 0; at < parts(testCase()) && performance.now() < deadline; ) {
        const count = Math.min(run, parts(testCase()) - at);
        if (!(await stillFails(without(testCase(), at, count)))) at += run;
        else if (triesManyRoutes) await stillFails({ ...testCase(), routes: failure.routes.slice(-1) });
      }
    }
  };

  for (let previous: Failure | undefined; previous !== failure; ) {
    previous = failure;
    for (const simplification of simplifications) await apply(simplification);
  }
  return failure;
}

export async function repeat(failure: Failure, checker: Checker): Promise<Failure | undefined> {
  await checker.stop();
  const outcome = await checker.checkRoutes(failure.map, failure.definition, failure.routes);
  return outcome.kind === 'failure' && isSameFault(failure, outcome) ? outcome : undefined;
}

/** The shrinker makes the attempts, and the checker confirms the result. Returns `undefined` if not even `first` repeats. */
export async function smallestThatRepeats(
  first: Failure,
  simplifications: readonly Simplification[],
  shrinker: Checker,
  checker: Checker,
): Promise<Failure | undefined> {
  const attempt = async (): Promise<Failure | undefined> =>
    repeat(await shrink(first, shrinker, simplifications).finally(() => shrinker.stop()), checker);
  const smallest = await attempt();
  if (smallest) return smallest;
  const repeated = await repeat(first, checker);
  if (repeated === undefined || shrinker.isolatesCases || !hasUpdates(first.routes)) return repeated;
  // What the code kept from earlier attempts has misled the shrinking.
  shrinker.isolatesCases = true;
  return (await attempt()) ?? repeated;
}
