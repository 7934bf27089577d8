// This file reads the .mesh files of Polyanya (version 2) and of the Iron Harvest benchmarks (version 3).

import { checkMeshSize, MAX_COORDINATE } from '../maps/limits.js';
import { assembleMesh } from '../maps/mesh/assemble.js';
import { Mesh } from '../maps/mesh/mesh.js';
import { WALL } from '../maps/mesh/mesh-data.js';
import { quote } from '../util/errors.js';
import { formatCount } from '../util/messages.js';
import type { Source } from '../util/source.js';
import { asNumber } from '../util/values.js';
import type { Level } from './level.js';

/** The format gives line breaks no meaning, so the file is read word by word. Lines matter only to messages. */
class Words {
  /** The last word that was read is on this line. */
  line = 0;
  private ahead: string[] = [];

  constructor(
    private readonly lines: readonly string[],
    private readonly source: Source,
  ) {}

  next(): string | undefined {
    while (this.ahead.length === 0 && this.line < this.lines.length)
      this.ahead = (this.lines[this.line++].replace(/\/\/.*/, '').match(/\S+/g) ?? []).reverse();
    return this.ahead.pop();
  }

  coordinate(owner: string): number {
    return this.number(owner, 'a coordinate', -MAX_COORDINATE, MAX_COORDINATE, Number.isFinite);
  }

  whole(owner: string, what: string, min: number, max = Infinity): number {
    return this.number(owner, what, min, max, Number.isInteger);
  }

  fault(cause: string): Error {
    return this.source.fault(cause, this.line);
  }

  private number(
    owner: string,
    what: string,
    min: number,
    max: number,
    isOfKind: (value: unknown) => boolean,
  ): number {
    const word = this.next();
    if (word === undefined) throw this.fault(`the file ends where ${owner} needs ${what}`);
    const value = asNumber(word) as number;
    if (isOfKind(value) && value >= min && value <= max) return value;
    const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
    throw this.fault(`${owner} needs ${what} ${range}, found ${quote(word)}`);
  }
}

/** A face's edge at each index leaves the vertex at that index. Both lists count from 0. */
interface Face {
  readonly isWalkable: boolean;
  readonly vertices: number[];
  readonly neighbours: number[];
}

interface Header {
  readonly version: number;
  /** The file gives this number to its first vertex and to its first face. */
  readonly first: number;
  readonly vertexCount: number;
  readonly faceCount: number;
}

export async function readPolyanyaMesh(source: Source): Promise<Level> {
  const words = new Words(await source.lines(), source);
  const header = readHeader(words);
  const { version, first, vertexCount, faceCount } = header;
  const nameOf = (face: number): string => `${version === 2 ? 'polygon' : 'face'} ${face + first}`;
  const coordinates = readVertices(words, header);

  const firstEdge = [0];
  const origins: number[] = [];
  const neighbours: number[] = [];
  const walkable: { face: number; line: number }[] = [];
  const polygonOf = new Int32Array(faceCount).fill(WALL);
  for (let face = 0; face < faceCount; face++) {
    const read = readFace(words, header, nameOf(face));
    if (!read.isWalkable) continue;
    polygonOf[face] = walkable.push({ face, line: words.line }) - 1;
    for (const vertex of read.vertices) origins.push(vertex);
    for (const neighbour of read.neighbours) neighbours.push(neighbour);
    firstEdge.push(origins.length);
  }
  const extra = words.next();
  if (extra !== undefined)
    throw words.fault(
      `found ${quote(extra)} after the ${vertexCount} vertices and ${faceCount} polygons that the header counts`,
    );
  if (walkable.length === 0) throw source.fault('no face is traversable');

  const data = assembleMesh(
    {
      name: source.stem,
      coordinates,
      firstEdge: new Int32Array(firstEdge),
      origins: new Int32Array(origins),
      adjacent: new Int32Array(neighbours).map((face) => (face === WALL ? WALL : polygonOf[face])),
    },
    {
      nameOf: (polygon) => nameOf(walkable[polygon].face),
      fault: (polygon, cause) => source.fault(cause, walkable[polygon].line),
    },
  );
  const dropped = faceCount - walkable.length;
  return {
    map: new Mesh(data),
    rules: dropped > 0 ? [`${formatCount(dropped, 'non-traversable face')} left out`] : [],
  };
}

function readHeader(words: Words): Header {
  const title = words.next();
  if (title?.toLowerCase() !== 'mesh')
    throw words.fault(`a .mesh file of Polyanya's begins with the word "mesh", found ${quote(title ?? '')}`);
  const version = words.whole('the header', 'a version', 0);
  if (version !== 2 && version !== 3)
    throw words.fault(
      `this is version ${version} of the .mesh format, and only versions 2 and 3 can be read`,
    );
  const vertexCount = words.whole('the header', 'a count of vertices', 3);
  const faceCount = words.whole('the header', 'a count of polygons', 1);
  checkMeshSize(vertexCount, faceCount);
  return { version, first: version === 2 ? 0 : 1, vertexCount, faceCount };
}

function readVertices(words: Words, { version, first, vertexCount, faceCount }: Header): Float64Array {
  const coordinates = new Float64Array(2 * vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const name = `vertex ${vertex + first}`;
    coordinates[2 * vertex] = words.coordinate(name);
    coordinates[2 * vertex + 1] = words.coordinate(name);
    // Version 2 lists the polygons around each vertex, which the polygons' own lists imply.
    for (let left = version === 2 ? words.whole(name, 'a count of polygons', 0) : 0; left > 0; left--)
      words.whole(name, 'a polygon', WALL, faceCount - 1);
  }
  return coordinates;
}

function readFace(words: Words, { version, first, vertexCount, faceCount }: Header, name: string): Face {
  const isWalkable = version === 2 || words.whole(name, 'a traversable flag', 0, 1) === 1;
  const count = words.whole(name, 'a count of vertices', 3);
  const readList = (what: string, min: number, max: number): number[] => {
    const list: number[] = [];
    while (list.length < count) list.push(Math.max(words.whole(name, what, min, max) - first, WALL));
    return list;
  };
  const vertices = readList('a vertex', first, vertexCount - 1 + first);
  // The file gives each neighbour with the edge that arrives at a vertex. In version 3, a negative one is behind a wall.
  const [last, ...others] = readList('a neighbour', version === 2 ? WALL : -faceCount, faceCount - 1 + first);
  return { isWalkable, vertices, neighbours: [...others, last] };
}
