import { Heap } from '@/util/heap';

export interface Point {
  x: number;
  y: number;
}

export interface Level {
  width: number;
  isWall(x: number, y: number): boolean;
}

interface Visit extends Point {
  cost: number;
  from: Visit | null;
}

function estimate(from: Point, to: Point): number {
  const dx = Math.abs(from.x - to.x);
  const dy = Math.abs(from.y - to.y);
  return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
}

/** The tiles to walk through, less the one that the unit stands on. It moves in eight directions, and cuts no corners. */
export function findPath(level: Level, start: Point, goal: Point): Point[] | undefined {
  const open = new Heap<Visit>();
  const closed = new Set<number>();
  open.push({ x: start.x, y: start.y, cost: 0, from: null }, 0);
  for (let visit = open.pop(); visit; visit = open.pop()) {
    const { x, y } = visit;
    if (x === goal.x && y === goal.y) return stepsTo(visit);
    if (closed.has(y * level.width + x)) continue;
    closed.add(y * level.width + x);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        if (level.isWall(x + dx, y + dy) || level.isWall(x + dx, y) || level.isWall(x, y + dy)) continue;
        if (closed.has((y + dy) * level.width + x + dx)) continue;
        const next = { x: x + dx, y: y + dy, cost: visit.cost + (dx && dy ? Math.SQRT2 : 1), from: visit };
        open.push(next, next.cost + estimate(next, goal));
      }
    }
  }
  return undefined;
}

function stepsTo(last: Visit): Point[] {
  const steps: Point[] = [];
  for (let visit = last; visit.from; visit = visit.from) steps.push({ x: visit.x, y: visit.y });
  return steps.reverse();
}
