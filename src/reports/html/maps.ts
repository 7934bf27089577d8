// This file writes the part of a report that shows maps: paths, replays of searches, and plans for many agents.

import { PATHFINDERS } from '../../algorithms/pathfinders/registry.js';
import { Trace } from '../../algorithms/trace.js';
import { mapFromDefinition } from '../../formats/json-map.js';
import type { Cell, Place } from '../../maps/types.js';
import { isChangingRow } from '../../problems/kinds.js';
import { pathKey } from '../../results/routes.js';
import { isAnswered, type Results, type Row, type StoredMap, type StoredPath } from '../../results/schema.js';
import { evenlySpaced, getOrCreate, groupBy } from '../../util/collections.js';
import { InputError } from '../../util/errors.js';
import { splitId } from '../../util/parameters.js';
import { colourOf } from '../charts/renderer.js';
import { escapeMarkup, text, visible } from '../document.js';
import { routeTitle } from '../route-tables.js';
import { sceneOf } from '../scenes/lookup.js';
import { Scene } from '../scenes/scene.js';
import { amount, plural, whole } from '../units.js';
import type { PlanReplay } from './browser/crowd.js';
import type { ReplayRoute } from './browser/replay.js';
import { embeddedJson, renderHtml, type Script } from './page.js';
import { defineTerrain, MAX_REPLAY_EVENTS, replayPlayer, replayRoute, transportControls } from './replay.js';

const MAX_ROUTES = 6;
const MAX_REPLAYED_MS = 200;
/** A replay prepares its algorithm again, so an algorithm that takes longer is left out. */
const MAX_PREPARED_MS = 1000;

interface Walk {
  readonly row: Row;
  readonly stored: StoredPath;
}

/** Draws each algorithm's path on a few routes, and replays the built-in pathfinders' searches. */
export function mapsSection(
  runs: readonly Results[],
  algorithms: readonly string[],
): { html: string; scripts: Script[] } {
  const maps = [
    ...groupBy(
      runs.flatMap((run) => run.maps),
      ({ hash }) => hash,
    ).values(),
  ].map(([first]) => first);
  const walked = walksByRoute(runs);
  const scenes = new Map(
    maps
      .filter(
        ({ hash, definition }) => definition === null || walked.some(([{ row }]) => row.mapHash === hash),
      )
      .map((stored) => [stored.hash, sceneOfStored(stored)]),
  );
  const omitted = maps.filter(({ hash }) => typeof scenes.get(hash) === 'string');
  const omissions =
    omitted.length > MAX_ROUTES
      ? [
          text(
            `${plural(omitted.length, 'map')} are left out: there is no room to embed or draw them all.`,
            'quiet',
          ),
        ]
      : omitted.map(({ hash, name }) => text(`Map ${name} is left out: ${scenes.get(hash)}.`, 'quiet'));
  const drawable = walked.filter(([{ row }]) => scenes.get(row.mapHash) instanceof Scene);
  const hasAgents = ([{ stored }]: Walk[]): boolean => stored.lengths !== undefined;
  const agentRoutes = evenlySpaced(drawable.filter(hasAgents), MAX_ROUTES);
  const routes = evenlySpaced(
    drawable.filter((walks) => !hasAgents(walks)),
    MAX_ROUTES,
  );
  const terrainId = (hash: string): string => `terrain-${maps.findIndex((stored) => stored.hash === hash)}`;
  const terrains = [...new Set([...agentRoutes, ...routes].map(([{ row }]) => row.mapHash))].map((hash) =>
    defineTerrain(scenes.get(hash) as Scene, terrainId(hash)),
  );

  const [pictures, replays]: [string[], ReplayRoute[]] = [[], []];
  for (const walks of routes) {
    const [{ row }] = walks;
    const [scene, id, title] = [
      scenes.get(row.mapHash) as Scene,
      terrainId(row.mapHash),
      routeTitle(row, maps.length > 1),
    ];
    const note = !isChangingRow(row)
      ? ''
      : '<p class="quiet">The walks are drawn on the map as it was before any change.</p>';
    pictures.push(
      `<h3>${escapeMarkup(title)}</h3>${note}<div class="maps">${walks.map((walk) => picture(scene, id, walk, algorithms)).join('')}</div>`,
    );
    const { preparations } = maps.find(({ hash }) => hash === row.mapHash) as StoredMap;
    const isQuick = ({ algorithm }: Row): boolean =>
      !preparations.some((own) => own.algorithm === algorithm && own.prepareMs > MAX_PREPARED_MS);
    const traces = retrace(
      scene,
      walks.map((walk) => walk.row).filter(isQuick),
      MAX_REPLAY_EVENTS / routes.length,
    );
    if (traces.length > 0) replays.push(replayRoute(title, scene, id, traces));
  }
  const replay =
    replays.length > 0
      ? `<h2>Replay</h2><noscript><p>The replay needs scripts.</p></noscript>${replayPlayer(replays)}`
      : '';
  const plans = agentRoutes
    .flat()
    .map(({ row, stored }) =>
      planReplay(row, stored, scenes.get(row.mapHash) as Scene, terrainId(row.mapHash), maps.length > 1),
    );
  const paths = renderHtml(omissions) + pictures.join('\n');
  return {
    html: `${terrains.join('')}${plansSection(plans, runs)}${replay}${paths && `<h2>Paths</h2>${paths}`}`,
    scripts: [
      ...(replays.length > 0 ? ['replay' as const] : []),
      ...(plans.length > 0 ? ['crowd' as const] : []),
    ],
  };
}

