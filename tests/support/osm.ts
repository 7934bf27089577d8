import { deflateSync } from 'node:zlib';
import { PbfWriter } from 'pbf';

/** Past 2³². */
export const IDS = [5_000_000_001, 5_000_000_002, 5_000_000_003];

/** One way over three nodes in a row, 0.001° of latitude apart. */
export function street(tags = {}, middleTags = {}) {
  return {
    nodes: IDS.map((id, index) => ({
      id,
      lon: 1.5,
      lat: 42 + index / 1000,
      tags: index === 1 ? middleTags : {},
    })),
    ways: [{ id: 1, refs: IDS, tags: { highway: 'residential', ...tags } }],
  };
}

/** Something for every rule. Node 9 is missing, as at an extract's border. */
export const TOWN = {
  nodes: [
    { id: -1, lon: -0.001, lat: -0.002, version: 3, tags: { name: 'Café', highway: 'stop' } },
    { id: 2, lon: 0, lat: 0 },
    { id: 3, lon: 0.001, lat: 0, tags: { barrier: 'bollard', 'access:conditional': 'yes @ (Su)' } },
    { id: 4, lon: 0.002, lat: 0.0000001, tags: { barrier: 'gate' } },
    { id: 5, lon: 0.003, lat: 0.001, tags: { barrier: 'block' } },
  ],
  ways: [
    {
      id: 1,
      version: 2,
      refs: [9, -1, 2, 3, 4],
      tags: { highway: 'road', 'oneway:conditional': 'yes @ (Sa)' },
    },
    { id: 2, refs: [4, 5], tags: { route: 'ferry', motorcar: 'yes' } },
    { id: 3, refs: [2, 5], tags: { route: 'ferry' } },
    { id: 4, refs: [2, 4], tags: { highway: 'road', access: 'private' } },
    { id: 5, refs: [2, 4], tags: { highway: 'road', vehicle: 'forestry' } },
    { id: 6, refs: [2, 4], tags: { highway: 'road', oneway: 'reversible' } },
    { id: 7, refs: [2, 4], tags: { highway: 'footway', access: 'no' } },
    { id: 8, refs: [2, 4], tags: { highway: 'road', smoothness: 'impassable' } },
    { id: 9, refs: [2, 4], tags: { highway: 'road', maxheight: '1.7' } },
  ],
  relations: [
    { id: 1, tags: { type: 'restriction', restriction: 'no_u_turn' } },
    { id: 2, tags: { type: 'route' } },
  ],
};

const hasTags = ({ tags = {} }) => Object.keys(tags).length > 0;

/** One element a line, ways first. `onWays` puts positions on the ways, and keeps only the nodes with tags. */
export function osmXml({ nodes, ways, relations = [], remark }, { onWays = false } = {}) {
  const attributes = (values) =>
    Object.entries(values)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => ` ${name}="${value}"`)
      .join('');
  const nd = (ref) => {
    const node = onWays ? nodes.find(({ id }) => id === ref) : undefined;
    return `<nd${attributes({ ref, lon: node?.lon, lat: node?.lat })}/>`;
  };
  const element = (name, { refs = [], tags = {}, ...rest }) => {
    const children = [
      ...refs.map(nd),
      ...Object.entries(tags).map(([k, v]) => `<tag${attributes({ k, v })}/>`),
    ];
    return `<${name}${attributes(rest)}>${children.join('')}</${name}>`;
  };
  return [
    '<osm version="0.6">',
    ...ways.map((way) => element('way', way)),
    ...(onWays ? nodes.filter(hasTags) : nodes).map((node) => element('node', node)),
    ...relations.map((relation) => element('relation', relation)),
    ...(remark ? [`<remark> ${remark} </remark>`] : []),
    '</osm>',
  ].join('\n');
}

function message(write) {
  const pbf = new PbfWriter();
  write(pbf);
  return Buffer.from(pbf.finish());
}

