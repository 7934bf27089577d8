// This file draws a plan for many agents at one time step, in characters and in SVG.

import { PATH } from '../../algorithms/trace.js';
import { formatPlace, type Place, samePlace } from '../../maps/types.js';
import { evenlySpaced } from '../../util/collections.js';
import { asMark, COLOURS } from '../scenes/marks.js';
import { type Layers, unitPaths } from '../scenes/problem.js';
import type { Marker, Scene } from '../scenes/scene.js';
import { plural, whole } from '../units.js';
import { type Frame, type List, MAX_LISTS, mark, numbered } from './painter.js';
import { arrivalsAt, faultAt, type PlanTrace, placesAt, planTitle } from './plan.js';
import { sheet } from './sheet.js';

/** More markers would hide the map, so more agents are drawn as dots, and their paths not in characters. */
const MAX_NUMBERED_AGENTS = 20;
const MAX_PANELS = 24;
/** A fault's ring has this scale, so that it shows round the agents. */
const FAULT_SCALE = 2.4;

const waysTo = ({ paths }: PlanTrace, time: number): Place[][] =>
  paths.map((path) => path.slice(0, time + 1));

/** A still output shows these time steps before the last. */
export function earlierTimes({ lastTime }: PlanTrace): number[] {
  return evenlySpaced([...Array(lastTime).keys()], MAX_PANELS);
}

/** The head's lines stand above the time. */
export function planFrame(head: readonly string[], trace: PlanTrace, time: number): Frame {
  const { agents, lastTime } = trace;
  const places = placesAt(trace, time);
  const isFew = agents.length <= MAX_NUMBERED_AGENTS;
  const faulty = faultAt(trace, time);
  return {
    head: [...head, `Time ${whole(time)} of ${whole(lastTime)}`],
    picture: () => ({
      paths: isFew ? waysTo(trace, time).map((way) => [PATH, way]) : [],
      names: { ...(isFew && time > 0 && { 'way that an agent has come': PATH }) },
      marks: [
        mark('!', 'where the plan is wrong', faulty),
        isFew ? numbered('agent', places) : mark('A', 'agent', places),
        mark(
          'G',
          'goal',
          agents.flatMap(({ goal }, agent) => (samePlace(goal, places[agent]) ? [] : [goal])),
        ),
      ],
    }),
    lists: () => [
      ...waysTo(trace, time)
        .slice(0, MAX_LISTS)
        .map((way, agent): List => [PATH, `agent ${agent + 1}, to ${formatPlace(agents[agent].goal)}`, way]),
      ...(agents.length > MAX_LISTS ? [`and ${plural(agents.length - MAX_LISTS, 'more agent')}`] : []),
      ...(faulty.length > 0 ? [['!', 'where the plan is wrong', faulty] as const] : []),
    ],
    foot: time === lastTime ? trace.outcome : arrivalsAt(trace, time),
  };
}

function planLayers(scene: Scene, trace: PlanTrace, time: number): Layers {
  const places = placesAt(trace, time);
  const goals = trace.agents.map(({ goal }) => goal);
  const isFew = goals.length <= MAX_NUMBERED_AGENTS;
  const markers = (name: Marker['mark'], own: readonly Place[]): Marker[] =>
    (isFew ? own : []).map((place, agent) => ({ mark: name, place, text: String(agent + 1) }));
  // An agent hides the goal that it stands on, since two markers of one place would look like a collision.
  const isFree = ({ place }: Marker): boolean => !places.some((other) => samePlace(other, place));
  return {
    lines: unitPaths(scene, waysTo(trace, time), ['agentPath', 'someAgentPaths']),
    dots:
      asMark('goals', scene.dots(isFew ? [] : goals, COLOURS.goal)) +
      asMark('agentDots', scene.dots(isFew ? [] : places, COLOURS.agent)) +
      asMark('fault', scene.rings(scene.centresOf(faultAt(trace, time)), COLOURS.fault, FAULT_SCALE)),
    markers: [...markers('agentGoal', goals).filter(isFree), ...markers('agent', places)],
  };
}

/** The large picture has the last time step, and the panels those before it. */
export function planSvg(scene: Scene, trace: PlanTrace): string {
  const { lastTime, fault } = trace;
  return sheet(scene, {
    title: planTitle(trace),
    notes: [
      fault ? `wrong: ${fault.note}` : trace.outcome,
      `Time ${whole(lastTime)}: ${arrivalsAt(trace, lastTime)}`,
    ],
    layers: [planLayers(scene, trace, lastTime)],
    panels: earlierTimes(trace).map((time) => ({
      title: `Time ${whole(time)}`,
      note: arrivalsAt(trace, time),
      layers: [planLayers(scene, trace, time)],
    })),
  });
}
