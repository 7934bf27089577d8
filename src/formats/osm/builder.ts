import { InputError } from '../../model/errors.js';
import { checkGraphSize } from '../../model/limits.js';
import type { Level } from '../level.js';
import { ACCESS_KEYS, firstValue, type Tags } from './access.js';
import { closeBarriers, stopsCars } from './barriers.js';
import { locatedArcs, roadGraph } from './graph.js';
import { Numbers } from './numbers.js';
import {
  BACKWARD,
  carDirections,
  FORWARD,
  fittingDirections,
  flowDirections,
  isConditional,
  isImpassable,
  permittedDirections,
} from './roads.js';

/** Collects a file's elements in any order, and makes the level of its drivable roads. */
export class RoadBuilder {
  /** Id, longitude and latitude in turn. */
  private readonly nodes = new Numbers();
  /** The ids of each stretch of road's two ends, in its direction of travel. */
  private readonly arcs = new Numbers();
  private readonly barriers = new Set<number>();
  private readonly counts = {
    shut: 0,
    impassable: 0,
    small: 0,
    reversible: 0,
    conditional: 0,
    ferries: 0,
    restrictions: 0,
  };

  addNode(id: number, lon: number, lat: number): void {
    if (!Number.isSafeInteger(id) || !isOnEarth(lon, lat)) {
      throw new InputError(`node ${id} needs a whole id, a lon within ±180 and a lat within ±90`);
    }
    this.nodes.push(id);
    // OpenStreetMap keeps seven decimals; rounding makes XML and PBF agree to the bit.
    this.nodes.push(Math.round(lon * 1e7) / 1e7 + 0);
    this.nodes.push(Math.round(lat * 1e7) / 1e7 + 0);
  }

  tagNode(id: number, tags: Tags): void {
    if (stopsCars(tags)) this.barriers.add(id);
    if (tags.barrier !== undefined && isConditional(tags)) this.counts.conditional++;
  }

  /** Returns whether a car can drive along it. */
  addWay(ids: readonly number[], tags: Tags): boolean {
    const meant = carDirections(tags);
    if (meant === 0) {
      if (tags.route === 'ferry' && firstValue(tags, ACCESS_KEYS) === undefined) this.counts.ferries++;
      return false;
    }
    if (isConditional(tags)) this.counts.conditional++;
    const flow = flowDirections(tags);
    const permitted = flow & meant & permittedDirections(tags);
    const directions = isImpassable(tags) ? 0 : permitted & fittingDirections(tags);
    if (directions === 0) {
      if (flow === 0) this.counts.reversible++;
      else if (permitted === 0) this.counts.shut++;
      else this.counts[isImpassable(tags) ? 'impassable' : 'small']++;
      return false;
    }
    if (!ids.every(Number.isSafeInteger))
      throw new InputError("a way's node references must be whole numbers");
    for (let index = 1; index < ids.length; index++) {
      if (ids[index - 1] === ids[index]) continue;
      if (directions & FORWARD) this.addArc(ids[index - 1], ids[index]);
      if (directions & BACKWARD) this.addArc(ids[index], ids[index - 1]);
    }
    return true;
  }

  addRelation(tags: Tags): void {
    if (tags.type?.startsWith('restriction')) this.counts.restrictions++;
  }

  /** Uses up what was collected. */
  build(name: string): Level {
    const { shut, impassable, small, reversible, conditional, ferries, restrictions } = this.counts;
    const located = locatedArcs(this.arcs.all, this.nodes.all);
    const unlocated = counted((this.arcs.length - located.length) / 2, 'edge', 'edges').map(
      (edges) => `${edges} with a node that the file lacks`,
    );
    const { ends, closed } = closeBarriers(located, this.barriers);
    const rules = [
      ...counted(shut, 'way', 'ways').map((ways) => `access tags close ${ways}`),
      ...counted(impassable, 'impassable way', 'impassable ways'),
      ...counted(small, 'way', 'ways').map((ways) => `limits of size or weight close ${ways}`),
      ...counted(reversible, 'reversible way', 'reversible ways'),
      ...counted(closed, 'barrier', 'barriers'),
    ];
    if (ends.length === 0)
      throw new InputError(['it holds no drivable road', ...rules, ...unlocated].join('; '));
    const ignored = [
      ...counted(restrictions, 'turn restriction', 'turn restrictions'),
      ...counted(conditional, 'way or barrier', 'ways or barriers').map(
        (all) => `conditional access on ${all}`,
      ),
      ...counted(ferries, 'ferry', 'ferries').map((all) => `${all} not tagged for cars`),
      ...unlocated,
    ];
    return {
      map: roadGraph(name, ends, this.nodes.all),
      rules,
      ignored: ignored.map((what) => ({ what })),
    };
  }

  private addArc(from: number, to: number): void {
    this.arcs.push(from);
    this.arcs.push(to);
    checkGraphSize(0, this.arcs.length / 2);
  }
}

export function isOnEarth(lon: number, lat: number): boolean {
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90;
}

/** One phrase, or none where there is nothing to count. */
function counted(count: number, one: string, many: string): string[] {
  return count === 0 ? [] : [`${count} ${count === 1 ? one : many}`];
}