export function pbfBlock(type, content, raw = false) {
  const blob = message((pbf) => pbf.writeBytesField(raw ? 1 : 3, raw ? content : deflateSync(content)));
  const header = message((pbf) => [pbf.writeStringField(1, type), pbf.writeVarintField(3, blob.length)]);
  return Buffer.concat([Buffer.of(0, 0, 0, header.length), header, blob]);
}

const deltas = (values) => values.map((value, index) => value - (values[index - 1] ?? 0));

/** `plain` writes each node on its own, not densely. `granularity` and the offsets are in nanodegrees. */
export function osmPbf({ nodes, ways, relations = [] }, options = {}) {
  const { plain, onWays, raw, features = ['OsmSchema-V0.6', 'DenseNodes'] } = options;
  const { granularity = 100, latOffset = 0, lonOffset = 0 } = options;
  const strings = [''];
  const indexOf = (text) => (strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1);
  const steps = (degrees, offset) =>
    degrees === undefined ? 2 ** 31 - 1 : Math.round((degrees * 1e9 - offset) / granularity);
  const lat = (node) => steps(node?.lat, latOffset);
  const lon = (node) => steps(node?.lon, lonOffset);
  const writePositions = (pbf, field, places) => {
    pbf.writePackedSVarint(field, deltas(places.map(lat)));
    pbf.writePackedSVarint(field + 1, deltas(places.map(lon)));
  };
  const writeTagsAndVersion = (pbf, { tags = {}, version }) => {
    pbf.writePackedVarint(2, Object.keys(tags).map(indexOf));
    pbf.writePackedVarint(3, Object.values(tags).map(indexOf));
    if (version) pbf.writeMessage(4, () => pbf.writeVarintField(1, version));
  };
  const writeNode = (node, pbf) => {
    pbf.writeSVarintField(1, node.id);
    writeTagsAndVersion(pbf, node);
    pbf.writeSVarintField(8, lat(node));
    pbf.writeSVarintField(9, lon(node));
  };
  const writeDense = (all, pbf) => {
    const versions = all.map(({ version = -1 }) => version);
    const pairs = all.flatMap(({ tags = {} }) => [...Object.entries(tags).flat().map(indexOf), 0]);
    pbf.writePackedSVarint(1, deltas(all.map(({ id }) => id)));
    pbf.writeMessage(5, () => pbf.writePackedVarint(1, versions));
    writePositions(pbf, 8, all);
    if (all.some(hasTags)) pbf.writePackedVarint(10, pairs);
  };
  const writeOther = ({ id, refs = [], ...rest }, pbf) => {
    const places = refs.map((ref) => nodes.find((node) => node.id === ref));
    pbf.writeVarintField(1, id);
    writeTagsAndVersion(pbf, rest);
    pbf.writePackedSVarint(8, deltas(refs));
    if (onWays) writePositions(pbf, 9, places);
  };
  const group = (field, write, items) =>
    message((pbf) => items.map((item) => pbf.writeMessage(field, write, item)));
  const kept = onWays ? nodes.filter(hasTags) : nodes;
  const groups = [
    plain ? group(1, writeNode, kept) : group(2, writeDense, [kept]),
    group(3, writeOther, ways),
    group(4, writeOther, relations),
  ];
  const data = message((pbf) => {
    pbf.writeMessage(1, () => strings.map((text) => pbf.writeStringField(1, text)));
    for (const bytes of groups) pbf.writeBytesField(2, bytes);
    if (granularity !== 100) pbf.writeVarintField(17, granularity);
    pbf.writeVarintField(19, latOffset);
    pbf.writeVarintField(20, lonOffset);
  });
  const header = message((pbf) => features.map((feature) => pbf.writeStringField(4, feature)));
  return Buffer.concat([pbfBlock('OSMHeader', header, raw), pbfBlock('OSMData', data, raw)]);
}
