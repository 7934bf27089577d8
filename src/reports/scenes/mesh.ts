import type { Mesh } from '../../maps/mesh/mesh.js';
import { centreOf, nextEdge, pointOf, verticesOf, WALL } from '../../maps/mesh/mesh-data.js';
import type { Cell, Place, Point } from '../../maps/types.js';
import { getOrCreate } from '../../util/collections.js';
import { round } from './lines.js';
import { asMark, COLOURS } from './marks.js';
import { Scene, svgShape } from './scene.js';

/** A mesh is scaled so that its longer side has this length, whatever its own units are. */
const SIDE = 90;
/** The margin has room for a marker on the outer wall. */
const MARGIN = 1.5;
/** The edges between more polygons would hide the walls, and swell the file. */
const MAX_OUTLINED_POLYGONS = 50_000;

/** Leaves out the places of a wrong answer that are no points. */
export function asPoints(places: readonly Place[]): Point[] {
  return places.filter((place): place is Point => typeof place !== 'string' && place.every(Number.isFinite));
}

export class MeshScene extends Scene<Mesh> {
  private readonly project: (point: Point) => Cell;

  constructor(mesh: Mesh) {
    const { minX, minY, maxX, maxY } = mesh.boxes;
    const extent = Math.max(maxX - minX, maxY - minY);
    const scaled = (length: number): number => round(MARGIN + SIDE * (length / extent));
    const project = ([x, y]: Point): Cell => [scaled(x - minX), scaled(y - minY)];
    super(mesh, {
      width: round(scaled(maxX - minX) + MARGIN),
      height: round(scaled(maxY - minY) + MARGIN),
      centreOf: (node) => project(centreOf(mesh.data, node)),
    });
    this.project = project;
  }

  /** One shape is both the walls and the ground off the mesh, and its line shows the walls that have no thickness. */
  terrain(): string {
    const { width, height } = this.layout;
    // The more polygons a mesh has, the smaller its gaps are, so its lines are thinner.
    const wallWidth = Math.min(0.4, Math.max(0.04, 6 / Math.sqrt(this.map.nodeCount)));
    const line = (colour: string, lineWidth: number): string =>
      `stroke="${colour}" stroke-width="${lineWidth.toPrecision(2)}" stroke-linejoin="round"`;
    const edges = svgShape(this.innerEdges(), `fill="none" ${line(COLOURS.line, wallWidth / 4)}`);
    const walls = svgShape(
      [`M0 0H${width}V${height}H0z`, ...this.outline(() => true)],
      `fill="${COLOURS.wall}" fill-rule="evenodd" ${line(COLOURS.wall, wallWidth)}`,
    );
    return asMark('polygonEdge', edges) + asMark('offMesh', asMark('meshWall', walls));
  }

  nodes(isIncluded: (node: number) => boolean, attributes: string): string {
    return svgShape(this.outline(isIncluded), attributes);
  }

  /** A polygon may cover many characters, so a `MeshRaster` takes the place of a layout. */
  textLayout(): undefined {
    return undefined;
  }

  locate(place: Place): Cell | undefined {
    return asPoints([place]).map(this.project).at(0);
  }

  /**
   * A path often runs along a wall, so it has a light halo. A slight turn is hard to see, so each turning point has a
   * dot. A wrong path is cut off where it leaves the picture.
   */
  override path(places: readonly Place[]): string {
    const { width, height } = this.layout;
    const points = this.centresOf(places);
    const style = (name: string, colour: string, share: number): string =>
      `class="${name}" fill="none" stroke="${colour}" stroke-width="${round(share * this.unit)}" stroke-linecap="round" stroke-linejoin="round"`;
    const halo = svgShape(
      points.length > 1 ? [`M${points.join(' ')}`] : [],
      style('halo', COLOURS.ground, 0.18),
    );
    const dots = svgShape(
      points.slice(1, -1).map((point) => `M${point}h0`),
      style('turns', COLOURS.path, 0.26),
    );
    const drawn = halo + super.path(places) + asMark('turningPoint', dots);
    if (points.every(([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height)) return drawn;
    // A page may have several meshes, and those of one size may share the id.
    const id = `frame-${width}-${height}`;
    return `<clipPath id="${id}"><rect width="${width}" height="${height}"/></clipPath><g clip-path="url(#${id})">${drawn}</g>`;
  }

  /** A search may divide this mesh's area into polygons of its own. */
  override outlineOf(polygon: number, { data }: Mesh): Cell[] {
    return Array.from(verticesOf(data, polygon), (vertex) => this.project(pointOf(data, vertex)));
  }

  private vertexAt(vertex: number): Cell {
    return this.project(pointOf(this.map.data, vertex));
  }

  private innerEdges(): string[] {
    const { data, nodeCount } = this.map;
    const { firstEdge, origins, adjacent } = data;
    const pieces: string[] = [];
    for (let polygon = 0; polygon < nodeCount && nodeCount <= MAX_OUTLINED_POLYGONS; polygon++) {
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        if (adjacent[edge] < polygon) continue;
        const end = origins[nextEdge(data, polygon, edge)];
        pieces.push(`M${this.vertexAt(origins[edge])} ${this.vertexAt(end)}`);
      }
    }
    return pieces;
  }

  /**
   * Returns path data for the rings round these polygons. As many edges of the outline leave a vertex as enter it, so
   * a walk along unused edges can stop only where it began.
   */
  private outline(isIncluded: (polygon: number) => boolean): string[] {
    const { data, nodeCount } = this.map;
    const { firstEdge, origins, adjacent } = data;
    const ends = new Map<number, number[]>();
    for (let polygon = 0; polygon < nodeCount; polygon++) {
      if (!isIncluded(polygon)) continue;
      for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
        if (adjacent[edge] === WALL || !isIncluded(adjacent[edge]))
          getOrCreate(ends, origins[edge], () => []).push(origins[nextEdge(data, polygon, edge)]);
      }
    }
    const rings: string[] = [];
    for (const unused of ends.values()) {
      const corners: string[] = [];
      for (let vertex = unused.pop(); vertex !== undefined; vertex = ends.get(vertex)?.pop()) {
        const corner = String(this.vertexAt(vertex));
        if (corner !== corners.at(-1)) corners.push(corner);
      }
      if (corners.length > 1) rings.push(`M${corners.join(' ')}z`);
    }
    return rings;
  }
}
