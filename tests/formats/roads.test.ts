import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadSuite } from '../../src/commands/suite/suite.js';
import { createPathfinder } from '../../src/core.js';
import { readLevel, readMap } from '../../src/formats/registry.js';
import { mapHash } from '../../src/maps/hash.js';
import { mapFromData, readOnlyView } from '../../src/maps/map.js';
import { sandbox } from '../support/cli.js';
import { expectBadInput } from '../support/library.js';
import { IDS, osmPbf, osmXml, pbfBlock, street, TOWN } from '../support/osm.js';
import { hasPublicFiles, publicFile } from '../support/public-files.js';
import { load } from '../support/samples.js';

/** Loads the first of these files. */
function loadLevel(files, options = {}) {
  return readLevel(sandbox(files).path(Object.keys(files)[0]), options);
}

/** What `--lenient` assumes of the first of these files. */
async function loadLeniently(files) {
  const assumed = [];
  return { ...(await loadLevel(files, { assume: (line) => assumed.push(line) })), assumed };
}

/** The arcs of a street, as `01` for the one from its first node to its second. */
async function arcsOf({ nodes, ways }) {
  // A road elsewhere lets the map load when the street is closed.
  const far = [1, 2].map((id) => ({ id, lon: id, lat: 0 }));
  const other = { id: 2, refs: [1, 2], tags: { highway: 'road' } };
  const map = await load({ 'm.osm': osmXml({ nodes: [...nodes, ...far], ways: [...ways, other] }) });
  return IDS.flatMap((id, from) =>
    map.neighbors(`${id}`).map(([to]) => `${from}${IDS.indexOf(Number(to))}`),
  ).join(' ');
}

const BOTH = '01 10 12 21';
const FORWARD = '01 12';
const BACKWARD = '10 21';
const CLOSED = '';
const BARRED = '01 21';