/** Returns the map's scene, or the reason why it cannot be drawn. */
function sceneOfStored({ definition }: StoredMap): Scene | string {
  if (definition === null) return 'it is too large to embed';
  return sceneOf(mapFromDefinition(definition)) ?? 'it is a large graph without coordinates';
}

function walksByRoute(runs: readonly Results[]): Walk[][] {
  const walks = runs.flatMap(({ rows, paths }) => {
    const rowOf = groupBy(rows, pathKey);
    return paths.flatMap(
      (stored) =>
        rowOf
          .get(pathKey(stored))
          ?.slice(0, 1)
          .map((row) => ({ row, stored })) ?? [],
    );
  });
  const distinct = [...groupBy(walks, ({ row }) => pathKey(row)).values()].map(([first]) => first);
  return [...groupBy(distinct, ({ row }) => row.mapHash + row.routeHash).values()];
}

function picture(
  scene: Scene,
  terrainId: string,
  { row, stored: { path } }: Walk,
  algorithms: readonly string[],
): string {
  const { width, height } = scene.layout;
  const caption = escapeMarkup(
    `${row.algorithm}: ${row.status === 'ok' ? `cost ${amount(row.cost)}` : row.status}`,
  );
  const drawing = `<use href="#${terrainId}"/>${scene.path(path, colourOf(algorithms.indexOf(row.algorithm)), false)}${scene.labels()}${scene.ends(row.start, row.goal)}`;
  return `<figure><figcaption>${caption}</figcaption><div class="stage"><svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${caption}">${drawing}</svg></div></figure>`;
}

/** Searches again, on the stored map. A search that does not repeat its row's count is not the search that was timed, and is left out. */
function retrace({ map }: Scene, rows: readonly Row[], budget: number): Trace[] {
  const traces: Trace[] = [];
  let left = budget;
  for (const row of rows.toSorted((a, b) => (a.relaxations ?? 0) - (b.relaxations ?? 0))) {
    const isOneSearch = !isChangingRow(row) && PATHFINDERS.some(({ id }) => id === splitId(row.algorithm)[0]);
    if (
      !isOneSearch ||
      !isAnswered(row) ||
      (row.expanded ?? 0) > left ||
      (row.medianMs ?? 0) > MAX_REPLAYED_MS
    )
      continue;
    try {
      const trace = new Trace(map, row.algorithm, row.start, row.goal as Place);
      if (trace.nodes.length > left || trace.answer.expanded !== row.expanded) continue;
      left -= trace.nodes.length;
      traces.push(trace);
    } catch (error) {
      // A stored graph lacks the nodes that have no edges.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return rows.flatMap(({ algorithm }) => traces.filter((trace) => trace.algorithm === algorithm));
}

function planReplay(
  row: Row,
  { path, lengths = [] }: StoredPath,
  scene: Scene,
  terrainId: string,
  withMap: boolean,
): PlanReplay {
  const { map, layout } = scene;
  const centres: Cell[] = [];
  const indexOfNode = new Map<number, number>();
  // A stored graph lacks the nodes that have no edges, so an agent that stands on one is left out.
  const indexes = path.map((place) => {
    const node = map.find(place);
    return node < 0 ? -1 : getOrCreate(indexOfNode, node, () => centres.push(layout.centreOf(node)) - 1);
  });
  let end = 0;
  const paths = lengths.map((length) => {
    end += length;
    const own = indexes.slice(end - length, end);
    // An agent that only waits from some step on has finished there.
    return own.slice(0, own.findLastIndex((index) => index !== own.at(-1)) + 2);
  });
  return {
    title: `${routeTitle(row, withMap)}: ${row.algorithm}`,
    verdict: visible(
      row.status === 'ok'
        ? `Sum of costs ${amount(row.cost)}, makespan ${whole(row.makespan)}.`
        : `It is ${row.status}: ${row.note}.`,
    ),
    width: layout.width,
    height: layout.height,
    terrain: `<use href="#${terrainId}"/>${scene.labels()}`,
    centres,
    paths: paths.map((own) => (own.includes(-1) ? [] : own)),
  };
}

/** The section is empty if the runs have no plan for many agents. */
function plansSection(plans: readonly PlanReplay[], runs: readonly Results[]): string {
  const made = runs.flatMap(({ rows }) => rows.filter(({ makespan }) => makespan !== null)).length;
  if (made + plans.length === 0) return '';
  const extent =
    plans.length < made
      ? `<p class="quiet">${whole(plans.length)} of the ${whole(made)} plans can be replayed: a run stores only so many.</p>`
      : '';
  const player =
    plans.length > 0 ? `<noscript><p>The replay needs scripts.</p></noscript>${planPlayer(plans)}` : '';
  return `<h2>Plans</h2>${extent}${player}`;
}

/** The player is hidden until its script runs. */
function planPlayer(plans: readonly PlanReplay[]): string {
  const options = plans.map(({ title }, index) => `<option value="${index}">${escapeMarkup(title)}</option>`);
  return `<div id="crowd" hidden>${embeddedJson(plans)}
<div class="controls"><label>Plan <select name="plan">${options.join('')}</select></label>${transportControls('Time step')}</div>
<p><span class="outcome"></span> <span class="status"></span></p>
<div class="stage"><svg role="img" aria-label="The agents on the map"></svg><canvas></canvas></div>
<p class="quiet">A disc is an agent, and the square of its colour is its goal.</p></div>`;
}
