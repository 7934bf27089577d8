// This file reads the graphs, coordinates and queries of the 9th DIMACS Implementation Challenge. Nodes are numbered from 1.
import { dirname, join } from 'node:path';
import { Graph, toAdjacency } from '../maps/graph.js';
import { checkGraphSize, MAX_COST } from '../maps/limits.js';
import { InputError, quote } from '../util/errors.js';
import { isFile } from '../util/paths.js';
import type { Source } from '../util/source.js';
import type { Level } from './level.js';
import type { MapReader, RouteEntry, RouteFile, RouteReader } from './reader.js';

export const dimacsReader: MapReader = {
  name: 'DIMACS graph, with its .co',
  extensions: ['.gr'],
  recognises: (head: string): boolean => /^\s*[cp]\s/.test(head) && /^\s*p\s+sp\s/m.test(head),

  async read(source: Source): Promise<Level> {
    let nodeCount = 0;
    let from = new Int32Array();
    let to = new Int32Array();
    let costs = new Float64Array();
    let arcs = 0;
    await forEachRecord(source, (record) => {
      if (record.kind === 'p' && nodeCount === 0) {
        record.expect(/^p sp [1-9]\d* \d+$/, 'p sp NODES ARCS');
        const arcCount = record.number(3);
        nodeCount = record.number(2);
        checkGraphSize(nodeCount, arcCount);
        // The system commits memory only as arcs are written, so a false count in the header costs nothing.
        from = new Int32Array(arcCount);
        to = new Int32Array(arcCount);
        costs = new Float64Array(arcCount);
        return;
      }
      if (nodeCount === 0) throw record.unexpected('p sp NODES ARCS');
      if (record.kind !== 'a' || record.fields.length !== 4) throw record.unexpected('a FROM TO WEIGHT');
      if (arcs === from.length) throw record.fault(`the header promises ${arcs} arcs, but here is one more`);
      from[arcs] = record.node(1, nodeCount);
      to[arcs] = record.node(2, nodeCount);
      costs[arcs++] = record.number(3);
    });
    if (nodeCount === 0) throw source.fault('the line "p sp NODES ARCS" is missing');
    if (arcs < from.length)
      throw source.fault(
        `the header promises ${from.length} arcs, but only ${arcs} follow; is the file cut short?`,
      );

    const coordinates = await findCoordinates(source, nodeCount);
    const map = new Graph({
      type: 'graph',
      name: source.stem,
      directed: true,
      names: null,
      coordinates,
      ...toAdjacency(nodeCount, from, to, costs),
    });
    return { map, rules: [] };
  },
};

async function findCoordinates(graph: Source, nodeCount: number): Promise<Float64Array | null> {
  const fileFor = (stem: string): string | undefined =>
    ['.co', '.co.gz', '.CO', '.CO.GZ']
      .map((extension) => join(dirname(graph.file), stem + extension))
      .find(isFile);
  const own = fileFor(graph.stem);
  if (own !== undefined) return readCoordinates(await graph.openLinked(own), nodeCount);

  // The challenge publishes coordinates only with its distances (-d), though its travel times (-t) have the same nodes.
  const borrowed = fileFor(graph.stem.replace(/-t(?=\.|$)/, '-d'));
  if (borrowed === undefined) return null;
  try {
    return await readCoordinates(await graph.openLinked(borrowed), nodeCount);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Only the file's name tied it to this graph, and the graph is valid without coordinates.
    graph.doubt({
      cause: `the coordinates of its -d graph do not fit it (${error.message})`,
      remedy: `mend or move that file, or give this graph its own ${graph.stem}.co`,
      assumed: 'it has no coordinates',
    });
    return null;
  }
}

