// This file lays a model flat, and keeps the heights by which its floors are told apart.

import { UP_AXES, type UpAxis } from '../../maps/definition.js';
import type { Point } from '../../maps/types.js';
import type { Model } from './parse.js';

/** Returns the face's areas as seen along x, y and z. */
function areasOf({ positions, firstCorner }: Model, face: number): number[] {
  const first = firstCorner[face];
  const offset = (corner: number, axis: number): number =>
    positions[3 * corner + (axis % 3)] - positions[3 * first + (axis % 3)];
  return UP_AXES.map((_, axis) => {
    let sum = 0;
    for (let corner = first + 1; corner + 1 < firstCorner[face + 1]; corner++)
      sum +=
        offset(corner, axis + 1) * offset(corner + 1, axis + 2) -
        offset(corner, axis + 2) * offset(corner + 1, axis + 1);
    return Math.abs(sum) / 2;
  });
}

/** Floors look this many times larger from above than from any side, unless most are steeper than 34°. */
const FROM_ABOVE = 1.5;

/** Returns the axis along which the model looks much the largest, if there is one. */
export function findUpAxis(model: Model): UpAxis | undefined {
  const totals = [0, 0, 0];
  for (const face of model.lines.keys())
    for (const [axis, area] of areasOf(model, face).entries()) totals[axis] += area;
  return UP_AXES.find((_, up) =>
    totals.every((total, axis) => axis === up || totals[up] > FROM_ABOVE * total),
  );
}

/** This is the tangent of 80°. No tool takes so steep a face for a floor. */
const UPRIGHT_SLOPE = 5.67;

export class FlatModel {
  /** The corners' two flat coordinates are interleaved. */
  readonly coordinates: Float64Array;
  /** These are the model's axes that became x and y. */
  readonly axes: readonly UpAxis[];
  /** This is the longer side of the box around the flat model. */
  readonly extent: number;
  private readonly up: number;

  constructor(
    private readonly model: Model,
    upAxis: UpAxis,
  ) {
    this.up = UP_AXES.indexOf(upAxis);
    this.axes = UP_AXES.filter((axis) => axis !== upAxis);
    this.coordinates = model.positions.filter((_, at) => at % 3 !== this.up);
    this.extent = Math.max(...this.sidesOfBox(0, this.coordinates.length / 2));
  }

  /** Returns the height of the face's outline where it passes nearest to the point. */
  heightAt(face: number, [x, y]: Point): number {
    const { coordinates } = this;
    const { positions, firstCorner } = this.model;
    const end = firstCorner[face + 1];
    let least = Infinity;
    let height = 0;
    for (let from = end - 1, to = firstCorner[face]; to < end; from = to++) {
      const dx = coordinates[2 * to] - coordinates[2 * from];
      const dy = coordinates[2 * to + 1] - coordinates[2 * from + 1];
      const px = x - coordinates[2 * from];
      const py = y - coordinates[2 * from + 1];
      const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
      const distance = (px - along * dx) ** 2 + (py - along * dy) ** 2;
      if (distance < least) {
        least = distance;
        height = (1 - along) * positions[3 * from + this.up] + along * positions[3 * to + this.up];
      }
    }
    return height;
  }

  /** Returns the height from an upright face's lower edge to its upper one, or 0 if the face is not upright. */
  uprightHeight(face: number): number {
    const areas = areasOf(this.model, face);
    const fromSide = this.lengthWhenFlat(areas);
    if (fromSide <= UPRIGHT_SLOPE * areas[this.up]) return 0;
    const first = this.model.firstCorner[face];
    const end = this.model.firstCorner[face + 1];
    return ((end - first === 3 ? 2 : 1) * fromSide) / Math.hypot(...this.sidesOfBox(first, end));
  }

  hasVerticalEdge(face: number): boolean {
    const { positions, firstCorner } = this.model;
    const end = firstCorner[face + 1];
    for (let from = end - 1, to = firstCorner[face]; to < end; from = to++) {
      const offsets = UP_AXES.map((_, axis) => positions[3 * to + axis] - positions[3 * from + axis]);
      if (Math.abs(offsets[this.up]) > UPRIGHT_SLOPE * this.lengthWhenFlat(offsets)) return true;
    }
    return false;
  }

  private lengthWhenFlat(vector: readonly number[]): number {
    return Math.hypot(...vector.filter((_, axis) => axis !== this.up));
  }

  private sidesOfBox(first: number, end: number): number[] {
    return [0, 1].map((axis) => {
      let min = Infinity;
      let max = -Infinity;
      for (let corner = first; corner < end; corner++) {
        min = Math.min(min, this.coordinates[2 * corner + axis]);
        max = Math.max(max, this.coordinates[2 * corner + axis]);
      }
      return max - min;
    });
  }
}
