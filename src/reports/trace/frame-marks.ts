// This file chooses the characters that a frame has over its search, with their entries in the key.

import type { Trace } from '../../algorithms/trace.js';
import { goalsOf, queryOf, startsOf } from '../../maps/route.js';
import type { Cell, Place } from '../../maps/types.js';
import { earlyEndOf, stepsOf, strandedOf } from '../answers.js';
import { linksOf, PORTAL_LABEL, PORTAL_MARK, portalEnds } from '../portals.js';
import type { Scene } from '../scenes/scene.js';
import { type FrameMark, mark } from './painter.js';
import type { GameTurn } from './text.js';

/** The arrows go clockwise from the east, since y runs downward. */
const ARROWS = '→↘↓↙←↖↑↗';
const EARLY_ENDS = { fallsShort: ['E', 'end, short of the goal'], gaveUp: ['!', 'gave up here'] };

/** The answer's marks appear once the search is over. */
export function frameMarks(
  scene: Scene,
  trace: Trace,
  turns: readonly GameTurn[],
  isOver: boolean,
): FrameMark[] {
  const { map, problem, answer } = trace;
  const end = isOver ? earlyEndOf(problem, answer) : undefined;
  const turnEnds = turns
    .slice(0, isOver ? -1 : 0)
    .map(({ end }, turn) => [end, String((turn + 1) % 10)] as const);
  return [
    mark('!', 'unit that does not arrive', isOver ? strandedOf(problem, answer) : []),
    mark('S', 'starts' in problem ? 'unit' : 'start', startsOf(problem)),
    mark('G', 'goal', goalsOf(problem)),
    ...(end ? [mark(EARLY_ENDS[end.mark][0], EARLY_ENDS[end.mark][1], [end.place])] : []),
    { key: '1 end of turn', characters: turnEnds },
    mark('X', 'avoided', queryOf(problem)?.avoid ?? []),
    mark(PORTAL_MARK, PORTAL_LABEL, portalEnds(linksOf(map))),
    { key: '→ next step to the goal', characters: isOver ? arrowsOf(scene, trace) : [] },
  ];
}

function arrowsOf({ map, layout }: Scene, { problem, answer }: Trace): [Place, string][] {
  const steps = stepsOf(map, problem, answer) ?? [];
  const headingOf = ([x, y]: Cell, [toX, toY]: Cell): string =>
    ARROWS[Math.round((4 * Math.atan2(toY - y, toX - x)) / Math.PI) & 7];
  return [...steps.keys()]
    .filter((node) => steps[node] >= 0)
    .map((node) => [map.placeOf(node), headingOf(layout.centreOf(node), layout.centreOf(steps[node]))]);
}
