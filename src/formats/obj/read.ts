// This file makes a mesh of a navigation mesh in a Wavefront OBJ file, by laying it flat.

import type { UpAxis } from '../../maps/definition.js';
import { assembleMesh } from '../../maps/mesh/assemble.js';
import { Mesh } from '../../maps/mesh/mesh.js';
import type { MeshData } from '../../maps/mesh/mesh-data.js';
import type { Point } from '../../maps/types.js';
import { formatCount } from '../../util/messages.js';
import type { Source } from '../../util/source.js';
import type { Level } from '../level.js';
import type { ReadOptions } from '../reader.js';
import { FlatModel, findUpAxis } from './flat-model.js';
import { type Model, parseObj } from './parse.js';

/** Floors that touch are joined up to a `step` apart, and are parted from a `ledge` apart. Between, there is doubt. */
interface HeightRule {
  readonly step: number;
  readonly ledge: number;
}

/**
 * The defaults suit metres: Recast's tiles often differ by a few tenths where they meet. A very small or very large
 * model may be in other units, so more of its heights are in doubt.
 */
function heightRuleFor({ extent }: FlatModel, { maxStep }: ReadOptions): HeightRule {
  if (maxStep !== undefined) return { step: maxStep, ledge: maxStep };
  return { step: Math.min(0.5, extent / 20), ledge: Math.max(1, extent / 200) };
}

/** Heights are printed with about six decimals, so a step of just the limit may seem a little more. */
const HEIGHT_ROUNDING = 1e-4;

const nameOf = (face: number): string => `face ${face + 1}`;
const rounded = (height: number): number => Number(height.toPrecision(3));

export async function readObj(source: Source, options: ReadOptions): Promise<Level> {
  const model = await parseObj(source);
  const { lines, looseCount } = model;
  const upAxis = options.upAxis ?? findUpAxis(model) ?? assumeUpAxis(source);
  const flat = new FlatModel(model, upAxis);
  const rule = heightRuleFor(flat, options);
  refuseWalls(source, model, flat, rule);

  // Each pair of faces that a wall parts has the largest difference in their heights here.
  const ledges = new Map<string, { face: number; other: number; drop: number }>();
  const canCross = (other: number, face: number, ...ends: Point[]): boolean => {
    const drop = Math.max(
      ...ends.map((end) => Math.abs(flat.heightAt(face, end) - flat.heightAt(other, end))),
    );
    if (drop <= rule.step + HEIGHT_ROUNDING) return true;
    const pair = `${other} ${face}`;
    if (drop > (ledges.get(pair)?.drop ?? 0)) ledges.set(pair, { face, other, drop });
    return false;
  };
  const nameWithLine = (face: number): string => `${nameOf(face)} (line ${lines[face]})`;
  const data = assembleMesh(
    {
      name: source.stem,
      coordinates: flat.coordinates,
      firstEdge: model.firstCorner,
      origins: new Int32Array(flat.coordinates.length / 2).map((_, corner) => corner),
      rounding: roundingOfDigits(flat),
      canCross,
    },
    {
      nameOf: nameWithLine,
      fault: (face, cause) => source.fault(`laid flat with ${upAxis} up, ${cause}`, lines[face]),
      adviceOnOverlap: 'export the navigation mesh of one floor alone',
    },
  );
  const doubtful = [...ledges.values()].find(({ drop }) => drop < rule.ledge - HEIGHT_ROUNDING);
  if (doubtful !== undefined)
    source.doubt(
      {
        cause: `${nameOf(doubtful.face)} and ${nameWithLine(doubtful.other)} touch at heights ${rounded(doubtful.drop)} apart, which could be a step or a ledge`,
        remedy: 'give --max-step with the height that a unit can climb',
        assumed: `floors over ${rounded(rule.step)} apart are not joined`,
      },
      lines[doubtful.face],
    );
  return {
    map: new Mesh(withoutUnusedVertices(data)),
    rules: [
      `${upAxis} is up, so a place is [${flat.axes.join(', ')}]`,
      ...(ledges.size > 0
        ? [`a wall at ${formatCount(ledges.size, 'ledge')} over ${rounded(rule.step)} high`]
        : []),
    ],
    ignored: looseCount > 0 ? [{ what: formatCount(looseCount, 'loose edge') }] : [],
    usedOptions: ['upAxis', 'maxStep'],
  };
}

/** C++ prints six digits by default, so if no coordinate has more, each may have been rounded to six. */
function roundingOfDigits({ coordinates, extent }: FlatModel): number {
  if (coordinates.some((value) => Number(value.toPrecision(6)) !== value)) return 0;
  const largest = coordinates.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const sixthDigit = 10 ** (Math.floor(Math.log10(largest)) - 5);
  return Math.min(1.5 * sixthDigit, 1e-4 * extent);
}

function assumeUpAxis(source: Source): UpAxis {
  source.doubt({
    cause: "too many faces are steep to tell which way is up, as in a level's full geometry",
    remedy: 'export its navigation mesh alone, or if this is one, give --up-axis y or --up-axis z',
    assumed: 'y is up',
  });
  return 'y';
}

/** A wall has no area when laid flat, so paths would go through it. A step's riser may be left out. */
function refuseWalls(source: Source, { lines }: Model, flat: FlatModel, { step }: HeightRule): void {
  for (const [face, line] of lines.entries()) {
    const height = flat.uprightHeight(face);
    // Recast leaves upright slivers along its polygons' edges. Unlike a wall, they come to a point at both ends.
    if (height <= (height > step && flat.hasVerticalEdge(face) ? step : 2 * step) + HEIGHT_ROUNDING) continue;
    throw source.fault(
      `${nameOf(face)} is upright and ${rounded(height)} high, as a wall in a level's full geometry is; export the navigation mesh alone, or give --max-step if a unit can climb it`,
      line,
    );
  }
}

/** Each corner began as a vertex of its own, and most have been welded to another. */
function withoutUnusedVertices(data: MeshData): MeshData {
  const numbers = new Int32Array(data.coordinates.length / 2).fill(-1);
  const coordinates: number[] = [];
  const origins = data.origins.map((vertex) => {
    if (numbers[vertex] < 0)
      numbers[vertex] =
        coordinates.push(data.coordinates[2 * vertex], data.coordinates[2 * vertex + 1]) / 2 - 1;
    return numbers[vertex];
  });
  return { ...data, coordinates: new Float64Array(coordinates), origins };
}
