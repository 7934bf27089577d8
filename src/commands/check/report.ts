// This file reports on one entrant: in lines of plain text and, for a failure, as files and a command that
// replays them.

import { join } from 'node:path';
import type { AnyMap } from '../../maps/map.js';
import { traitsOf } from '../../maps/traits/lookup.js';
import { ABILITIES } from '../../maps/types.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { plural, whole } from '../../reports/units.js';
import { formatJson } from '../../util/json.js';
import { asOneWord, inProse, shellQuote } from '../../util/messages.js';
import { splitId } from '../../util/parameters.js';
import { joinLabel } from '../../util/paths.js';
import { writeAtomically } from '../../util/write.js';
import { describeRoute, hasUpdates } from './case-routes.js';
import { describeStaleness, describeSteps } from './changes/report.js';
import type { CheckResult } from './check.js';
import type { Failure } from './failure.js';
import type { Grade } from './grades.js';
import { checkedKindOf } from './kinds.js';
import { caseTypeOf } from './lookup.js';
import { describeNeededEnds } from './meshes/end-diagnosis.js';
import type { Searched } from './search.js';
import type { Tally } from './tally.js';

type Diagnosis = NonNullable<CheckResult['diagnosis']>;

const MAX_EARLIER_ROUTES = 12;

const IGNORES_MAP =
  'It seems not to read the map that prepare is given: its paths stay the same when every way is closed';
const NEEDS_PORTALS = 'The fault needs portals: without them, it answers the same routes correctly';
const TOO_LARGE = 'It is too large to draw here; "trace" can draw it.';
const LISTS_WAYPOINTS = 'Read as waypoints, its paths passed a second check';

function lastRouteOf({ routes, note }: Failure): string {
  return `${describeRoute(routes[routes.length - 1])}: ${note}`;
}

export function noteOnFailure({
  shrunk,
  staleBy,
  ignoresMap,
  needsPortals,
  neededEnds,
  listsWaypoints,
}: Diagnosis): string {
  return [
    `from ${lastRouteOf(shrunk)}`,
    ...(staleBy > 0 ? [describeStaleness(staleBy)] : []),
    ...(ignoresMap ? [IGNORES_MAP] : []),
    ...(needsPortals ? [NEEDS_PORTALS] : []),
    ...(neededEnds.length > 0 ? [describeNeededEnds(neededEnds)] : []),
    ...(listsWaypoints ? [LISTS_WAYPOINTS] : []),
  ].join('. ');
}

function describeGivingUp(entrant: Entrant, { gaveUp, routes, gaveUpOnEverything }: Tally): string | null {
  if (gaveUp === 0) return null;
  const share = `it gave up on ${whole(gaveUp)} of ${plural(routes, 'route')}`;
  return gaveUpOnEverything ? `${share}, and the others ${checkedKindOf(entrant).untelling}` : share;
}

/** The counts of a grade leave out the maps that change, so only its note can tell of giving up there. */
export function noteOnGivingUp(entrant: Entrant, { tally, changing }: CheckResult): string | null {
  const later = changing && describeGivingUp(entrant, changing.tally);
  return (
    [describeGivingUp(entrant, tally), later && `across changes, ${later}`].filter(Boolean).join('; ') || null
  );
}

function describeChanging({ outcome, tally }: Searched): string {
  if (outcome.kind === 'unsupported') return `changes were not tried: ${outcome.note}`;
  const limit = tally.isOutOfTime ? ', which were too slow to try more' : '';
  const givingUp = tally.gaveUp > 0 ? `, and it gave up on ${whole(tally.gaveUp)}` : '';
  return `then ${plural(tally.routes, 'route')} across ${plural(tally.updates, 'update')}${limit}${givingUp}`;
}

/** Describes a check that found no fault. */
export function describePass(
  entrant: Entrant,
  { maps, tally, family, changing }: CheckResult,
  level: AnyMap | undefined,
): string {
  const { id } = entrant;
  const where = family ? plural(maps, family.type, family.type === 'mesh' ? 'es' : 's') : level?.name;
  const givingUp = describeGivingUp(entrant, tally);
  if (tally.gaveUpOnEverything) return `${id}: not passed on ${where}: ${givingUp}`;
  const abilities = inProse(ABILITIES.filter((ability) => tally.abilities.has(ability)));
  return [
    `${id}: passed ${plural(tally.routes, 'route')} on ${where}`,
    tally.queries > 0 && `${whole(tally.queries)} of the routes tried ${abilities}`,
    givingUp,
    changing && describeChanging(changing),
    family?.caveat,
  ]
    .filter(Boolean)
    .join('; ');
}

