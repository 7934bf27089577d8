import type { Level } from '../level.js';
import type { Source } from '../source.js';
import { type Attributes, visitXml } from '../xml.js';
import type { Tags } from './access.js';
import { RoadBuilder } from './builder.js';
import { historyCause, VersionCheck } from './history.js';
import { requireWholeAnswer } from './remarks.js';

const toNumber = (text: string | undefined): number => (text?.trim() ? Number(text) : Number.NaN);
const isElement = (name: string): boolean => name === 'node' || name === 'way' || name === 'relation';

interface Element {
  readonly name: string;
  readonly id: number;
  readonly refs: number[];
  /** Most nodes have none. */
  tags?: Tags;
}

export async function readOsmXml(source: Source): Promise<Level> {
  if (/\.osh(\.gz)?$/i.test(source.file)) throw source.fault(historyCause('its extension is .osh'));
  const builder = new RoadBuilder();
  const versions = new VersionCheck();
  const remarks: string[] = [];
  let isInRemark = false;
  let element: Element | undefined;
  await visitXml(source, source.pieces(), {
    open(name: string, { id, version, lon, lat, ref, k, v, action, visible }: Attributes): void {
      if (isElement(name)) versions.see(name, toNumber(id), toNumber(version));
      // Editors keep what was deleted, and mark it.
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
        remarks.push('');
        isInRemark = true;
      }
    },
    text(text: string): void {
      if (isInRemark) remarks[remarks.length - 1] += text;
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
  await requireWholeAnswer(source, remarks);
  return builder.build(source.stem);
}
