import { recordExpansions } from '../../algorithms/recording.js';
import { Trace } from '../../algorithms/trace.js';
import type { AnyMap } from '../../maps/map.js';
import type { SearchProblem } from '../../maps/route.js';
import { chooseEntrants, whyNotProblem } from '../../measure/entrants/catalogue.js';
import type { OwnCode } from '../../measure/entrants/entrant.js';
import { withSingleFiles } from '../../measure/entrants/own-code.js';
import { inspector, Runner } from '../../measure/runner.js';
import { printingRelay } from '../../measure/timing-process.js';
import { kindCalled, kindOf, PLAIN_KIND } from '../../problems/kinds.js';
import { type Failed, isFailed } from '../../problems/solver.js';
import { InputError, quote } from '../../util/errors.js';
import { warn } from '../cli/output.js';
import type { RunSettings } from '../run/options.js';

/** Traces one call of a user's pathfinder, which is isolated and verified as in a run. A wrong path is still traced. */
export async function traceOwnCode(
  map: AnyMap,
  problem: SearchProblem,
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
  const reason = whyNotProblem(entrants[0], problem);
  if (reason !== undefined) throw new InputError(`${id} cannot take this route: ${reason}`);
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
  const verifier = kindOf(problem).verifier(map, true);
  const { status, note, cost, path, lengths, fields } = verifier.verify(
    problem,
    outcome.answer,
    entrants[0],
    verifier.optimum(problem),
  );
  if (expansions.length === 0 && settings.plugin.length > 0)
    warn(`${id} did not call map.neighbors as it searched, so only its answer is drawn`);
  const counts = fields as Partial<Record<'expanded' | 'relaxations' | 'shortBy', number | null>>;
  const answer = {
    status: status === 'wrong' ? 'ok' : status,
    cost,
    path,
    lengths,
    shortBy: counts.shortBy,
    expanded: counts.expanded ?? (expansions.length || null),
    relaxations: counts.relaxations ?? null,
  };
  const fault = status === 'wrong' ? (note as string) : undefined;
  return new Trace(
    map,
    id,
    problem,
    recordExpansions(map, problem, expansions, { answer, guarantee, fault }),
  );
}
