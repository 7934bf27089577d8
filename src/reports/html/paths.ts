// This file writes the section of a report that draws each algorithm's path or tour.

import { costsAgree } from '../../maps/types.js';
import { isChangingRow } from '../../problems/kinds.js';
import type { Row, StoredPath } from '../../results/schema.js';
import { groupBy } from '../../util/collections.js';
import { escapeMarkup, heading, type Paragraph, text } from '../document.js';
import { endsOf, type Marker, type Scene } from '../scenes/scene.js';
import { amount, percent, whole } from '../units.js';
import type { Section } from './page.js';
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

function routePictures({ title, backdrop, answers }: DrawnRoute): string {
  const rows = answers.map(({ row }) => row);
  const drawn = answers.flatMap(({ row, stored }) =>
    stored ? [{ row, stored, drawing: drawingOf(backdrop.scene, row, stored) }] : [],
  );
  // Algorithms that gave the same answer share a picture.
  const alike = groupBy(drawn, ({ row, drawing }) =>
    JSON.stringify([row.status, row.cost, row.order, drawing]),
  );
  const figures = [...alike.values()].map((own) => {
    const [{ row, drawing }] = own;
    const names = own.map((answer) => answer.row.algorithm).join(', ');
    const picture = backdrop.stage(backdrop.picture(drawing, `The path of ${names}`));
    return `<figure><figcaption><b>${escapeMarkup(names)}</b>: ${outcome(row, rows)}</figcaption>${picture}${stopList(row)}</figure>`;
  });
  const notes = [
    rows.some(isChangingRow) && 'The walks are drawn on the map as it was before any change.',
    drawn.some(({ row, stored }) => isTour(row) && stored.stops === undefined) &&
      'This run did not store where the pickups and deliveries are; a new run will.',
  ].flatMap((note) => (note ? [text(note, 'quiet')] : []));
  const key = backdrop.key(drawn.map(({ drawing }) => drawing).join(''));
  return `<div class="route${rows.some(isTour) ? ' tours' : ''}" style="--pictures:${figures.length}">${renderHtml([heading(title), ...notes])}<div class="maps">${figures.join('')}</div>${key}</div>`;
}

/** Where there are several costs, each is set against the least. */
function outcome({ status, cost }: Row, rivals: readonly Row[]): string {
  if (status !== 'ok' || cost === null) return status;
  const costs = rivals.flatMap((row) => (row.status === 'ok' ? (row.cost ?? []) : []));
  const least = Math.min(...costs);
  const plain = `cost ${amount(cost)}`;
  if (costs.length < 2) return plain;
  if (!costsAgree(cost, least)) return least > 0 ? `${plain}, ${percent(cost / least - 1)}` : plain;
  // Without a known optimum, a shorter way than any of these may exist.
  const isOptimal = rivals.some(({ optimalCost }) => optimalCost !== null && costsAgree(cost, optimalCost));
  return `${plain}, <b class="good">${isOptimal ? 'shortest' : 'shortest found'}</b>`;
}

function drawingOf(scene: Scene, row: Row, { path, stops = [] }: StoredPath): string {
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
