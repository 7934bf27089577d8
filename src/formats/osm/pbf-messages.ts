import { PbfReader } from 'pbf';

// These are the field numbers of osmformat.proto that roads need.
const HEADER = { requiredFeatures: 4 };
const BLOCK = { strings: 1, groups: 2, granularity: 17, latOffset: 19, lonOffset: 20 };
const STRING_TABLE = { string: 1 };
const GROUP = { node: 1, dense: 2, way: 3, relation: 4 };
const ELEMENT = { id: 1, keys: 2, values: 3, info: 4 };
const NODE = { lat: 8, lon: 9 };
const DENSE = { ids: 1, info: 5, lats: 8, lons: 9, tags: 10 };
const WAY = { refs: 8, lats: 9, lons: 10 };
const INFO = { version: 1 };

const DEFAULT_GRANULARITY = 100;

/** A block's positions count steps of `granularity` from the offsets, all in nanodegrees. */
export interface PbfBlock {
  readonly strings: string[];
  readonly groups: Uint8Array[];
  granularity: number;
  latOffset: number;
  lonOffset: number;
}

/** Keys and values are indexes into the block's strings. */
export interface Element {
  readonly kind: 'node' | 'way' | 'relation';
  id: number;
  version: number;
  readonly keys: number[];
  readonly values: number[];
  readonly refs: number[];
  /** A node has one position. A way has none, or one for each reference. */
  readonly lats: number[];
  readonly lons: number[];
}

export interface DenseNodes {
  readonly kind: 'dense';
  readonly ids: number[];
  readonly versions: number[];
  readonly lats: number[];
  readonly lons: number[];
  /** Keys and values alternate, with a 0 after each node's tags. The list is empty if no node has tags. */
  readonly tags: number[];
}

export function readRequiredFeatures(header: Uint8Array): string[] {
  const pbf = new PbfReader(header);
  const features: string[] = [];
  readUntil(pbf, pbf.length, (field) => {
    if (field === HEADER.requiredFeatures) features.push(pbf.readString());
  });
  return features;
}

/** The block's groups stay as bytes, since the fields needed to decode them may come later. */
export function readBlock(bytes: Uint8Array): PbfBlock {
  const pbf = new PbfReader(bytes);
  const block: PbfBlock = {
    strings: [],
    groups: [],
    granularity: DEFAULT_GRANULARITY,
    latOffset: 0,
    lonOffset: 0,
  };
  readUntil(pbf, pbf.length, (field) => {
    if (field === BLOCK.groups) block.groups.push(pbf.readBytes());
    else if (field === BLOCK.granularity) block.granularity = pbf.readVarint() || DEFAULT_GRANULARITY;
    else if (field === BLOCK.latOffset) block.latOffset = pbf.readVarint(true);
    else if (field === BLOCK.lonOffset) block.lonOffset = pbf.readVarint(true);
    else if (field === BLOCK.strings) {
      readNested(pbf, (inner) => {
        if (inner === STRING_TABLE.string) block.strings.push(pbf.readString());
      });
    }
  });
  return block;
}

export function readGroup(group: Uint8Array, visit: (item: Element | DenseNodes) => void): void {
  const pbf = new PbfReader(group);
  readUntil(pbf, pbf.length, (field) => {
    if (field === GROUP.dense) visit(readDense(pbf));
    else if (field === GROUP.node) visit(readElement(pbf, 'node'));
    else if (field === GROUP.way) visit(readElement(pbf, 'way'));
    else if (field === GROUP.relation) visit(readElement(pbf, 'relation'));
  });
}

function readElement(pbf: PbfReader, kind: Element['kind']): Element {
  const element: Element = {
    kind,
    id: Number.NaN,
    version: 0,
    keys: [],
    values: [],
    refs: [],
    lats: [],
    lons: [],
  };
  const { keys, values, refs, lats, lons } = element;
  readNested(pbf, (field) => {
    if (field === ELEMENT.id) element.id = kind === 'node' ? pbf.readSVarint() : pbf.readVarint(true);
    else if (field === ELEMENT.keys) pbf.readPackedVarint(keys);
    else if (field === ELEMENT.values) pbf.readPackedVarint(values);
    else if (field === ELEMENT.info) element.version = readVersions(pbf)[0] ?? 0;
    else if (kind === 'node' && field === NODE.lat) lats.push(pbf.readSVarint());
    else if (kind === 'node' && field === NODE.lon) lons.push(pbf.readSVarint());
    else if (kind === 'way' && field === WAY.refs) pbf.readPackedSVarint(refs);
    else if (kind === 'way' && field === WAY.lats) pbf.readPackedSVarint(lats);
    else if (kind === 'way' && field === WAY.lons) pbf.readPackedSVarint(lons);
  });
  checkLengths(keys, values);
  if (kind === 'way' && lats.length + lons.length > 0) checkLengths(refs, lats, lons);
  for (const deltas of [refs, lats, lons]) decodeDeltas(deltas);
  return element;
}

function readDense(pbf: PbfReader): DenseNodes {
  const ids: number[] = [];
  const lats: number[] = [];
  const lons: number[] = [];
  const tags: number[] = [];
  let versions: number[] = [];
  readNested(pbf, (field) => {
    if (field === DENSE.ids) pbf.readPackedSVarint(ids);
    else if (field === DENSE.lats) pbf.readPackedSVarint(lats);
    else if (field === DENSE.lons) pbf.readPackedSVarint(lons);
    else if (field === DENSE.tags) pbf.readPackedVarint(tags);
    else if (field === DENSE.info) versions = readVersions(pbf);
  });
  checkLengths(ids, lats, lons);
  for (const deltas of [ids, lats, lons]) decodeDeltas(deltas);
  return { kind: 'dense', ids, versions, lats, lons, tags };
}

/** Reads the one version of an `Info`, or all the versions of a `DenseInfo`. */
function readVersions(pbf: PbfReader): number[] {
  const versions: number[] = [];
  readNested(pbf, (field) => {
    if (field === INFO.version) pbf.readPackedVarint(versions, true);
  });
  return versions;
}

function decodeDeltas(deltas: number[]): void {
  for (let index = 1; index < deltas.length; index++) deltas[index] += deltas[index - 1];
}

function checkLengths(first: readonly number[], ...others: (readonly number[])[]): void {
  if (others.some(({ length }) => length !== first.length))
    throw new Error('lists that belong together differ in length');
}

function readNested(pbf: PbfReader, read: (field: number) => void): void {
  const length = pbf.readVarint();
  readUntil(pbf, pbf.pos + length, read);
}

/** Unread fields are skipped. The end is checked because pbf lets a damaged message stop early or run over. */
function readUntil(pbf: PbfReader, end: number, read: (field: number) => void): void {
  pbf.readFields(read, undefined, end);
  if (pbf.pos !== end) throw new Error('a message does not end where it should');
}
