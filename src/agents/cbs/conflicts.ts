import { NONE } from '../floorplan.js';
import { costOf, type Path, positionAt } from '../instance.js';
import { AGENT, LAST, STAY, type Timetable } from '../timetable.js';

/** Both are at `vertex` at that time; or, with a `from`, `agent` comes to it from there as `other` goes the other way. */
export interface Conflict {
  readonly agent: number;
  readonly other: number;
  readonly vertex: number;
  readonly from: number;
  readonly time: number;
}

/** How many others an agent runs into by a move or wait that ends at that time. */
export function countCollisions(
  timetable: Timetable,
  agent: number,
  from: number,
  to: number,
  time: number,
): number {
  const stays = timetable.staysAt(to);
  let count = 0;
  for (let stay = 0; stay < stays.length && stays[stay] <= time; stay += STAY) {
    const other = stays[stay + AGENT];
    if (other !== agent && collides(timetable, other, stays[stay + LAST], from, time)) count++;
  }
  return count;
}

/** The conflicts that an agent would have on that path with the others in the timetable. */
export function conflictsOf(timetable: Timetable, agent: number, path: Path): Conflict[] {
  const conflicts: Conflict[] = [];
  for (let time = 1; time < path.length; time++) {
    const vertex = path[time];
    const stays = timetable.staysAt(vertex);
    for (let stay = 0; stay < stays.length && stays[stay] <= time; stay += STAY) {
      const other = stays[stay + AGENT];
      const last = stays[stay + LAST];
      if (other === agent || !collides(timetable, other, last, path[time - 1], time)) continue;
      conflicts.push({ agent, other, vertex, from: last < time ? path[time - 1] : NONE, time });
    }
  }
  const goal = path[costOf(path)];
  const stays = timetable.staysAt(goal);
  for (let stay = 0; stay < stays.length; stay += STAY) {
    const other = stays[stay + AGENT];
    if (other === agent) continue;
    for (let time = Math.max(stays[stay], path.length); time <= stays[stay + LAST]; time++) {
      conflicts.push({ agent, other, vertex: goal, from: NONE, time });
    }
  }
  return conflicts;
}

/** Whether one whose stay has begun, and ends at `last`, is still there at that time, or has just left for `from`. */
function collides(timetable: Timetable, other: number, last: number, from: number, time: number): boolean {
  return last >= time || (last === time - 1 && positionAt(timetable.paths[other] as Path, time) === from);
}
