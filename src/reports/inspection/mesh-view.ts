import type { Mesh } from '../../maps/mesh/mesh.js';
import { areaOf, WALL } from '../../maps/mesh/mesh-data.js';
import { MeshScene } from '../scenes/mesh.js';
import { columnsFor, MeshRaster } from '../scenes/mesh-raster.js';
import { CHARACTER_TALLNESS, describeBounds, linesOf, OFF_MESH_KEY } from '../text-mesh.js';
import { amount, plural, whole } from '../units.js';
import { type InspectedLevel, type MapView, ruleLinesOf, STYLES } from './view.js';

/** This view shows a mesh. How many polygons a region has says little, so its size is its area. */
export class MeshView implements MapView {
  readonly size: string;
  readonly blockedCount = 0;
  readonly wallCount = 0;
  readonly ruleLines: string[];
  readonly regionAreas: number[];
  readonly facts: object;
  private readonly area: number;
  private readonly mainRegion: number;

  constructor(
    private readonly level: InspectedLevel,
    private readonly mesh: Mesh,
  ) {
    const { regions, rules } = level;
    const vertices = mesh.data.coordinates.length / 2;
    this.size = `mesh, ${plural(mesh.nodeCount, 'polygon')}, ${whole(vertices)} vertices`;
    this.ruleLines = ruleLinesOf(rules);
    const areas = regions.sizes.map(() => 0);
    for (const [polygon, region] of regions.regionOf.entries()) areas[region] += areaOf(mesh.data, polygon);
    this.regionAreas = areas.toSorted((a, b) => b - a);
    this.mainRegion = areas.indexOf(this.regionAreas[0]);
    this.area = areas.reduce((sum, own) => sum + own);
    const { minX, minY, maxX, maxY } = mesh.boxes;
    const bounds = [
      [minX, minY],
      [maxX, maxY],
    ];
    this.facts = { vertices, bounds, area: this.area, regionAreas: this.regionAreas };
  }

  movesLine(): string {
    return `Walkable: an area of ${amount(this.area)}, ${describeBounds(this.mesh)}`;
  }

  drawText(maxColumns: number): string[] {
    const columns = columnsFor(this.mesh, maxColumns);
    const raster = new MeshRaster(this.mesh, columns, columns / CHARACTER_TALLNESS, CHARACTER_TALLNESS);
    const { floor, cutOff, wall } = STYLES;
    const marks = Array.from(raster.polygons, (polygon) =>
      polygon === WALL ? wall.mark : this.isCutOff(polygon) ? cutOff.mark : floor.mark,
    );
    const key = [cutOff, floor].flatMap(({ mark, label }) =>
      marks.includes(mark) ? `${mark} ${label}` : [],
    );
    return [
      '',
      ...linesOf(marks, raster.width),
      [OFF_MESH_KEY, ...key].join('   '),
      'The drawing is coarse; --out FILE.svg draws every wall.',
    ];
  }

  drawSvg(): ReturnType<MapView['drawSvg']> {
    const scene = new MeshScene(this.mesh);
    const cutOff = scene.nodes((polygon) => this.isCutOff(polygon), `fill="${STYLES.cutOff.fill}"`);
    return { layers: [cutOff, scene.terrain()], styles: cutOff ? [STYLES.cutOff] : [] };
  }

  private isCutOff(polygon: number): boolean {
    return this.level.regions.regionOf[polygon] !== this.mainRegion;
  }
}