/** Only a plug-in or a program can be told what to write. A level with portals shows that the game has some. */
function adviceFor(
  { foreign }: Entrant,
  { needsPortals, neededEnds, listsWaypoints }: Diagnosis,
  level: AnyMap | undefined,
): string[] {
  const isProgram = foreign?.command !== undefined;
  const refusal = isProgram
    ? 'answer prepare with {"unsupported": "no portals"} where map.features.portals is true'
    : "unsupported: (map) => map.features.portals && 'no portals'";
  const declaration = isProgram
    ? 'Add "paths": "waypoints" to its answer to hello.'
    : "Add paths: 'waypoints' to the plug-in.";
  return [
    ...(needsPortals ? [`${NEEDS_PORTALS}.`] : []),
    ...(needsPortals && foreign?.given && !level
      ? [`If your game has none, refuse such maps: ${refusal}`]
      : []),
    ...(neededEnds.length > 0
      ? [`${describeNeededEnds(neededEnds)}.`, ...new Set(neededEnds.map(({ advice }) => advice))]
      : []),
    ...(listsWaypoints ? [`${LISTS_WAYPOINTS}. ${declaration}`] : []),
  ];
}

function describeSize(map: AnyMap): string {
  if (map.type === 'mesh') return `a mesh of ${plural(map.nodeCount, 'polygon')}`;
  const cells = traitsOf(map).size;
  return cells ? `a ${cells.width}×${cells.height} grid` : `a ${map.type}`;
}

export function describeFailure(
  { algorithm, maps, routes, passesWith, saved, replay }: Grade,
  entrant: Entrant,
  first: Failure,
  changing: Searched | undefined,
  diagnosis: Diagnosis,
  level: AnyMap | undefined,
): string[] {
  const { shrunk, repeats, staleBy, ignoresMap } = diagnosis;
  const { map, definition, status } = shrunk;
  const kind = checkedKindOf(entrant);
  const size = describeSize(map);
  const earlier = shrunk.routes.slice(0, -1);
  const asked =
    earlier.length > MAX_EARLIER_ROUTES
      ? plural(earlier.length, 'other route')
      : earlier.map(describeRoute).join('; then ');
  const hasChanged = hasUpdates(shrunk.routes);
  const changed =
    changing?.outcome === first && (level ? `${level.name} as it changed` : `changing map ${changing.maps}`);
  const found = changed || (level ? `route ${routes} of ${level.name}` : `map ${maps}`);
  const shrinking = definition ? `shrunk to ${size}` : 'which is too large to shrink';
  return [
    `${algorithm}: ${status} on ${found}, ${ignoresMap ? size : shrinking}`,
    ...(ignoresMap ? [`${IGNORES_MAP}.`] : []),
    ...(level && definition && !ignoresMap ? [`On ${level.name}, from ${lastRouteOf(first)}`] : []),
    `From ${lastRouteOf(shrunk)}`,
    ...(staleBy > 0 ? [`${describeStaleness(staleBy)}.`] : []),
    ...(hasChanged ? describeSteps(shrunk) : []),
    ...(earlier.length > 0 && !hasChanged ? [`The same instance was first asked ${asked}.`] : []),
    ...(definition && repeats ? kind.likelyCauses(shrunk, entrant) : []),
    ...(repeats
      ? []
      : ['It did not fail again in a fresh process: suspect chance, or state kept from earlier maps.']),
    ...adviceFor(entrant, diagnosis, level),
    ...(passesWith
      ? [`With ${passesWith} it passed a second check; add that if those are your game's rules.`]
      : []),
    '',
    ...(definition
      ? [...(kind.draw(shrunk, entrant) ?? [TOO_LARGE]).map((line) => `  ${line}`.trimEnd()), '']
      : []),
    `Saved in ${saved}. To replay it:`,
    `  ${replay}`,
    '',
  ];
}

export const FAILURE_FILES = { map: 'map.json', routes: 'routes.json' };

export async function saveFailure({ definition, routes }: Failure, folder: string): Promise<void> {
  const named = routes.map((route, index) => ({
    name: index === routes.length - 1 ? 'fails' : `before-${index + 1}`,
    ...route,
  }));
  const map = definition ? FAILURE_FILES.map : undefined;
  await writeAtomically({
    ...(definition && {
      [join(folder, FAILURE_FILES.map)]: formatJson(caseTypeOf(definition).tidy(definition), 2),
    }),
    [join(folder, FAILURE_FILES.routes)]: formatJson({ ...(map && { map }), routes: named }, 2),
  });
}

/** If the map was too large to save, `mapFlags` load it. */
export function replayCommand(
  entrant: Entrant,
  shrunk: Failure,
  folder: string,
  mapFlags: readonly string[],
  timeoutSeconds: number,
): string {
  const { id, foreign } = entrant;
  const rival = checkedKindOf(entrant).rival?.(shrunk, entrant);
  const label = asOneWord(id);
  const entry = foreign?.given
    ? [foreign.given[0], joinLabel({ label: splitId(label)[0], target: foreign.given[1] })]
    : [];
  const once = ['--no-prime', '--warmup', '0', '--runs', '1', '--timeout', String(timeoutSeconds)];
  const words = [
    '--routes',
    join(folder, FAILURE_FILES.routes),
    ...mapFlags,
    ...entry,
    '--algorithms',
    rival ? `${label},${rival}` : label,
    ...once,
  ];
  return `npx petwars-bench run ${words.map(shellQuote).join(' ')}`;
}
