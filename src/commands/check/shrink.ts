import { isSameFault } from '../../results/faults.js';
import type { Checker, Failure } from './checker.js';
import type { Simplification } from './simplifications.js';
import type { TestCase } from './test-cases.js';

/** Each attempt at a hang costs a timeout and a process, so more time would buy little. */
const BUDGET_MS = { wrong: 15_000, crashed: 15_000, timeout: 6000 };

/** Takes any simpler puzzle that fails in the same way, until none does or the time is up. */
export async function shrink(
  first: Failure,
  examiner: Checker,
  simplifications: readonly Simplification[],
): Promise<Failure> {
  const deadline = performance.now() + BUDGET_MS[first.status];
  let failure = first;
  const puzzle = (): TestCase => ({ map: failure.definition as TestCase['map'], routes: failure.routes });

  const stillFails = async (simpler: TestCase | undefined): Promise<boolean> => {
    if (simpler === undefined || simpler.routes.length === 0) return false;
    const finding = await examiner.examinePuzzle(simpler);
    if (finding.kind !== 'failure' || !isSameFault(first, finding)) return false;
    failure = finding;
    return true;
  };

  /** Takes out all the parts at once, then halves, quarters and so on. */
  const apply = async ({ parts, without }: Simplification): Promise<void> => {
    for (let run = parts(puzzle()); run > 0; run = run === 1 ? 0 : Math.ceil(run / 2)) {
      for (let at = 0; at < parts(puzzle()) && performance.now() < deadline; ) {
        const count = Math.min(run, parts(puzzle()) - at);
        if (!(await stillFails(without(puzzle(), at, count)))) at += run;
      }
    }
  };

  for (let previous: Failure | undefined; previous !== failure; ) {
    previous = failure;
    for (const simplification of simplifications) await apply(simplification);
  }
  return failure;
}
