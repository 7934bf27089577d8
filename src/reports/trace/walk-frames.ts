// This file says what the frames of a walk show.

import { CURRENT, PATH, Playback } from '../../algorithms/trace.js';
import type { AnyMap } from '../../maps/map.js';
import type { ChangeTarget, Place } from '../../maps/types.js';
import { formatList } from '../../util/messages.js';
import { linksOf, PORTAL_LABEL, PORTAL_MARK, portalEnds } from '../portals.js';
import { MAX_LABELLED_NODES } from '../scenes/graph.js';
import { currentPlaces, progressOf, searchLists, searchNames } from './frame.js';
import { type Frame, type List, mark, numbered, type Picture, WALKED } from './painter.js';
import { type Stage, unitPlaces, type View } from './stages.js';
import { blockedNodes, closedEarlier, formatTarget, placesOfTargets } from './walk.js';

type Marked = readonly [character: string, label: string, places: readonly Place[]];

/** The head's lines stand above the stage's title. Without a playback, the frame is the stage's last. */
export function stageFrame(
  head: readonly string[],
  stage: Stage,
  playback = new Playback(stage.search).advance(Infinity),
): Frame {
  const { isOver } = playback;
  const view = stage.view(isOver);
  return {
    head: [...head, stage.title],
    picture: ({ map }) => pictureOf(map, view, playback),
    lists: () => listsOf(view, playback),
    foot: isOver ? stage.outcome : progressOf(playback),
    isHeld: isOver || playback.step === 0,
  };
}

const plannedName = ({ isTour }: View): string => (isTour ? 'planned tour' : 'path');

function waitingMarks(view: View): Marked[] {
  return [
    ['p', 'pickup, waiting', view.waitingPickups],
    ['D', 'delivery of a carried quest', view.dueDeliveries],
    ['d', 'delivery, not yet picked up', view.waitingDeliveries],
  ];
}

function pictureOf(map: AnyMap, view: View, playback: Playback): Picture {
  const { start, goal, walked, planned, served } = view;
  return {
    states: playback.states,
    blocked: blockedNodes(map, view),
    areas: [[CURRENT, currentPlaces(playback)]],
    paths: [
      [WALKED, walked],
      [PATH, planned],
    ],
    names: {
      ...(playback.search.nodes.length > 0 && searchNames(playback)),
      ...(planned.length > 0 && { [plannedName(view)]: PATH }),
      ...(walked.length > 1 && { walked: WALKED }),
    },
    marks: [
      mark('U', 'unit', unitPlaces(view)),
      mark('X', 'just closed', placesOfTargets(view.justClosed)),
      mark('/', 'just opened', placesOfTargets(view.justOpened)),
      mark('S', 'start', [start]),
      mark('G', 'goal', goal === null ? [] : [goal]),
      mark('!', 'gave up here', view.hasGivenUp ? planned.slice(-1) : []),
      ...waitingMarks(view).map((own) => mark(...own)),
      numbered(
        'stop',
        served.map(({ place }) => place),
      ),
      mark('x', 'end of an edge that closed earlier', placesOfTargets(closedEarlier(view))),
      mark(PORTAL_MARK, PORTAL_LABEL, portalEnds(linksOf(map))),
    ],
  };
}

function listsOf(view: View, playback: Playback): List[] {
  const named = (targets: readonly ChangeTarget[]): string =>
    targets.length > 0 ? formatList(targets.map(formatTarget), MAX_LABELLED_NODES) : '';
  const before: List[] = [
    ['X', 'closed', named(view.closed)],
    [WALKED, 'walked', view.walked.length > 1 ? view.walked : []],
  ];
  const after: List[] = [
    [PATH, plannedName(view), view.planned],
    ['✓', 'stops served', view.served.map(({ place }) => place)],
    ...waitingMarks(view),
  ];
  const filled = (lists: List[]): List[] => lists.filter(([, , content]) => content.length > 0);
  return [
    ...filled(before),
    ...(playback.search.nodes.length > 0 ? searchLists(playback) : []),
    ...filled(after),
  ];
}
