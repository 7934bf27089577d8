// This file writes the section of a report that draws each algorithm's answer: a path, a tour, a movement range or a field.

import { costsAgree } from '../../maps/types.js';
import { isChangingRow, isPlain, kindCalled } from '../../problems/kinds.js';
import type { Row, StoredPath } from '../../results/schema.js';
import { groupBy } from '../../util/collections.js';
import { describeAnswer, type ShownAnswer } from '../answers.js';
import { escapeMarkup, heading, type Paragraph, text } from '../document.js';
import { answerLayers, problemLayers, stack } from '../scenes/problem.js';
import { endsOf, type Marker, type Scene } from '../scenes/scene.js';
import { amount, percent, whole } from '../units.js';
import type { Section } from './page.js';
import { wholeField } from './search-again.js';
import { type DrawnRoute, extentNote } from './stored-routes.js';
import { renderHtml } from './tables.js';

/** More markers would hide the map, so a longer tour shows its first stops only. */
const MAX_STOPS = 40;

export function pathsSection(
  routes: readonly DrawnRoute[],
  total: number,
  omissions: readonly Paragraph[],
): Section[] {
  if (routes.length + omissions.length === 0) return [];
  const notes = renderHtml([...extentNote(routes.length, total), ...omissions]);
  return [
    { title: 'Paths', html: `${notes}<div class="routes">${routes.map(routePictures).join('\n')}</div>` },
  ];
}

const isTour = ({ order }: Row): boolean => order !== null && order.length > 0;

interface Picture {
  readonly row: Row;
  readonly stored: StoredPath;
  readonly under: string;
  readonly over: string;
  readonly outcome: string;
}

/** Only a tour or a walk can be drawn without its problem. Any other answer would seem to be for a plain route. */
function picturesOf(route: DrawnRoute): Picture[] {
  const { backdrop, problem, answers } = route;
  const { scene } = backdrop;
  const rows = answers.map(({ row }) => row);
  const isWalk = rows.some((row) => isChangingRow(row) || row.quests !== null);
  const asked = problem && problemLayers(scene, problem);
  return answers.flatMap(({ row, stored }): Picture[] => {
    if (stored === undefined) return [];
    if (!problem || !asked) {
      const plain = row.status === 'ok' && row.cost !== null ? `cost ${amount(row.cost)}` : row.status;
      return isWalk
        ? [{ row, stored, under: '', over: walkOf(scene, row, stored), outcome: plain + standing(row, rows) }]
        : [];
    }
    const answer: ShownAnswer = { ...row, ...stored, next: wholeField(route, row)?.next };
    const outcome = describeAnswer(problem, answer) + standing(row, rows);
    return [{ row, stored, outcome, ...stack(scene, [asked, answerLayers(scene, problem, answer)]) }];
  });
}

function routePictures(route: DrawnRoute): string {
  const { title, backdrop, problem, answers } = route;
  const rows = answers.map(({ row }) => row);
  const drawn = picturesOf(route);
  if (drawn.length === 0) {
    const note = text(
      'This route is not drawn or replayed, because the run did not store its query.',
      'quiet',
    );
    return `<div class="route" style="--pictures:1">${renderHtml([heading(title), note])}</div>`;
  }
  // Algorithms that gave the same answer share a picture.
  const alike = groupBy(drawn, ({ row, under, over }) =>
    JSON.stringify([row.status, row.cost, row.order, under, over]),
  );
  const figures = [...alike.values()].map((own) => {
    const [{ row, under, over, outcome }] = own;
    const names = own.map((answer) => answer.row.algorithm).join(', ');
    const picture = backdrop.stage(
      backdrop.picture(over, `The ${kindCalled(row.kind).terms.answer} of ${names}`, under),
    );
    return `<figure><figcaption><b>${escapeMarkup(names)}</b>: ${outcome}</figcaption>${picture}${stopList(row)}</figure>`;
  });
  const notes = [
    rows.some(isChangingRow) && 'The walks are drawn on the map as it was before any change.',
    drawn.some(({ row, stored }) => isTour(row) && stored.stops === undefined) &&
      'This run did not store where the pickups and deliveries are; a new run will.',
  ].flatMap((note) => (note ? [text(note, 'quiet')] : []));
  const key = backdrop.key(drawn.map(({ under, over }) => under + over).join(''));
  // The marks of a query are small on a large map, so its pictures get more room.
  const isDetailed = problem && !isPlain(problem) && backdrop.scene.unit > 1;
  const look = rows.some(isTour) ? ' tours' : isDetailed ? ' detailed' : '';
  return `<div class="route${look}" style="--pictures:${figures.length}">${renderHtml([heading(title), ...notes])}<div class="maps">${figures.join('')}</div>${key}</div>`;
}

/** Where there are several costs, each is set against the least. Paths that fall short may end at different places. */
function standing({ status, cost, shortBy }: Row, rivals: readonly Row[]): string {
  const costs = rivals.flatMap((row) => (row.status === 'ok' ? (row.cost ?? []) : []));
  if (status !== 'ok' || cost === null || shortBy || costs.length < 2) return '';
  const least = Math.min(...costs);
  if (!costsAgree(cost, least)) return least > 0 ? `, ${percent(cost / least - 1)}` : '';
  // Without a known optimum, a shorter way than any of these may exist.
  const isOptimal = rivals.some(({ optimalCost }) => optimalCost !== null && costsAgree(cost, optimalCost));
  return `, <b class="good">${isOptimal ? 'shortest' : 'shortest found'}</b>`;
}

function walkOf(scene: Scene, row: Row, { path, stops = [] }: StoredPath): string {
  const [start, ...goal] = endsOf(row);
  const visits = stops.slice(0, MAX_STOPS).flatMap((at, index): Marker[] => {
    const [place, event] = [path[at], row.order?.[index]];
    return place && event
      ? [{ mark: isPickup(event) ? 'pickup' : 'delivery', place, text: String(index + 1) }]
      : [];
  });
  const end: Marker[] = goal.length > 0 ? goal : path.slice(-1).map((place) => ({ mark: 'end', place }));
  return (
    (isTour(row) ? scene.tour(path) : scene.path(path)) +
    scene.labels() +
    scene.markers([start, ...visits, ...end], isTour(row))
  );
}

const isPickup = (event: string): boolean => event.startsWith('pickup ');

function stopList({ order }: Row): string {
  if (order === null || order.length === 0) return '';
  const items = order
    .slice(0, MAX_STOPS)
    .map((event, index) => `<li><b>${index + 1}</b> ${escapeMarkup(event)}</li>`);
  const rest =
    order.length > MAX_STOPS
      ? `<li>and ${whole(order.length - MAX_STOPS)} more, which are not marked</li>`
      : '';
  return `<ol class="stops">${items.join('')}${rest}</ol>`;
}
