// This file asks a program for answers, and reads the places and paths that foreign code returns, which may be anything at all.

import { isGeneratorObject } from 'node:util/types';
import type { AnyMap } from '../maps/map.js';
import { traitsOf } from '../maps/traits/lookup.js';
import type { Place } from '../maps/types.js';
import { quote } from '../util/errors.js';
import {
  type Claims,
  type Dialect,
  type Failed,
  failed,
  isFailed,
  type PathAnswer,
  type ProgramChannel,
} from './solver.js';

/** Sends a program one request for each call. Each reply must have its time, and the field `key` unless it gave up. */
export async function askEach<Answer>(
  program: ProgramChannel,
  requests: readonly { readonly op: string }[],
  key: string,
  read: (reply: Record<string, unknown>, index: number) => Answer | Failed,
): Promise<Claims<Answer>> {
  const calls: Claims<Answer>['calls'][number][] = [];
  let characters = 0;
  for (const request of requests) {
    const { reply, characters: length } = await program.ask(request);
    const subject = `its answer to ${request.op}`;
    if (reply[key] === undefined && reply.gaveUp !== true)
      program.fail(`${subject} needs ${quote(key)}; found ${quote(reply)}`);
    calls.push({ callMs: program.claimedMs(reply, subject), answer: read(reply, calls.length) });
    characters += length;
  }
  return { calls, characters };
}

/** A point is `[x, y]` or `{ x, y }`, but foreign code may give any value in its place. */
type Point = { 0?: unknown; 1?: unknown; length?: unknown; x?: unknown; y?: unknown } | null | undefined;

const xOf = (point: Point): unknown => (point?.length === 2 ? point[0] : point?.x);
const yOf = (point: Point): unknown => (point?.length === 2 ? point[1] : point?.y);

/** This comparison allocates nothing, since it runs between timed calls. */
export function hasPath(answer: unknown, verified: PathAnswer): boolean {
  const known = verified.waypoints ?? verified.path;
  const isBare = answer === null || Array.isArray(answer);
  const hasGivenUp = !isBare && (answer as { gaveUp?: unknown })?.gaveUp === true;
  if (hasGivenUp !== (verified.status === 'gave-up')) return false;
  const path = isBare ? answer : (answer as { path?: unknown })?.path;
  if (!Array.isArray(path) || known === null) return (hasGivenUp ? (path ?? null) : path) === known;
  for (let step = 0; step < known.length; step++) {
    const place = known[step];
    const point = path[step];
    if (
      typeof place === 'string' ? String(point) !== place : xOf(point) !== place[0] || yOf(point) !== place[1]
    )
      return false;
  }
  return path.length === known.length;
}

/** `source` names the function that returned the answer, for messages. `avoid` is that of the query that it answers. */
export function readPath(
  answer: unknown,
  map: AnyMap,
  source = 'find',
  { paths, guarantee }: Partial<Dialect> = {},
  avoid: readonly Place[] = [],
): PathAnswer | Failed {
  if (answer instanceof Promise)
    return failed('wrong', `${source} returned a promise; it must be synchronous`);
  const isBare = answer === null || typeof answer !== 'object' || Array.isArray(answer);
  const { path, expanded, gaveUp } = (isBare ? { path: answer } : answer) as Record<string, unknown>;
  const counts = { cost: null, expanded: readCount(expanded), relaxations: null };
  if (path === null || (Array.isArray(path) && path.length === 0) || (gaveUp === true && path === undefined))
    return { status: gaveUp === true ? 'gave-up' : 'no-path', path: null, ...counts };
  if (!Array.isArray(path))
    return failed('wrong', `${source} returned ${quote(answer)}, not a path, { path, expanded } or null`);
  const places = readPlaces(path, map, 'step', 'the path');
  if (isFailed(places)) return places;
  const status = gaveUp === true ? 'gave-up' : 'ok';
  if (paths !== 'waypoints') return { status, path: places, ...counts };
  const filled = traitsOf(map).fillIn(places, avoid, maxPlacesOn(map), guarantee === 'fewest-steps');
  return typeof filled === 'string'
    ? failed('wrong', filled)
    : { status, path: filled, waypoints: places, ...counts };
}

function maxPlacesOn({ nodeCount }: AnyMap): number {
  return 100_000 + 4 * nodeCount;
}

/** A message calls each of the items an `item` of `list`. */
export function readPlaces(
  items: readonly unknown[],
  map: AnyMap,
  item: string,
  list: string,
): Place[] | Failed {
  if (items.length > maxPlacesOn(map))
    return failed('wrong', `${list} has ${items.length} places, far more than the map`);
  const { hasNamedPlaces } = traitsOf(map);
  const places = Array.from<unknown, Place | undefined>(items, hasNamedPlaces ? toName : toPair);
  const bad = places.indexOf(undefined);
  if (bad < 0) return places as Place[];
  const expected = hasNamedPlaces ? "a node's name" : '[x, y] or { x, y }';
  return failed('wrong', `${item} ${bad} of ${list}, ${quote(items[bad])}, is not ${expected}`);
}

export function readCount(count: unknown): number | null {
  return Number.isFinite(count) ? (count as number) : null;
}

function toName(item: unknown): Place | undefined {
  return typeof item === 'string' || typeof item === 'number' ? String(item) : undefined;
}

/** Adding 0 turns a negative zero into a plain one. */
function toPair(item: unknown): Place | undefined {
  const x = xOf(item as Point);
  const y = yOf(item as Point);
  return Number.isFinite(x) && Number.isFinite(y) ? [(x as number) + 0, (y as number) + 0] : undefined;
}

/** Code that returns such a value has left its work for later, where it would not be timed. */
export function isLazy(returned: unknown): boolean {
  return returned instanceof Promise || isGeneratorObject(returned);
}
