import { valueFor } from '../../model/collections.js';
import { accessOf, itemsOf, letsCarsIn, shutsCarsOut, type Tags } from './access.js';
import { isHighEnough } from './car-size.js';
import { keepArcs } from './graph.js';

/** OpenStreetMap takes a barrier for closed unless it is known to open, or to be driven over or under. */
const PASSABLE = new Set([
  'no',
  'entrance',
  'gate',
  'lift_gate',
  'swing_gate',
  'sliding_gate',
  'sliding_beam',
  'bump_gate',
  'hampshire_gate',
  'sally_port',
  'toll_booth',
  'border_control',
  'checkpoint',
  'cattle_grid',
  'arch',
  'spikes',
]);

export function stopsCars(tags: Tags): boolean {
  const access = accessOf(tags);
  // On a node that is no barrier, `private` is said of a place by the road, such as a car park.
  if (tags.barrier === undefined) return access === 'forbidden';
  if (letsCarsIn(access)) return false;
  return (
    shutsCarsOut(access) ||
    tags.locked === 'yes' ||
    !itemsOf(tags.barrier).every((kind) => isPassable(kind, tags))
  );
}

/** The exceptions are those of OSRM's car profile. */
function isPassable(kind: string, tags: Tags): boolean {
  switch (kind) {
    case 'kerb':
      return tags.kerb === 'lowered' || tags.kerb === 'flush' || tags.highway === 'crossing';
    case 'bollard':
      return tags.bollard === 'rising';
    case 'fence':
      return tags.sensory === 'audible' || tags.sensory === 'audio';
    case 'height_restrictor':
      return isHighEnough(tags.maxheight);
    default:
      return PASSABLE.has(kind);
  }
}

/**
 * Drops each arc by which a car could leave a barrier on another side than it came from. So a barrier can always
 * be reached, and one at a dead end changes nothing. `closed` counts the barriers that lost an arc.
 */
export function closeBarriers(
  ends: Float64Array,
  barriers: ReadonlySet<number>,
): { ends: Float64Array; closed: number } {
  const approaches = new Map<number, Set<number>>();
  for (let at = 0; at < ends.length; at += 2) {
    if (barriers.has(ends[at + 1])) valueFor(approaches, ends[at + 1], () => new Set()).add(ends[at]);
  }
  const closed = new Set<number>();
  const kept = keepArcs(ends, (from, to) => {
    const sides = approaches.get(from);
    if (sides === undefined || (sides.size === 1 && sides.has(to))) return true;
    closed.add(from);
    return false;
  });
  return { ends: kept, closed: closed.size };
}
