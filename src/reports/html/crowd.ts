import { valueFor } from '../../model/collections.js';
import type { Cell } from '../../model/contracts.js';
import type { Results, Row, StoredPath } from '../../results/schema.js';
import { visible } from '../document.js';
import { escapeMarkup } from '../escape.js';
import { rowTitle } from '../run-tables.js';
import type { Scene } from '../trace/scene.js';
import { amount, whole } from '../units.js';
import type { CrowdReplay } from './browser/crowd.js';
import { embeddedJson } from './page.js';
import { transportControls } from './replay.js';

export function crowdReplay(
  row: Row,
  { path, lengths = [] }: StoredPath,
  scene: Scene,
  terrainId: string,
  withMap: boolean,
): CrowdReplay {
  const { map, layout } = scene;
  const centres: Cell[] = [];
  const indexOfNode = new Map<number, number>();
  // A stored graph lacks the nodes that have no edges, so an agent that stands on one is left out.
  const indexes = path.map((place) => {
    const node = map.find(place);
    return node < 0 ? -1 : valueFor(indexOfNode, node, () => centres.push(layout.centreOf(node)) - 1);
  });
  let end = 0;
  const paths = lengths.map((length) => {
    end += length;
    const own = indexes.slice(end - length, end);
    // Waiting at the end is having finished.
    return own.slice(0, own.findLastIndex((index) => index !== own.at(-1)) + 2);
  });
  return {
    title: `${rowTitle(row, withMap)}: ${row.algorithm}`,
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

/** Nothing, if the runs have no plan for many agents. */
export function plansSection(plans: readonly CrowdReplay[], runs: readonly Results[]): string {
  const made = runs.flatMap(({ rows }) => rows.filter(({ makespan }) => makespan !== null)).length;
  if (made + plans.length === 0) return '';
  const extent =
    plans.length < made
      ? `<p class="quiet">${whole(plans.length)} of the ${whole(made)} plans can be replayed: a run stores only so many.</p>`
      : '';
  const player =
    plans.length > 0 ? `<noscript><p>The replay needs scripts.</p></noscript>${crowdPlayer(plans)}` : '';
  return `<h2>Plans</h2>${extent}${player}`;
}

/** Hidden until its script runs. */
function crowdPlayer(plans: readonly CrowdReplay[]): string {
  const options = plans.map(({ title }, index) => `<option value="${index}">${escapeMarkup(title)}</option>`);
  return `<div id="crowd" hidden>${embeddedJson(plans)}
<div class="controls"><label>Plan <select name="plan">${options.join('')}</select></label>${transportControls('Time step')}</div>
<p><span class="outcome"></span> <span class="status"></span></p>
<div class="stage"><svg role="img" aria-label="The agents on the map"></svg><canvas></canvas></div>
<p class="quiet">A disc is an agent, and the square of its colour is its goal.</p></div>`;
}
