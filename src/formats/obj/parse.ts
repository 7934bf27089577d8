// This file reads the vertices and faces of a Wavefront OBJ file.

import { checkMeshSize, MAX_COORDINATE } from '../../maps/limits.js';
import { quote } from '../../util/errors.js';
import type { Source } from '../../util/source.js';
import { asNumber } from '../../util/values.js';

/** A model holds the faces of every object and group in the file. Each corner of a face has a position of its own. */
export interface Model {
  /** The corners' x, y and z are interleaved. */
  readonly positions: Float64Array;
  /** Face `f` has the corners from `firstCorner[f]` up to `firstCorner[f + 1]`. */
  readonly firstCorner: Int32Array;
  /** Each face begins on this line of the file. */
  readonly lines: readonly number[];
  /** The file has this many statements of edges that belong to no face. */
  readonly looseCount: number;
}

/** These statements have no bearing on where the faces are. */
const IGNORED = new Set(
  'vt vn vp p o g s mg usemtl mtllib usemap maplib lod bevel c_interp d_interp shadow_obj trace_obj'.split(
    ' ',
  ),
);
const FREE_FORM = new Set('cstype deg curv curv2 surf parm'.split(' '));
const CORNER = /^([-+]?\d+)(\/-?\d*){0,2}$/;

export async function parseObj(source: Source): Promise<Model> {
  source.checkLength();
  const vertices: number[] = [];
  const corners: number[] = [];
  const firstCorner = [0];
  const lines: number[] = [];
  let looseCount = 0;
  await forEachStatement(source, ([keyword, ...values], line) => {
    const fault = (cause: string): Error => source.fault(cause, line);
    if (keyword === 'v') {
      vertices.push(...readPosition(values, fault));
    } else if (keyword === 'f') {
      if (values.length < 3)
        throw fault(`face ${lines.length + 1} needs at least 3 vertices, and has ${values.length}`);
      for (const value of values)
        corners.push(readCorner(value, lines.length + 1, vertices.length / 3, fault));
      firstCorner.push(corners.length);
      lines.push(line);
    } else if (keyword === 'l') {
      looseCount++;
    } else if (FREE_FORM.has(keyword)) {
      throw fault('curves and free-form surfaces cannot be read; export them as polygons');
    } else if (!IGNORED.has(keyword)) {
      throw fault(`expected a statement of OBJ, such as "v" or "f", found ${quote(keyword)}`);
    }
    checkMeshSize(vertices.length / 3, lines.length, corners.length);
  });
  if (lines.length === 0) throw source.fault('the file has no faces');

  const positions = new Float64Array(3 * corners.length);
  for (const [corner, vertex] of corners.entries()) {
    // A face may come before its vertices, so only now is an index known to be too large.
    if (3 * vertex >= vertices.length) {
      const face = firstCorner.findLastIndex((first) => first <= corner);
      throw source.fault(
        `face ${face + 1} has vertex ${vertex + 1}, but the file has ${vertices.length / 3}`,
        lines[face],
      );
    }
    for (let axis = 0; axis < 3; axis++) positions[3 * corner + axis] = vertices[3 * vertex + axis];
  }
  return { positions, firstCorner: new Int32Array(firstCorner), lines, looseCount };
}

/** A backslash at the end of a line continues its statement, unless it ends a comment, as a Windows folder may. */
async function forEachStatement(
  source: Source,
  visit: (words: string[], line: number) => void,
): Promise<void> {
  let words: string[] = [];
  let firstLine = 0;
  await source.forEachLine((line, number) => {
    const text = line.replace(/#.*/s, '').trimEnd();
    const isContinued = text.endsWith('\\');
    if (words.length === 0) firstLine = number;
    for (const word of (isContinued ? text.slice(0, -1) : text).match(/\S+/g) ?? []) words.push(word);
    if (isContinued || words.length === 0) return;
    visit(words, firstLine);
    words = [];
  });
  if (words.length > 0) throw source.fault('the file ends in the middle of this statement', firstLine);
}

/** A weight or a colour may follow the position. Unity's scripts write decimal commas in some locales. */
function readPosition(values: readonly string[], fault: (cause: string) => Error): number[] {
  if (values.length < 3) throw fault(`a vertex needs x, y and z, found ${quote(values.join(' '))}`);
  return values.slice(0, 3).map((word) => {
    const value = asNumber(word.replace(/,(?=\d)/, '.'));
    if (typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE) return value;
    throw fault(`a vertex needs numbers within ±${MAX_COORDINATE.toExponential()}, found ${quote(word)}`);
  });
}

/** Returns a vertex's index from 0. A negative number counts back from the last vertex so far. */
function readCorner(
  word: string,
  face: number,
  vertexCount: number,
  fault: (cause: string) => Error,
): number {
  const number = Number(CORNER.exec(word)?.[1]);
  if (number > 0) return number - 1;
  if (number < 0 && -number <= vertexCount) return vertexCount + number;
  throw fault(
    number < 0
      ? `face ${face} has vertex ${number}, but only ${vertexCount} come before it`
      : `face ${face} needs the numbers of vertices, which count from 1, found ${quote(word)}`,
  );
}
