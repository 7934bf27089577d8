// This file draws a walk in SVG.

import type { Cell, ChangeTarget, Place } from '../../maps/types.js';
import { round } from '../scenes/lines.js';
import { asMark, COLOURS, type MarkName } from '../scenes/marks.js';
import type { Layers } from '../scenes/problem.js';
import { endsOf, type Marker, type Scene } from '../scenes/scene.js';
import { sheet } from './sheet.js';
import { type Stage, shownStages, unitPlaces, type View, walkNotes, walkTitle } from './stages.js';
import { searchLayers } from './svg.js';
import { blockedNodes, closedEarlier, isEdge, type WalkTrace } from './walk.js';

/** More markers would hide the map, so more stops are drawn as dots. */
const MAX_STOP_MARKERS = 40;
/** On a larger map, a line that kept to the right would hide the search beside it. */
const MAX_UNIT_KEEPING_RIGHT = 2;
/** A change is often next to the unit, so it is drawn large, and on top of the markers. */
const CHANGE_SCALE = 1.6;

export function viewLayers(scene: Scene, view: View): Layers[] {
  const { walked, planned, isTour } = view;
  const at = (mark: MarkName, places: readonly Place[]): Marker[] => places.map((place) => ({ mark, place }));
  const served = view.served.map(
    ({ isPickup, place }, index): Marker => ({
      mark: isPickup ? 'pickup' : 'delivery',
      place,
      text: String(index + 1),
    }),
  );
  const waiting = [
    ...at('waitingPickup', view.waitingPickups),
    ...at('dueDelivery', view.dueDeliveries),
    ...at('waitingDelivery', view.waitingDeliveries),
  ];
  const isFew = served.length + waiting.length <= MAX_STOP_MARKERS;
  const dots = (mark: MarkName, own: readonly Marker[], colour: string): string =>
    asMark(mark, scene.dots(isFew ? [] : own.map(({ place }) => place), colour));
  const ways: Layers = {
    lines:
      isTour && scene.unit <= MAX_UNIT_KEEPING_RIGHT
        ? scene.tour(walked, 'walked') + scene.tour(planned)
        : scene.path(walked, false, 'walked') + scene.path(planned),
    dots: dots('servedStops', served, COLOURS.delivery) + dots('waitingStops', waiting, COLOURS.sign),
    markers: [
      ...endsOf(view),
      ...(isFew ? [...served, ...waiting] : []),
      ...at('here', unitPlaces(view)),
      ...at('gaveUp', view.hasGivenUp ? planned.slice(-1) : []),
    ],
  };
  return [closureLayers(scene, view), ways];
}

function closureLayers(scene: Scene, view: View): Layers {
  const blocked = blockedNodes(scene.map, view);
  const centresOf = (targets: readonly ChangeTarget[]): Cell[] =>
    targets.map((target) => {
      const [[x, y], [toX, toY] = [x, y]] = scene.centresOf(isEdge(target) ? target : [target]);
      return [round((x + toX) / 2), round((y + toY) / 2)];
    });
  return {
    lines:
      blocked.size > 0
        ? asMark(
            'blocked',
            scene.nodes((node) => blocked.has(node), `fill="${COLOURS.wall}"`),
          )
        : '',
    crosses: asMark('closedEdge', scene.crosses(centresOf(closedEarlier(view)), COLOURS.wall)),
    onMarkers:
      asMark('justClosed', scene.crosses(centresOf(view.justClosed), COLOURS.closed, CHANGE_SCALE)) +
      asMark('justOpened', scene.rings(centresOf(view.justOpened), COLOURS.opened, CHANGE_SCALE)),
    dots: '',
    markers: [],
  };
}

/** The large picture has the end, and the panels the searches that led to it. */
export function walkSvg(scene: Scene, trace: WalkTrace, stages: readonly Stage[]): string {
  const end = stages[stages.length - 1];
  const { status, note } = trace.check;
  const { shown, notes } = shownStages(stages);
  return sheet(scene, {
    title: walkTitle(trace),
    notes: [end.outcome, ...(status === 'wrong' ? [note as string] : []), ...walkNotes(trace), ...notes],
    layers: viewLayers(scene, end.view(true)),
    panels: shown.map(({ title, outcome, search, view }) => ({
      title,
      note: outcome,
      layers: [searchLayers(scene, search), ...viewLayers(scene, view(true))],
    })),
  });
}
