import { drawInPolygon } from '../maps/generate/mesh-points.js';
import { type AnyMap, discrete, isOpenPlace } from '../maps/map.js';
import type { Mesh } from '../maps/mesh/mesh.js';
import type { Epoch } from '../maps/route.js';
import { formatPlace, type Place, type Point, samePlace, type Update } from '../maps/types.js';
import type { Problem } from '../problems/kind.js';
import { kindOf } from '../problems/kinds.js';
import { EpochMaps } from '../problems/verify/lookup.js';
import { evenlySpaced } from '../util/collections.js';
import { Random } from '../util/random.js';

/** A primer is a problem that is asked before the measured ones, only to get the code compiled. */
export interface Primers {
  /** Short primers allow many calls, and it is the number of calls that gets code compiled. */
  readonly short: readonly Problem[];
  /** Long primers are measured problems with their ends moved a little, so they take the same code paths and predict the time. */
  readonly long: readonly Problem[];
}

/** On a small map, the measured routes may end almost everywhere. */
const MAX_EXTRA_STEPS = 100;
const PRIMERS_PER_UPDATE = 4;

type Ends = readonly [start: number, goal: number];

/**
 * No primer has both ends of a measured problem, in either direction, nor one end where that can be helped.
 * So a pathfinder that remembers a route, a start or a goal gains nothing.
 */
export function choosePrimers(
  map: AnyMap,
  measured: readonly Problem[],
  updates?: readonly Update[],
): Primers {
  if (updates === undefined) return primersLike(measured, map, measured);
  // A scenario is primed in the epoch of its middle route, and the update that leads there is made now and then.
  const { number, hash } = measured[measured.length >> 1].epoch as Epoch;
  const changed = new EpochMaps(discrete(map), updates).at(number);
  const models = measured.filter(
    ({ epoch, start }) => epoch?.number === number && isOpenPlace(changed, start),
  );
  const inEpoch = (primer: Problem, index: number): Problem => {
    const since = index % PRIMERS_PER_UPDATE === 1 ? Math.max(0, number - 1) : number;
    return { ...primer, epoch: { number, since, hash } };
  };
  const { short, long } =
    models.length > 0 ? primersLike(models, changed, measured) : { short: [], long: [] };
  return { short: short.map(inEpoch), long: long.map(inEpoch) };
}

/** The models are those of the measured problems that are asked on this map. */
function primersLike(models: readonly Problem[], map: AnyMap, measured: readonly Problem[]): Primers {
  const random = new Random(1);
  // A query's goal may be blocked, and is then no node at all among hexagons.
  const endsOf = ({ start, goal }: Problem): Ends => {
    const [from, to] = [map.find(start), map.find(goal ?? start)];
    return [from, to < 0 ? from : to];
  };
  // A polygon has points to spare, so on a mesh no node is kept clear of.
  const avoided = map.type === 'mesh' ? [] : measured.map(endsOf);
  const measuredEnds = new Set(avoided.flat());
  const wander = (from: number, steps: number, way: 'forEachSuccessor' | 'forEachPredecessor'): number => {
    let node = from;
    for (let step = 0; step < steps + (measuredEnds.has(node) ? MAX_EXTRA_STEPS : 0); step++) {
      const choices: number[] = [];
      map[way](node, (next) => choices.push(next));
      if (choices.length > 0) node = random.pick(choices);
    }
    return node;
  };

  const short = Array.from({ length: 64 }, (_, index): Ends => {
    const start = wander(
      random.pick(endsOf(random.pick(models)).filter((node) => map.isOpen(node))),
      index % 8,
      'forEachSuccessor',
    );
    return [start, wander(start, 4 + 8 * index, 'forEachSuccessor')];
  });
  const spaced = middleFirst(evenlySpaced(models, 9));
  const moved = spaced.map((model): Ends => {
    const [start, goal] = endsOf(model);
    return [wander(start, 1, 'forEachSuccessor'), wander(goal, 1, 'forEachPredecessor')];
  });

  const keyOf = ([start, goal]: Ends): number =>
    Math.min(start, goal) * map.nodeCount + Math.max(start, goal);
  const measuredPairs = new Set(avoided.map(keyOf));
  const placeOf =
    map.type === 'mesh'
      ? unmeasuredPoints(map, measured, random)
      : (node: number): Place => map.placeOf(node);
  const primerOf = (model: Problem, ends: Ends, length: keyof Primers): Problem[] => {
    const [start, goal] = ends.map((node) => placeOf(node, model));
    const primer = kindOf(model).primer(model, { start, goal }, length);
    return primer && !measuredPairs.has(keyOf(endsOf(primer))) ? [primer] : [];
  };
  return {
    // Each short primer is modelled on a measured problem, so that every kind's code gets its share.
    short: short.flatMap((ends) => primerOf(random.pick(models), ends, 'short')),
    long: spaced.flatMap((model, index) => primerOf(model, moved[index], 'long')),
  };
}

/**
 * The function draws a point of a polygon that is no measured end. The point has whole numbers where it can if the
 * model's start has, since V8 compiles other code for those, and they often lie on edges.
 */
function unmeasuredPoints(
  mesh: Mesh,
  measured: readonly Problem[],
  random: Random,
): (polygon: number, model: Problem) => Place {
  const ends = new Set(measured.flatMap(({ start, goal }) => [start, goal ?? start].map(formatPlace)));
  return (polygon, { start }) => {
    for (;;) {
      const point = drawInPolygon(mesh.data, polygon, random);
      const whole: Point = [Math.round(point[0]) + 0, Math.round(point[1]) + 0];
      const takesWhole = (start as Point).every(Number.isInteger) && isOpenPlace(mesh, whole);
      const free = (takesWhole ? [whole, point] : [point]).find((one) => !ends.has(formatPlace(one)));
      if (free) return free;
    }
  };
}

/** An entrant's first calls are on a short and a long primer, since it may put off work until either comes. */
export function firstPrimers({ short, long }: Primers): Problem[] {
  const moving = short.filter(({ start, goal }) => goal === null || !samePlace(start, goal));
  return [...moving.slice(0, 1), ...long.slice(0, 1)];
}

/** Files often run from short routes to long, so the middle goes first in case there is time for few. */
function middleFirst<Item>(items: readonly Item[]): Item[] {
  const distance = (index: number): number => Math.abs(index - (items.length - 1) / 2);
  return [...items.keys()].sort((a, b) => distance(a) - distance(b)).map((index) => items[index]);
}
