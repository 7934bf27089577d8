import type { Source } from '../../util/source.js';
import { type Attributes, visitXml } from '../../util/xml.js';
import type { Level } from '../level.js';
import { historyCause, RoadBuilder, VersionCheck } from './builder.js';
import type { Tags } from './car-profile.js';

const MAX_QUOTE_LENGTH = 300;

const toNumber = (text: string | undefined): number => (text?.trim() ? Number(text) : Number.NaN);
const isElement = (name: string): boolean => name === 'node' || name === 'way' || name === 'relation';

interface OpenElement {
  readonly name: string;
  readonly id: number;
  readonly refs: number[];
  /** Most nodes have no tags, so the object is made on demand. */
  tags?: Tags;
}

interface Remark {
  readonly line: number;
  text: string;
}

export async function readOsmXml(source: Source): Promise<Level> {
  if (/\.osh(\.gz)?$/i.test(source.file)) throw source.fault(historyCause('its extension is .osh'));
  const builder = new RoadBuilder();
  const versions = new VersionCheck();
  const remarks: Remark[] = [];
  let isInRemark = false;
  let element: OpenElement | undefined;
  await visitXml(source, source.pieces(), {
    open(
      name: string,
      { id, version, lon, lat, ref, k, v, action, visible }: Attributes,
      line: number,
    ): void {
      if (isElement(name)) versions.check(name, toNumber(id), toNumber(version));
      // Editors keep deleted elements in the file, and mark them.
      if (action === 'delete' || visible === 'false') return;
      if (isElement(name)) {
        element = { name, id: toNumber(id), refs: [], tags: undefined };
        if (name === 'node') builder.addNode(element.id, toNumber(lon), toNumber(lat));
      } else if (name === 'tag' && element && k) {
        element.tags ??= Object.create(null) as Tags;
        element.tags[k] = v;
      } else if (name === 'nd' && element?.name === 'way') {
        element.refs.push(toNumber(ref));
        // Overpass and osmium can put the position on the reference itself.
        if (lat !== undefined) builder.addNode(toNumber(ref), toNumber(lon), toNumber(lat));
      } else if (name === 'remark') {
        remarks.push({ line, text: '' });
        isInRemark = true;
      }
    },
    text(text: string): void {
      if (isInRemark) remarks[remarks.length - 1].text += text;
    },
    close(name: string): void {
      isInRemark = false;
      if (name !== element?.name) return;
      const { id, refs, tags } = element;
      element = undefined;
      if (tags === undefined) return;
      if (name === 'node') builder.tagNode(id, tags);
      else if (name === 'way') builder.addWay(refs, tags);
      else builder.addRelation(tags);
    },
  });
  for (const remark of remarks) checkRemark(remark, source);
  return builder.build(source.stem);
}

/** When Overpass runs out of time or memory, it still writes well-formed XML, and only a remark shows the error. */
function checkRemark({ line, text }: Remark, source: Source): void {
  if (!/error/i.test(text)) return;
  const words = text
    .trim()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .slice(0, MAX_QUOTE_LENGTH);
  const doubt = {
    cause: `the file was cut short, since Overpass reports "${words}"`,
    remedy: 'run the query again with a higher [timeout:] or [maxsize:], or on a smaller area',
    assumed: 'the roads that it holds are taken for the whole map',
  };
  source.doubt(doubt, line);
}
