import type { Grid } from '../../maps/grid.js';
import { type DiscreteMap, whyNotUniformGrid } from '../../maps/map.js';
import type { Cell, Place } from '../../maps/types.js';
import type { PackageLoader, Peer, PeerFinder } from './peer.js';

type NdArray = (data: ArrayLike<number>, shape: number[]) => unknown;
type CreatePlanner = (walls: unknown) => {
  search(...query: [number, number, number, number, number[]]): number;
};

export const l1: Peer = {
  id: 'l1',
  summary: 'l1-path-finder',
  needs: 'uniform, four directions',
  packages: ['l1-path-finder', 'ndarray'],
  unsupported: (map: DiscreteMap): string | undefined =>
    whyNotUniformGrid(map) ??
    ((map as Grid).movement.diagonal === null
      ? undefined
      : 'it moves in four directions only (--no-diagonal)'),
  prepare(map: DiscreteMap, load: PackageLoader): PeerFinder<number[]> {
    const { width, height } = map as Grid;
    // The package treats everything outside the array as open, so the map gets a wall round it.
    const walls = new Uint8Array((width + 2) * (height + 2)).fill(1);
    for (let x = 0; x < width; x++) {
      for (let y = 0; y < height; y++)
        walls[(x + 1) * (height + 2) + y + 1] = Number(!map.isOpen(x * height + y));
    }
    const planner = (load('l1-path-finder') as CreatePlanner)(
      (load('ndarray') as NdArray)(walls, [width + 2, height + 2]),
    );
    return {
      find(start: Place, goal: Place): number[] {
        const corners: number[] = [];
        planner.search(
          (start as Cell)[0] + 1,
          (start as Cell)[1] + 1,
          (goal as Cell)[0] + 1,
          (goal as Cell)[1] + 1,
          corners,
        );
        return corners;
      },
      toPath: cellsBetween,
    };
  },
};

/** The package returns only the turning points, as x, y, x, y and so on. */
function cellsBetween(corners: number[]): Cell[] {
  if (corners.length === 0) return [];
  let [x, y] = corners;
  const path: Cell[] = [[x - 1, y - 1]];
  for (let index = 2; index < corners.length; index += 2) {
    while (x !== corners[index] || y !== corners[index + 1]) {
      if (x !== corners[index]) x += Math.sign(corners[index] - x);
      else y += Math.sign(corners[index + 1] - y);
      path.push([x - 1, y - 1]);
    }
  }
  return path;
}
