// This file finds the one entrant that is traced, and can ask it for one answer.

import { whyNotMesh } from '../../algorithms/mesh/pathfinder.js';
import { type AnyMap, IS_MESH } from '../../maps/map.js';
import {
  catalogue,
  chooseEntrants,
  findByBase,
  requireLoadable,
  whyNotProblem,
} from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { meshPathfinders } from '../../measure/entrants/mesh-pathfinders.js';
import { withSingleFiles } from '../../measure/entrants/own-code.js';
import { withParams } from '../../measure/entrants/parameters.js';
import { inspector, Runner } from '../../measure/runner.js';
import type { TaskResult } from '../../measure/schedule.js';
import { printingRelay } from '../../measure/timing-process.js';
import type { Problem } from '../../problems/kind.js';
import { type Failed, isFailed } from '../../problems/solver.js';
import { InputError, quote } from '../../util/errors.js';
import { formatList } from '../../util/messages.js';
import { splitId } from '../../util/parameters.js';
import { ProgressBar, warn } from '../cli/output.js';
import type { TraceSettings } from './display.js';

/** Of the algorithms that have an id, the built-in ones can be traced, and on a mesh the peers' paths too. */
export function namedEntrant(id: string, map: AnyMap, problem: Problem): Entrant {
  const isMesh = map.type === 'mesh';
  const offered = catalogue();
  if (!isMesh && offered.some((entrant) => entrant.id === splitId(id)[0] && entrant.foreign))
    throw new InputError(`--algorithm: only built-in algorithms can be traced, and ${id} is not one`);
  const entrant = findByBase(id, isMesh ? offered : offered.filter(({ foreign }) => !foreign));
  const whyNotMap = ({ source }: Entrant): string | undefined =>
    source === meshPathfinders.name ? whyNotMesh(map) : isMesh ? IS_MESH : undefined;
  const able = offered.flatMap((other) =>
    other.foreign || whyNotMap(other) || whyNotProblem(other, problem) ? [] : other.id,
  );
  const advice = `use ${formatList(able)}`;
  // A peer says whether it takes the map when it is loaded.
  const mapReason = entrant.foreign ? undefined : whyNotMap(entrant);
  if (mapReason !== undefined) throw unsupported(entrant, map, `${mapReason}; ${advice}`);
  const reason = whyNotProblem(entrant, problem);
  if (reason !== undefined) throw new InputError(`${id} cannot take this route: ${reason}; ${advice}`);
  requireLoadable([entrant], process.cwd());
  return withParams(entrant, id);
}

export async function ownEntrant(settings: TraceSettings, problem: Problem): Promise<Entrant> {
  const entrants = await chooseEntrants([], {
    settings: await withSingleFiles(settings),
    project: process.cwd(),
    inspect: inspector(settings.timeout),
  });
  if (entrants.length > 1)
    throw new InputError(`trace shows one pathfinder, and ${entrants.length} were given`);
  const [entrant] = entrants;
  const reason = whyNotProblem(entrant, problem);
  if (reason !== undefined) throw new InputError(`${entrant.id} cannot take this route: ${reason}`);
  return entrant;
}

export function unsupported({ id }: Entrant, map: AnyMap, reason: string): InputError {
  return new InputError(`${id} is unsupported on map ${quote(map.name)}: ${reason}`);
}

/** Makes one call, which is isolated as in a run. A plug-in's calls of `map.neighbors` come with its answer. */
export async function ask(
  map: AnyMap,
  problem: Problem,
  entrant: Entrant,
  settings: TraceSettings,
): Promise<TaskResult | Failed> {
  const runner = new Runner({ isCold: true, onPrint: printingRelay(warn, settings) });
  const limits = { timeoutMs: 1000 * settings.timeout, prepareTimeoutMs: 1000 * settings.prepareTimeout };
  runner.use({ map, ...settings.scenario, problems: [problem], entrants: [entrant], ...limits });
  const outcome = await runner
    .answer({ id: entrant.id, problem }, { recordsExpansions: true })
    .finally(() => runner.close());
  if (isFailed(outcome) && outcome.status === 'unsupported') throw unsupported(entrant, map, outcome.note);
  return outcome;
}

export function warnOfNoSearch({ id }: Entrant, { plugin }: TraceSettings): void {
  if (plugin.length > 0) warn(`${id} did not call map.neighbors as it searched, so only its answer is drawn`);
}

/** Shows a bar while `prepare` builds an index. */
export async function withProgress<Result>(
  id: string,
  prepare: (onProgress: (share: number) => void) => Result | Promise<Result>,
): Promise<Result> {
  const bar = new ProgressBar();
  try {
    return await prepare((share) => bar.show(Math.floor(100 * share), 100, `of ${id}'s index`));
  } finally {
    bar.stop();
  }
}