async function readCoordinates(source: Source, nodeCount: number): Promise<Float64Array> {
  const coordinates = new Float64Array(2 * nodeCount);
  const isPlaced = new Uint8Array(nodeCount);
  await forEachRecord(source, (record) => {
    if (record.kind === 'p') {
      record.expect(new RegExp(`^p aux sp co ${nodeCount}$`), `p aux sp co ${nodeCount}`);
      return;
    }
    if (record.kind !== 'v' || record.fields.length !== 4) throw record.unexpected('v NODE X Y');
    const node = record.node(1, nodeCount);
    if (isPlaced[node])
      throw record.fault(`node ${node + 1} has coordinates already; remove one of its lines`);
    coordinates[2 * node] = record.number(2);
    coordinates[2 * node + 1] = record.number(3);
    isPlaced[node] = 1;
  });
  if (isPlaced.includes(0)) throw source.fault(`node ${isPlaced.indexOf(0) + 1} has no coordinates`);
  return coordinates;
}

const MAX_QUERIES = 1_000_000;
const QUERY_HEADER = 'p aux sp p2p QUERIES';

export const dimacsQueryReader: RouteReader = {
  name: 'DIMACS queries',
  extensions: ['.p2p', '.ss'],
  recognises: (head: string): boolean => /^\s*[cp]\s/.test(head) && /^\s*p\s+aux\s+sp\s/m.test(head),

  async read(source: Source): Promise<RouteFile> {
    const entries: RouteEntry[] = [];
    const lineNumbers: number[] = [];
    let queryCount: number | undefined;
    await forEachRecord(source, (record) => {
      if (queryCount === undefined) {
        queryCount = readQueryCount(record);
        return;
      }
      record.expect(/^q \d+ \d+$/, 'q START GOAL');
      if (entries.length === queryCount)
        throw record.fault(`the header promises ${queryCount} queries, but here is one more`);
      entries.push({ definition: { start: record.number(1), goal: record.number(2) } });
      lineNumbers.push(record.line);
    });
    if (queryCount === undefined) throw source.fault(`the line "${QUERY_HEADER}" is missing`);
    if (entries.length < queryCount) {
      throw source.fault(
        `the header promises ${queryCount} queries, but only ${entries.length} follow; is the file cut short?`,
      );
    }
    if (entries.length === 0) throw source.fault('holds no routes');
    return {
      entries,
      isScenario: false,
      locate: (index, { reason }) => source.fault(reason, lineNumbers[index]),
      mapCandidates: (): string[] => [],
    };
  },
};

function readQueryCount(record: DimacsRecord): number {
  if (record.fields[3] === 'ss') {
    throw record.fault(
      'this is a DIMACS .ss file, whose sources have no goals; give a .p2p file, or use --random-routes N',
    );
  }
  record.expect(/^p aux sp p2p \d+$/, QUERY_HEADER);
  const count = Number(record.fields[4]);
  if (count > MAX_QUERIES) throw record.fault(`the header is over the limit of ${MAX_QUERIES} queries`);
  return count;
}

/** Visits each line that is neither empty nor a comment. */
function forEachRecord(source: Source, visit: (record: DimacsRecord) => void): Promise<void> {
  return source.forEachLine((line, number) => {
    const text = line.trim();
    if (text !== '' && text[0] !== 'c') visit(new DimacsRecord(source, number, text.split(/\s+/)));
  });
}

class DimacsRecord {
  constructor(
    private readonly source: Source,
    readonly line: number,
    readonly fields: readonly string[],
  ) {}

  get kind(): string {
    return this.fields[0];
  }

  expect(pattern: RegExp, form: string): void {
    if (!pattern.test(this.fields.join(' '))) throw this.unexpected(form);
  }

  number(field: number): number {
    const value = Number(this.fields[field]);
    if (Math.abs(value) <= MAX_COST) return value + 0;
    throw this.fault(`expected a number, found ${quote(this.fields[field])}`);
  }

  node(field: number, nodeCount: number): number {
    const node = Number(this.fields[field]);
    if (Number.isInteger(node) && node >= 1 && node <= nodeCount) return node - 1;
    throw this.fault(`expected a node from 1 to ${nodeCount}, found ${quote(this.fields[field])}`);
  }

  unexpected(form: string): Error {
    return this.fault(`expected "${form}", found ${quote(this.fields.join(' '))}`);
  }

  fault(cause: string): Error {
    return this.source.fault(cause, this.line);
  }
}
