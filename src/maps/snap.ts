// On a road map, a longitude and a latitude stand for the nearest node.

import KDBush from 'kdbush';
import { InputError, quote } from '../util/errors.js';
import type { GraphData, Snap } from './graph.js';

const SNAP_METRES = 10_000;

/** Returns `undefined` for a graph that is not a road map. */
export function snapFor({ name, coordinates, metresPerDegree }: GraphData): Snap | undefined {
  if (metresPerDegree === undefined) return undefined;
  const [perLon, perLat] = metresPerDegree;
  let nearest: NearestPoint | undefined;
  return (lon, lat, role) => {
    nearest ??= new NearestPoint(coordinates as Float64Array);
    const node = nearest.find(lon * perLon, lat * perLat, SNAP_METRES);
    if (node >= 0) return node;
    const hint =
      nearest.find(lat * perLon, lon * perLat, SNAP_METRES) >= 0
        ? `; [${lat},${lon}] is near one: are lon and lat swapped?`
        : '';
    throw new InputError(
      `${role} [${lon},${lat}] is over ${SNAP_METRES / 1000} km from any road of ${quote(name)}${hint}`,
    );
  };
}

/** Finds the point nearest a position, among points given as interleaved x and y. */
class NearestPoint {
  private readonly tree: KDBush;

  constructor(private readonly coordinates: Float64Array) {
    this.tree = new KDBush(coordinates.length / 2);
    for (let index = 0; index < coordinates.length; index += 2)
      this.tree.add(coordinates[index], coordinates[index + 1]);
    this.tree.finish();
  }

  /**
   * Returns the nearest point's index, or -1 if no point is within `maxDistance`. A tie goes to the lowest
   * index.
   */
  find(x: number, y: number, maxDistance: number): number {
    const distanceTo = (point: number): number =>
      Math.hypot(this.coordinates[2 * point] - x, this.coordinates[2 * point + 1] - y);
    for (let radius = maxDistance / 256; radius <= maxDistance; radius *= 4) {
      const near = this.tree.within(x, y, radius);
      if (near.length > 0)
        return near.reduce((best, point) =>
          (distanceTo(point) - distanceTo(best) || point - best) < 0 ? point : best,
        );
    }
    return -1;
  }
}
