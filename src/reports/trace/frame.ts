// This file says what the frames of one search show.

import { CURRENT, FRONTIER, PATH, type Playback, type Trace, VISITED } from '../../algorithms/trace.js';
import { goalsOf, queryOf } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import { getOrCreate } from '../../util/collections.js';
import { pathsOf, rangeTest, reachOf } from '../answers.js';
import type { Scene } from '../scenes/scene.js';
import { plural, whole } from '../units.js';
import { frameMarks } from './frame-marks.js';
import {
  type Frame,
  type FrameMark,
  IN_RANGE,
  IN_REACH,
  type List,
  MAX_LISTS,
  type Picture,
} from './painter.js';
import { answerLists, type GameTurn, traceCounts, traceTitle } from './text.js';

export function progressOf({ step, search }: Playback): string {
  return `step ${whole(step)} of ${whole(search.steps.length)}`;
}

export function searchNames({ isOver }: Playback): Picture['names'] {
  return { visited: VISITED, frontier: FRONTIER, ...(!isOver && { current: CURRENT }) };
}

export function currentPlaces({ current, search }: Playback): Place[] {
  return current < 0 ? [] : [search.map.placeOf(current)];
}

export function searchLists(playback: Playback): List[] {
  const { map, nodes } = playback.search;
  const inState = (state: number): Place[] =>
    [...new Set(nodes)].filter((node) => playback.states[node] === state).map((node) => map.placeOf(node));
  const current: List[] = playback.isOver ? [] : [[CURRENT, 'current', currentPlaces(playback)]];
  return [[VISITED, 'visited', inState(VISITED)], [FRONTIER, 'frontier', inState(FRONTIER)], ...current];
}

export class SearchFrames {
  private readonly inRange: Place[];
  private readonly answerState: number;
  /** The marks are the same in every frame but the last. */
  private readonly marks = new Map<boolean, FrameMark[]>();

  constructor(
    private readonly trace: Trace,
    private readonly turns: readonly GameTurn[],
  ) {
    const { map, problem } = trace;
    const isInRange = rangeTest(map, problem);
    this.inRange = isInRange
      ? [...Array(map.nodeCount).keys()].filter(isInRange).map((node) => map.placeOf(node))
      : [];
    this.answerState = 'reach' in problem ? IN_REACH : PATH;
  }

  at(playback: Playback): Frame {
    return {
      head: [traceTitle(this.trace)],
      picture: (scene) => this.picture(scene, playback),
      lists: () => this.lists(playback),
      foot: playback.isOver ? traceCounts(this.trace) : progressOf(playback),
    };
  }

  private picture(scene: Scene, playback: Playback): Picture {
    const { trace, inRange, answerState } = this;
    const { problem, answer } = trace;
    const { isOver, states, cone } = playback;
    const lines = isOver ? pathsOf(problem, answer) : cone ? [[...cone, cone[0]]] : [];
    return {
      states,
      areas: [
        [IN_RANGE, inRange],
        [CURRENT, currentPlaces(playback)],
        [IN_REACH, isOver ? reachOf(problem, answer) : []],
      ],
      paths: lines.map((line) => [isOver ? PATH : CURRENT, line]),
      names: {
        ...searchNames(playback),
        [answerState === PATH ? 'path' : 'in the movement range']: answerState,
        ...(inRange.length > 0 && { 'within range of a goal': IN_RANGE }),
      },
      marks: getOrCreate(this.marks, isOver, () => frameMarks(scene, trace, this.turns, isOver)),
    };
  }

  private lists(playback: Playback): (List | string)[] {
    const { problem } = this.trace;
    const goals = goalsOf(problem);
    const asked: List[] = [
      ['G', 'goals', goals.length > 1 ? goals : []],
      [IN_RANGE, 'within range of a goal', this.inRange],
      ['X', 'avoided', queryOf(problem)?.avoid ?? []],
    ];
    const found = playback.isOver
      ? answerLists(this.trace).map((own): List => [this.answerState, ...own])
      : [];
    return [
      ...asked.filter(([, , places]) => places.length > 0),
      ...searchLists(playback),
      ...found.slice(0, MAX_LISTS),
      ...(found.length > MAX_LISTS ? [`and ${plural(found.length - MAX_LISTS, 'more unit')}`] : []),
    ];
  }
}
