import { requireLoadable } from '../../measure/entrants/catalogue.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { entrantOf, type LoadResult } from '../../measure/entrants/own-code.js';
import { printingRelay } from '../../measure/timing-process.js';
import { kindCalled } from '../../problems/kinds.js';
import { visible } from '../../reports/document.js';
import { makeDefaultFolder } from '../../results/folder.js';
import { InputError, quote } from '../../util/errors.js';
import { spellOptions } from '../cli/flags.js';
import { ProgressBar, warn } from '../cli/output.js';
import { MAP_OPTIONS } from '../suite/options.js';
import { hasUpdates } from './case-routes.js';
import { type CheckResult, check, timeoutSecondsOn } from './check.js';
import type { CheckedLevel } from './checked-kind.js';
import { scopeFlags } from './diagnosis.js';
import { BLANK_GRADE, type Grade } from './grades.js';
import { canBeChecked, checkedKindOf } from './kinds.js';
import { DEFAULT_MAPS, hasMeshes, type Settings } from './options.js';
import {
  describeFailure,
  describePass,
  noteOnFailure,
  noteOnGivingUp,
  replayCommand,
  saveFailure,
} from './report.js';
import { hasPassed } from './search.js';

interface GradeWithReport {
  readonly grade: Grade;
  readonly report: string[];
}

/** Checks one entrant, and saves its failure in `folder`, or else in a new folder. */
export async function gradeEntrant(
  loadResult: LoadResult,
  folder: string | undefined,
  level: CheckedLevel | undefined,
  settings: Settings,
): Promise<GradeWithReport> {
  const { id, source = null } = loadResult;
  const blank = { ...BLANK_GRADE, algorithm: id, source };
  const entrant = checkable(loadResult);
  if (typeof entrant === 'string')
    return { grade: { ...blank, note: entrant }, report: [`${id}: not checked: ${entrant}`] };

  const unsupported = (note: string): GradeWithReport => ({
    grade: { ...blank, status: 'unsupported', note },
    report: [note],
  });
  if (hasMeshes(level, settings) && checkedKindOf(entrant).meshRouteCount === undefined)
    return unsupported(
      `${id} plans ${kindCalled(entrant.kind).terms.parts}, and a mesh takes only plain routes`,
    );

  const result = await checkWithProgress(entrant, level, settings);
  if (result.needsMeshes)
    return unsupported(`${id} takes only meshes, so nothing was checked: add --as-mesh`);
  const { outcome, diagnosis, maps, tally, changing } = result;
  if (outcome.kind === 'unsupported') {
    const what = level ? `does not support ${quote(level.map.name)}` : 'supports none of the random maps';
    return unsupported(`${id} ${what}, so nothing was checked: ${outcome.note}`);
  }
  if (
    outcome.kind === 'passed' &&
    checkedKindOf(entrant).needsTellingAnswer &&
    !tally.hasMoved &&
    tally.gaveUp === 0
  )
    return unsupported(`nothing of ${id} was checked, since its routes ${checkedKindOf(entrant).untelling}`);
  const counted = {
    ...blank,
    maps,
    routes: tally.routes,
    gaveUp: tally.gaveUp,
    updates: changing?.tally.updates ?? 0,
  };
  if (outcome.kind === 'passed' || diagnosis === undefined)
    return {
      grade: {
        ...counted,
        status: hasPassed(result) ? 'passed' : 'gave-up',
        note: noteOnGivingUp(entrant, result),
      },
      report: [describePass(entrant, result, level?.map)],
    };

  const { shrunk, passesWith } = diagnosis;
  const saved = folder ?? (await makeDefaultFolder(`check ${id}`));
  await saveFailure(shrunk, saved);
  const mapFlags = shrunk.definition ? [] : spellOptions(MAP_OPTIONS, settings);
  // An entrant without `update` is prepared again within the call.
  const preparing = (hasUpdates(shrunk.routes) && settings.prepareTimeout) || 0;
  const seconds = Math.max(preparing, timeoutSecondsOn(shrunk.map, entrant, settings.timeout));
  const replay = (own: Entrant): string => replayCommand(own, shrunk, saved, mapFlags, seconds);
  const grade: Grade = {
    ...counted,
    status: shrunk.status,
    note: noteOnFailure(diagnosis),
    passesWith: passesWith ? scopeFlags(passesWith).join(' ') : null,
    saved,
    replay: replay(withoutCommand(entrant)),
  };
  return {
    grade,
    report: describeFailure(
      { ...grade, replay: replay(entrant) },
      entrant,
      outcome,
      changing,
      diagnosis,
      level?.map,
    ),
  };
}

/** Grades get published, and a program's command line may hold a secret. */
function withoutCommand(entrant: Entrant): Entrant {
  const { foreign } = entrant;
  if (foreign?.given === undefined || foreign.command === undefined) return entrant;
  return { ...entrant, foreign: { ...foreign, given: [foreign.given[0], 'COMMAND'] } };
}

/** Returns the entrant, or why it cannot be checked. */
function checkable(loadResult: LoadResult): Entrant | string {
  try {
    const entrant = entrantOf(loadResult);
    requireLoadable([entrant], process.cwd());
    const { id, kind } = entrant;
    return canBeChecked(entrant)
      ? entrant
      : `${id} plans ${kindCalled(kind).terms.parts}, and check tries only pathfinders and solvers for many agents`;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function defaultCount(entrant: Entrant, level: CheckedLevel | undefined): number {
  if (level === undefined) return DEFAULT_MAPS;
  const { levelRouteCount, meshRouteCount = levelRouteCount } = checkedKindOf(entrant);
  return level.map.type === 'mesh' ? meshRouteCount : levelRouteCount;
}

async function checkWithProgress(
  entrant: Entrant,
  level: CheckedLevel | undefined,
  settings: Settings,
): Promise<CheckResult> {
  const {
    plain,
    corners,
    diagonal,
    distance,
    seed,
    timeout,
    prepareTimeout,
    count = defaultCount(entrant, level),
  } = settings;
  const bar = new ProgressBar();
  const onProgress = (done: number, isShrinking: boolean): void =>
    bar.show(
      done,
      count,
      `${level ? 'routes' : 'maps'}, ${visible(entrant.id)}${isShrinking ? ': shrinking a fault' : ''}`,
    );
  const scope = { hasMeshes: hasMeshes(level, settings), plain, corners, diagonal, distance };
  const observer = { onPrint: printingRelay(warn, settings), onProgress };
  return check(entrant, { level, scope, count, seed, timeout, prepareTimeout }, observer).finally(() =>
    bar.stop(),
  );
}
