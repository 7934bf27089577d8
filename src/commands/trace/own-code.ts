import { replayExpansions, Trace } from '../../algorithms/trace.js';
import type { AnyMap } from '../../maps/map.js';
import type { Trip } from '../../maps/route.js';
import type { Answer } from '../../maps/types.js';
import { chooseEntrants } from '../../measure/entrants/catalogue.js';
import type { OwnCode } from '../../measure/entrants/entrant.js';
import { withSingleFiles } from '../../measure/entrants/own-code.js';
import { inspector, Runner } from '../../measure/runner.js';
import { printingRelay } from '../../measure/timing-process.js';
import { kindCalled, PLAIN_KIND, plainProblem } from '../../problems/kinds.js';
import { type Failed, isFailed, type PathAnswer } from '../../problems/solver.js';
import { InputError, quote } from '../../util/errors.js';
import { warn } from '../cli/output.js';
import type { RunSettings } from '../run/options.js';

/** Traces one call of a user's pathfinder, which is isolated and verified as in a run. A wrong path is still traced. */
export async function traceOwnCode(
  map: AnyMap,
  ends: Trip,
  settings: OwnCode & Pick<RunSettings, 'timeout' | 'prepareTimeout'>,
): Promise<Trace | (Failed & { id: string })> {
  const entrants = await chooseEntrants([], {
    settings: await withSingleFiles(settings),
    project: process.cwd(),
    inspect: inspector(settings.timeout),
  });
  if (entrants.length > 1)
    throw new InputError(`trace shows one pathfinder, and ${entrants.length} were given`);
  const [{ id, guarantee, kind }] = entrants;
  if (kind !== PLAIN_KIND.name)
    throw new InputError(
      `${id} plans ${kindCalled(kind).terms.parts}, and trace shows one search; report replays a plan`,
    );
  const problem = plainProblem(ends);
  const runner = new Runner({ isCold: true, onPrint: printingRelay(warn, settings) });
  const limits = { timeoutMs: 1000 * settings.timeout, prepareTimeoutMs: 1000 * settings.prepareTimeout };
  runner.use({ map, problems: [problem], entrants, ...limits });
  const outcome = await runner
    .answer({ id, problem }, { recordsExpansions: true })
    .finally(() => runner.close());
  if (isFailed(outcome)) {
    if (outcome.status !== 'unsupported') return { ...outcome, id };
    throw new InputError(`${id} is unsupported on map ${quote(map.name)}: ${outcome.note}`);
  }

  const { expansions = [] } = outcome;
  const claim = outcome.answer as PathAnswer;
  const { verify, optimum } = PLAIN_KIND.verifier(map, true);
  const { status, note, cost } = verify(problem, claim, entrants[0], optimum(problem));
  if (expansions.length === 0 && settings.plugin.length > 0)
    warn(`${id} did not call map.neighbors as it searched, so only its path is drawn`);
  return new Trace(map, id, ends.start, ends.goal, (observer) => {
    replayExpansions(map, expansions, observer);
    const answer = { ...claim, cost, expanded: claim.expanded ?? (expansions.length || null) } as Answer;
    return { answer, guarantee, fault: status === 'wrong' ? (note as string) : undefined };
  });
}
