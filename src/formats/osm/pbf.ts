// This file reads an OpenStreetMap PBF file, a block at a time.

import { inflateSync } from 'node:zlib';
import { PbfReader } from 'pbf';
import { messageOf, quote } from '../../util/errors.js';
import { FileError, MAX_EXPANSION, MAX_UNCHECKED_BYTES, type Source } from '../../util/source.js';
import type { Level } from '../level.js';
import { historyCause, isValidLonLat, RoadBuilder, VersionCheck } from './builder.js';
import type { Tags } from './car-profile.js';
import {
  type DenseNodes,
  type Element,
  type PbfBlock,
  readBlock,
  readGroup,
  readRequiredFeatures,
} from './pbf-messages.js';

/** Only the first two features are meant to be required, but the others ask nothing more of this reader. */
const FEATURES = new Set([
  'OsmSchema-V0.6',
  'DenseNodes',
  'LocationsOnWays',
  'Has_Metadata',
  'Sort.Type_then_ID',
  'Sort.Geographic',
]);

export async function readOsmPbf(source: Source): Promise<Level> {
  const builder = new RoadBuilder();
  const versions = new VersionCheck();
  await readBlocks(
    source,
    new Map([
      ['OSMHeader', (bytes): void => checkFeatures(source, readRequiredFeatures(bytes))],
      ['OSMData', (bytes): void => new BlockLoader(readBlock(bytes), builder, versions).load()],
    ]),
  );
  return builder.build(source.stem);
}

function checkFeatures(source: Source, required: readonly string[]): void {
  if (required.includes('HistoricalInformation'))
    throw source.fault(historyCause('its header requires HistoricalInformation'));
  const unknown = required.find((feature) => !FEATURES.has(feature));
  if (unknown !== undefined)
    throw source.fault(`its header requires the feature ${quote(unknown)}, which is not supported`);
}

/** Passes one block's elements to the builder, with tags as strings and positions in degrees. */
class BlockLoader {
  constructor(
    private readonly block: PbfBlock,
    private readonly builder: RoadBuilder,
    private readonly versions: VersionCheck,
  ) {}

  load(): void {
    for (const group of this.block.groups)
      readGroup(group, (item) => (item.kind === 'dense' ? this.addDense(item) : this.addElement(item)));
  }

  private addDense({ ids, versions, lats, lons, tags }: DenseNodes): void {
    let at = 0;
    for (let index = 0; index < ids.length; index++, at++) {
      this.versions.check('node', ids[index], versions[index] ?? 0);
      this.builder.addNode(ids[index], this.lon(lons[index]), this.lat(lats[index]));
      if (!tags[at]) continue;
      const own: Tags = Object.create(null);
      for (; tags[at]; at += 2) own[this.string(tags[at])] = this.string(tags[at + 1]);
      this.builder.tagNode(ids[index], own);
    }
  }

  private addElement({ kind, id, version, keys, values, refs, lats, lons }: Element): void {
    this.versions.check(kind, id, version);
    const tags: Tags = Object.create(null);
    for (const [index, key] of keys.entries()) tags[this.string(key)] = this.string(values[index]);
    if (kind === 'node') {
      this.builder.addNode(id, this.lon(lons[0]), this.lat(lats[0]));
      this.builder.tagNode(id, tags);
    } else if (kind === 'relation') this.builder.addRelation(tags);
    else if (this.builder.addWay(refs, tags)) this.addLocations(refs, lons, lats);
  }

  private addLocations(refs: readonly number[], lons: readonly number[], lats: readonly number[]): void {
    for (let index = 0; index < lats.length; index++) {
      const lon = this.lon(lons[index]);
      const lat = this.lat(lats[index]);
      // For a node that the extract lacks, osmium writes a position out of range.
      if (isValidLonLat(lon, lat)) this.builder.addNode(refs[index], lon, lat);
    }
  }

  private string(index: number): string {
    const text = this.block.strings[index];
    if (text === undefined) throw new Error("a tag is missing from the block's strings");
    return text;
  }

  private lon(steps: number): number {
    return this.degrees(this.block.lonOffset, steps);
  }

  private lat(steps: number): number {
    return this.degrees(this.block.latOffset, steps);
  }

  private degrees(offset: number, steps: number): number {
    return offset * 1e-9 + steps / (1e9 / this.block.granularity);
  }
}

// These limits and field numbers come from fileformat.proto.
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_BLOCK_BYTES = 32 * 1024 * 1024;
const BLOB_HEADER = { type: 1, size: 3 };
const BLOB = { raw: 1, zlib: 3 };

const VARINT = 0;
const BYTES = 2;

/** Expands each block of a type that has a reader, and skips the rest. A reader's errors get the block's place. */
async function readBlocks(
  source: Source,
  readers: ReadonlyMap<string, (block: Buffer) => void>,
): Promise<void> {
  const chunks = source.chunks();
  const input = new ByteReader(chunks);
  let blockStart = 0;
  let expanded = 0;
  try {
    for (; await input.has(1); blockStart = input.position) {
      const header = flatFields(await input.take((await input.take(4, 4)).readUInt32BE(), MAX_HEADER_BYTES));
      const blob = flatFields(await input.take(Number(header.get(BLOB_HEADER.size)), MAX_BLOCK_BYTES));
      const read = readers.get(String(header.get(BLOB_HEADER.type)));
      if (read === undefined) continue;
      const block = expand(blob);
      expanded += block.length;
      if (expanded > Math.max(MAX_UNCHECKED_BYTES, MAX_EXPANSION * input.position))
        throw new Error('it expands like a compression bomb');
      read(block);
    }
  } catch (error) {
    throw error instanceof FileError
      ? error
      : source.fault(`the PBF block at byte ${blockStart} cannot be read: ${messageOf(error)}`);
  } finally {
    await chunks.return(undefined);
  }
}

function expand(blob: Map<number, number | Buffer>): Buffer {
  const raw = blob.get(BLOB.raw);
  if (Buffer.isBuffer(raw)) return raw;
  const zlib = blob.get(BLOB.zlib);
  if (Buffer.isBuffer(zlib)) return inflateSync(zlib, { maxOutputLength: MAX_BLOCK_BYTES });
  throw new Error('only zlib compression is supported');
}

/** Reads the numbers and byte strings of a protocol-buffer message that has no nested messages. */
function flatFields(message: Buffer): Map<number, number | Buffer> {
  const pbf = new PbfReader(message);
  const fields = new Map<number, number | Buffer>();
  pbf.readFields((field) => {
    if (pbf.type === VARINT) fields.set(field, pbf.readVarint());
    else if (pbf.type === BYTES) fields.set(field, Buffer.from(pbf.readBytes()));
  }, undefined);
  return fields;
}

class ByteReader {
  position = 0;
  private pending: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  async has(count: number): Promise<boolean> {
    const pieces = [this.pending];
    let length = this.pending.length;
    while (length < count) {
      const { value, done } = await this.chunks.next();
      if (done) break;
      pieces.push(value);
      length += value.length;
    }
    if (pieces.length > 1) this.pending = Buffer.concat(pieces);
    return length >= count;
  }

  async take(count: number, limit: number): Promise<Buffer> {
    if (!(count >= 0 && count <= limit))
      throw new Error(`it claims ${count} bytes, over the format's limit of ${limit}`);
    if (!(await this.has(count))) throw new Error('the file is cut short');
    const taken = this.pending.subarray(0, count);
    this.pending = this.pending.subarray(count);
    this.position += count;
    return taken;
  }
}