describe('OpenStreetMap', () => {
  const ferry = (tags) => ({ highway: '', route: 'ferry', ...tags });

  test.each([
    [{}, BOTH],
    [{ highway: 'footway' }, CLOSED],
    [{ area: 'yes' }, CLOSED],
    ...['yes', 'true', '1', 'Yes'].map((oneway) => [{ oneway }, FORWARD]),
    ...['-1', 'reverse'].map((oneway) => [{ oneway }, BACKWARD]),
    [{ junction: 'roundabout' }, FORWARD],
    [{ highway: 'motorway' }, FORWARD],
    ...['no', 'false', '0'].map((oneway) => [{ junction: 'roundabout', oneway }, BOTH]),
    [{ 'oneway:motor_vehicle': 'yes' }, FORWARD],
    [{ oneway: 'yes', 'oneway:vehicle': 'no' }, BOTH],
    [{ 'oneway:motor_vehicle': 'yes', 'oneway:motorcar': '-1' }, BACKWARD],
    [{ oneway: 'yes', 'oneway:bicycle': 'no', 'oneway:motorcar': 'unknown' }, FORWARD],
    ...['no', 'private', 'delivery', 'psv', 'agricultural; forestry'].map((access) => [{ access }, CLOSED]),
    ...['destination', 'customers', 'unknown', '', 'forestry;destination'].map((access) => [
      { access },
      BOTH,
    ]),
    [{ access: 'no', motorcar: 'yes' }, BOTH],
    [{ vehicle: 'yes', motor_vehicle: 'permit' }, CLOSED],
    [{ 'motor_vehicle:backward': 'no' }, FORWARD],
    [{ vehicle: 'no', 'vehicle:backward': 'yes' }, BACKWARD],
    [ferry({ motor_vehicle: 'yes' }), BOTH],
    [ferry({ ferry: 'primary', oneway: 'yes' }), FORWARD],
    [ferry({ foot: 'yes' }), CLOSED],
    [ferry({ motor_vehicle: 'yes', motorcar: 'no', ferry: 'primary' }), CLOSED],
    [{ highway: '', route: 'shuttle_train' }, BOTH],
    [{ highway: '', route: 'shuttle_train', motorcar: 'no' }, CLOSED],
    [{ highway: '', route: 'shuttle_train', railway: 'construction' }, CLOSED],
    [{ highway: '', amenity: 'parking', access: 'yes' }, CLOSED],
    ...['winter_road', 'ice_road'].map((highway) => [{ highway }, BOTH]),
    ...['track', 'pedestrian'].map((highway) => [{ highway, motor_vehicle: 'yes' }, BOTH]),
    ...['steps', 'construction', 'proposed'].map((highway) => [{ highway, motorcar: 'yes' }, CLOSED]),
    ...['destination', 'unknown'].map((motorcar) => [{ highway: 'track', motorcar }, CLOSED]),
    [{ highway: 'track', access: 'permissive' }, BOTH],
    [{ highway: 'track', access: 'yes', motorcar: 'no' }, CLOSED],
    [{ highway: 'pedestrian', 'vehicle:forward': 'yes' }, FORWARD],
    ...['official', 'residents', 'foot', 'minibus'].map((access) => [{ access }, CLOSED]),
    [{ highway: 'service', service: 'emergency_access' }, CLOSED],
    [{ impassable: 'yes' }, CLOSED],
    [{ status: 'impassable' }, CLOSED],
    [{ smoothness: 'impassable' }, CLOSED],
    [{ smoothness: 'very_horrible', proposed: 'primary', railway: 'construction' }, BOTH],
    [{ construction: 'yes' }, CLOSED],
    [{ construction: 'widening' }, BOTH],
    [{ 'hov:lanes:forward': 'designated|designated', 'hov:lanes': 'designated|' }, BACKWARD],
    ...['1.9', '1,9 m', "6'6&quot;", '6 ft'].map((maxheight) => [{ maxheight }, CLOSED]),
    ...['2', "6'7&quot;", 'default', 'none'].map((maxheight) => [{ maxheight }, BOTH]),
    [{ 'maxheight:physical': '3', maxheight: '1' }, BOTH],
    [{ 'maxheight:backward': '1.5' }, FORWARD],
    ...['maxwidth', 'width', 'est_width'].map((key) => [{ [key]: '1.9' }, CLOSED]),
    [{ width: '2', maxlength: '4.8', maxweight: '2' }, BOTH],
    [{ maxlength: '4' }, CLOSED],
    ...['1.5', '1500 kg', '4000 lbs'].map((maxweight) => [{ maxweight }, CLOSED]),
    ...['3500 kg', '10,000 lbs'].map((maxweight) => [{ maxweight }, BOTH]),
  ])('a way tagged %j has the arcs "%s"', async (tags, arcs) => {
    expect(await arcsOf(street(tags))).toBe(arcs);
  });

  test.each([
    ...['bollard', 'yes', 'kerb', 'fence', 'kissing_gate', 'gate;block'].map((barrier) => [
      { barrier },
      BARRED,
    ]),
    ...['gate', 'lift_gate', 'toll_booth', 'cattle_grid'].map((barrier) => [{ barrier }, BOTH]),
    [{ barrier: 'gate', access: 'private' }, BARRED],
    [{ barrier: 'gate', locked: 'yes' }, BARRED],
    [{ barrier: 'bollard', access: 'no', motorcar: 'destination' }, BOTH],
    [{ barrier: 'bollard', access: 'unknown', bicycle: 'yes' }, BARRED],
    [{ amenity: 'parking', access: 'private' }, BOTH],
    [{ motor_vehicle: 'no' }, BARRED],
    [{ barrier: 'kerb', kerb: 'raised' }, BARRED],
    ...['lowered', 'flush'].map((kerb) => [{ barrier: 'kerb', kerb }, BOTH]),
    [{ barrier: 'kerb', highway: 'crossing' }, BOTH],
    [{ barrier: 'bollard', bollard: 'rising' }, BOTH],
    [{ barrier: 'bollard', bollard: 'removable' }, BARRED],
    [{ barrier: 'fence', sensory: 'audible' }, BOTH],
    [{ barrier: 'height_restrictor' }, BOTH],
    [{ barrier: 'height_restrictor', maxheight: '1.8' }, BARRED],
  ])('a node tagged %j leaves the arcs "%s"', async (tags, arcs) => {
    expect(await arcsOf(street({}, tags))).toBe(arcs);
  });

  test('a barrier stops a one-way street, and changes nothing at a dead end', async () => {
    expect(await arcsOf(street({ oneway: 'yes' }, { barrier: 'block' }))).toBe('01');
    const deadEnd = street();
    deadEnd.nodes[2].tags = { barrier: 'block' };
    expect(await arcsOf(deadEnd)).toBe(BOTH);
  });

  test('a barrier stays when Overpass lists its node again without tags', async () => {
    const { nodes, ways } = street({}, { barrier: 'block' });
    expect(await arcsOf({ nodes: [...nodes, ...street().nodes], ways })).toBe(BARRED);
  });

  test('arcs are in metres, and a way breaks at a missing node', async () => {
    const broken = street();
    broken.ways[0].refs = [IDS[0], IDS[1], 77, IDS[2]];
    const map = await load({ 'm.pbf': osmPbf(broken) });
    expect(map.neighbors(`${IDS[1]}`)).toEqual([[`${IDS[0]}`, expect.closeTo(111.195, 2)]]);
    expect(map.nodeCount).toBe(2);
  });

  test('a level says what closed its roads, and what was ignored', async () => {
    const { rules, ignored } = await loadLevel({ 'm.osm': osmXml(TOWN) });
    expect(rules).toEqual([
      'access tags close 2 ways',
      '1 impassable way',
      'limits of size or weight close 1 way',
      '1 reversible way',
      '1 barrier',
    ]);
    expect(ignored).toEqual(
      [
        '1 turn restriction',
        'conditional access on 2 ways or barriers',
        '1 ferry not tagged for cars',
        '2 edges with a node that the file lacks',
      ].map((what) => ({ what })),
    );
  });

  test.each([
    ['XML with locations on ways', osmXml(TOWN, { onWays: true })],
    ['PBF with dense nodes', osmPbf(TOWN)],
    ['PBF with plain nodes', osmPbf(TOWN, { plain: true, raw: true })],
    ['PBF with locations on ways', osmPbf(TOWN, { onWays: true, features: ['LocationsOnWays'] })],
    ['PBF on a grid of its own', osmPbf(TOWN, { granularity: 50, latOffset: -3e9, lonOffset: 7e8 })],
    ['PBF with a block of another type', Buffer.concat([osmPbf(TOWN), pbfBlock('Index', Buffer.of(255))])],
  ])('%s gives the same level as XML', async (_, content) => {
    const summary = ({ map, ...rest }) => ({ hash: mapHash(map), ...rest });
    expect(summary(await loadLevel({ 'no-extension': content }))).toEqual(
      summary(await loadLevel({ 'm.osm': osmXml(TOWN) })),
    );
  });

  test('what an editor marks as deleted is left out, and a repeated element is no history', async () => {
    const { nodes, ways } = street({ oneway: 'yes' });
    const shortcut = { refs: [IDS[0], IDS[2]], tags: { highway: 'road' }, version: 2 };
    const deleted = [
      { ...shortcut, id: 7, action: 'delete' },
      { ...shortcut, id: 8, visible: false },
    ];
    const twice = nodes.flatMap((node) => [node, { ...node, version: 4 }, { ...node, version: 4 }]);
    const gone = { id: 8, version: 5, visible: false, tags: { barrier: 'block' } };
    expect(await arcsOf({ nodes: [gone, ...twice], ways: [...ways, ...deleted] })).toBe(FORWARD);
  });

  const twoVersions = (kind, last = {}) => {
    const [first, ...rest] = street()[kind];
    return { ...street(), [kind]: [{ ...first, version: 1 }, { ...first, version: 2, ...last }, ...rest] };
  };
  const withData = (...bytes) => Buffer.concat([osmPbf(street()), pbfBlock('OSMData', Buffer.of(...bytes))]);

  test.each([
    ['m.osm', /no drivable road; access tags close 1 way$/, osmXml(street({ access: 'private' }))],
    ['m.osm', /not valid XML: unclosed root tag/, osmXml(street()).replace('</osm>', '')],
    ['m.osh', /m.osh: its extension is .osh, so this is a history file/, osmXml(street())],
    [
      'm.osm',
      /m.osm:3:\d+: way 1 has versions 1 and 2.*history/,
      osmXml(twoVersions('ways', { visible: false })),
    ],
    ['m.pbf', /way 1 has versions 1 and 2.*history/, osmPbf(twoVersions('ways'))],
    ['m.pbf', /node 5000000001 has versions 1 and 2/, osmPbf(twoVersions('nodes'))],
    [
      'm.pbf',
      /HistoricalInformation.*history file/,
      osmPbf(street(), { features: ['HistoricalInformation'] }),
    ],
    ['m.pbf', /requires the feature "Curves"/, osmPbf(street(), { features: ['DenseNodes', 'Curves'] })],
    ['m.pbf', /cut short/, osmPbf(street()).subarray(0, -5)],
    ['m.pbf', /claims 16777216 bytes, over the format's limit/, Buffer.of(1, 0, 0, 0)],
    // A group longer than its block; dense nodes with an id but no position; a way with a tag but no strings.
    ['m.pbf', /block at byte \d+ .*does not end where it should/, withData(0x12, 9)],
    ['m.pbf', /differ in length/, withData(0x12, 5, 0x12, 3, 0x0a, 1, 2)],
    ['m.pbf', /missing from the block's strings/, withData(0x12, 6, 0x1a, 4, 0x10, 1, 0x18, 1)],
  ])('%s is refused: %s', async (name, message, content) => {
    await expectBadInput(load({ [name]: content }), message);
  });

  test('a file that Overpass cut short is refused at its remark, and other remarks are no error', async () => {
    const text = osmXml({ ...street(), remark: 'runtime error: Query timed out\n in &quot;print&quot;.' });
    const message = /m\.osm:6: .*cut short.*runtime error: Query timed out in "print"\..*\[timeout:]/;
    await expectBadInput(load({ 'm.osm': text }), message);
    // Files are read in pieces of 64 KiB.
    const padding = ' '.repeat(2 ** 16 - 3 - text.indexOf('<remark'));
    await expectBadInput(load({ 'm.osm': text.replace('<remark', `${padding}<remark`) }), message);
    const { map, assumed } = await loadLeniently({ 'm.osm': text });
    expect([map.nodeCount, assumed]).toEqual([3, [expect.stringMatching(/timed out.*the whole map/)]]);
    const whole = osmXml({ ...street(), remark: 'runtime remark: Timeout is 25.' });
    expect((await load({ 'm.osm': whole })).nodeCount).toBe(3);
  });

  test('bzip2 and Overpass JSON are refused by name, with what to do', async () => {
    const { path } = sandbox({
      packed: Buffer.from('BZh91AY&SY\xc1\x00\x80', 'latin1'),
      'export.json': { version: 0.6, elements: [] },
      'own.json': { type: 'graph', edges: [], elements: [] },
    });
    await expectBadInput(readMap(path('packed')), /packed: .*bunzip2.*\.osm\.bz2/);
    await expectBadInput(readMap(path('export.json')), /export.json: .*Overpass JSON.*\[out:xml]/);
    await expect(readMap(path('own.json'))).rejects.not.toThrow('Overpass');
  });

  test.skipIf(!hasPublicFiles)('a real PBF keeps the hash that stored runs know it by', async () => {
    expect(mapHash(await readMap(publicFile('data/osm/andorra.osm.pbf')))).toBe('madb9e2093bdfd9d');
  });
});

describe('DIMACS', () => {
  // The detour through node 3 is far longer on the ground, and quicker.
  const GR = 'p sp 3 3\na 1 2 9\na 1 3 2\na 3 2 2\n';
  const CO = 'p aux sp co 3\nv 1 0 0\nv 2 100 0\nv 3 0 900\n';

  function loadQueries(name, text) {
    const { path } = sandbox({ 'g.gr': GR, [name]: text });
    return loadSuite({ map: path('g.gr'), routes: [path(name)], diagonal: true }, () => {});
  }

  test('queries are routes, whatever the file is called', async () => {
    const [{ routes }] = await loadQueries(
      'q.txt',
      'c start, goal\r\np aux sp p2p 2\r\n\r\nq 1 3\r\nc\r\nq\t3  2',
    );
    expect(routes.map(({ problem }) => problem)).toMatchObject([
      { start: '1', goal: '3' },
      { start: '3', goal: '2' },
    ]);
  });

  test.each([
    ['p aux sp p2p 2\nq 1 2\n', /q.p2p: the header promises 2 queries, but only 1 follow/],
    ['p aux sp p2p 1\nq 1 2\nq 2 3\n', /q.p2p:3: .*here is one more/],
    ['p aux sp p2p 1\nq 1.000 2\n', /q.p2p:2: expected "q START GOAL", found "q 1.000 2"/],
    ['p aux sp p2p 2\nq 1 2\nc\nq 1 4\n', /q.p2p:4: .*goal "4" is not a node/],
    ['p aux sp p2p 99999999999\n', /q.p2p:1: .*over the limit of 1000000 queries/],
    ['p aux sp p2p-zero 1\nq 1 2\n', /q.p2p:1: expected "p aux sp p2p QUERIES"/],
    ['p aux sp p2p 0\n', /holds no routes/],
    ['c nothing\n', /"p aux sp p2p QUERIES" is missing/],
    ['c\np aux sp ss 1\ns 1\n', /q.p2p:2: this is a DIMACS .ss file/],
  ])('the queries %j are refused', async (text, message) => {
    await expectBadInput(loadQueries('q.p2p', text), message);
  });

  test("a -t graph takes its -d coordinates, and A*'s estimate stays admissible", async () => {
    const map = await load({ 'USA-road-t.NY.gr.gz': gzipSync(GR), 'USA-road-d.NY.co.gz': gzipSync(CO) });
    expect([...map.data.coordinates]).toEqual([0, 0, 100, 0, 0, 900]);
    for (const id of ['astar', 'astar-fast']) expect(createPathfinder(id, map).find('1', '2').cost).toBe(4);
  });

  test("a -t graph's own coordinates come first", async () => {
    const map = await load({ 'r-t.gr': GR, 'r-t.co': CO.replace('900', '7'), 'r-d.co': CO });
    expect(map.data.coordinates[5]).toBe(7);
  });

  test('-d coordinates that do not fit a -t graph are refused, or under --lenient left out', async () => {
    const files = { 'r-t.gr': GR, 'r-d.co': CO.replace('co 3', 'co 4') };
    await expectBadInput(load(files), /r-t.gr: .*do not fit .*r-d.co:1: expected.*its own r-t.co/);
    const { map, assumed } = await loadLeniently(files);
    expect(map.data.coordinates).toBeNull();
    expect(assumed).toEqual([expect.stringMatching(/it has no coordinates$/)]);
  });

  test('a node with two positions is refused', () =>
    expectBadInput(load({ 'r.gr': GR, 'r.co': `${CO}v 2 5 5\n` }), /r.co:5: node 2 has coordinates already/));
});

test("a longitude and a latitude snap on a road map, on its copy and on a plug-in's view of it", async () => {
  const nodes = [1, 2].map((id) => ({ id, lon: id, lat: 50 }));
  const ways = [{ id: 1, refs: [1, 2], tags: { highway: 'road' } }];
  const map = await load({ 'm.osm': osmXml({ nodes, ways }) });
  for (const own of [map, mapFromData(structuredClone(map.data)), readOnlyView(map)]) {
    const finder = createPathfinder('dijkstra', own);
    expect(finder.find([1.01, 50], [2, 50.01]).path).toEqual(['1', '2']);
    expect(() => finder.find([50, 1], '2')).toThrow('are lon and lat swapped?');
  }
});
