// This file divides a map into the spots of a frame. A spot is a square that is drawn in one character or in two.

import { WALL as NO_POLYGON } from '../../maps/mesh/mesh-data.js';
import type { Cell, Place } from '../../maps/types.js';
import { getOrCreate } from '../../util/collections.js';
import { MeshScene } from '../scenes/mesh.js';
import { columnsFor, MeshRaster } from '../scenes/mesh-raster.js';
import type { Scene, TextLayout } from '../scenes/scene.js';

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly colour: boolean;
}

/** A spot shows the highest state of the nodes in it. Walls and gaps rank below every state of a node. */
export const [GAP, WALL] = [-2, -1];

export interface NodeStates {
  /** Each node has its state in a search here. */
  readonly states?: Uint8Array;
  /** These nodes are open on the painter's map, and are drawn as walls. */
  readonly blocked?: ReadonlySet<number>;
}

/** The spots are numbered row by row. */
export interface Spots {
  readonly width: number;
  readonly height: number;
  /** A spot is half of one character, and not two characters. */
  readonly areHalves: boolean;
  /** A spot is this many cells wide. It is 1 on a map without cells. */
  readonly scale: number;
  readonly states: Int8Array;
  /** Returns `undefined` for a place of a wrong answer that is off the picture. */
  spotOf(place: Place): number | undefined;
  spotsAlong(path: readonly Place[]): Iterable<number>;
}

/** A surface is a map as characters show it. */
export interface Surface extends Pick<TextLayout, 'walls' | 'indentOf'> {
  /** Some spots may be walls. */
  readonly hasWallSpots: boolean;
  /** Returns as many spots as fit the screen. In colour, a large map gets halves, for four times the spots. */
  spots(nodes: NodeStates, screen: Screen): Spots;
}

/** Returns `undefined` if the nodes are better listed by name. */
export function surfaceOf(scene: Scene): Surface | undefined {
  if (scene instanceof MeshScene) return meshSurface(scene);
  const layout = scene.textLayout();
  return (
    layout && {
      walls: layout.walls,
      indentOf: layout.indentOf,
      hasWallSpots: layout.hasCells,
      spots: (nodes, screen) => spotsOfNodes(scene, layout, nodes, screen),
    }
  );
}

function spotsOfNodes(
  scene: Scene,
  layout: TextLayout,
  { states, blocked }: NodeStates,
  screen: Screen,
): Spots {
  const { map } = scene;
  const across = Math.max(2, screen.columns);
  const down = Math.max(1, screen.rows);
  const scaleFor = (spotsAcross: number, spotsDown: number): number =>
    Math.ceil(Math.max(layout.width / spotsAcross, layout.height / spotsDown));
  const areHalves = screen.colour && scaleFor(across >> 1, down) > 1;
  const scale = areHalves ? scaleFor(across, 2 * down) : scaleFor(across >> 1, down);
  const [width, height] = [Math.ceil(layout.width / scale), Math.ceil(layout.height / scale)];
  const spotAt = ([x, y]: Cell): number => Math.floor(y / scale) * width + Math.floor(x / scale);

  const spots = new Int8Array(width * height).fill(GAP);
  for (const position of layout.blockedCells?.() ?? []) spots[spotAt(position)] = WALL;
  const openness = new Int32Array(width * height);
  for (let node = 0; node < map.nodeCount; node++) {
    const spot = spotAt(layout.centreOf(node));
    openness[spot] += map.isOpen(node) && !blocked?.has(node) ? 1 : -1;
    spots[spot] = Math.max(spots[spot], states?.[node] ?? 0);
  }
  for (const [spot, state] of spots.entries()) if (state === 0 && openness[spot] < 0) spots[spot] = WALL;
  return {
    width,
    height,
    areHalves,
    scale: layout.hasCells ? scale : 1,
    states: spots,
    spotOf(place) {
      const position = layout.locate(place);
      return position && spotAt(position);
    },
    *spotsAlong(path) {
      for (const walk of scene.walksOf(path)) {
        const positions = walk.map((place) => layout.locate(place)).filter((at) => at !== undefined);
        for (const position of pointsAlong(positions, layout.joinsNodes)) yield spotAt(position);
      }
    },
  };
}

/** With `isJoined`, the points between the given ones are yielded too, at most one unit apart. */
function* pointsAlong(points: readonly Cell[], isJoined: boolean): Generator<Cell> {
  for (const [index, [x, y]] of points.entries()) {
    const [toX, toY] = points[index + 1] ?? [x, y];
    const steps = isJoined ? Math.max(1, Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y)))) : 1;
    for (let step = 0; step < steps; step++)
      yield [x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps];
  }
}

/** A raster takes long to make on a large mesh, so the frames of an animation share one. */
function meshSurface({ map }: MeshScene): Surface {
  const rasters = new Map<string, MeshRaster>();
  return {
    hasWallSpots: true,
    spots({ states }, screen) {
      const columns = columnsFor(map, screen.columns);
      const rows = Math.min(screen.rows, columns >> 1);
      const size: [number, number] = screen.colour ? [columns, 2 * rows] : [columns >> 1, rows];
      const raster = getOrCreate(rasters, String(size), () => new MeshRaster(map, ...size));
      return {
        width: raster.width,
        height: raster.height,
        areHalves: screen.colour,
        scale: 1,
        states: Int8Array.from(raster.polygons, (polygon) =>
          polygon === NO_POLYGON ? WALL : (states?.[polygon] ?? 0),
        ),
        spotOf: (place) => raster.spotOf(place),
        spotsAlong: (path) => raster.spotsAlong(path),
      };
    },
  };
}
