import { test } from 'vitest';
import { benchmarkAmong, expectBadInput } from './support/library.js';

const grid = (fields) => ({ type: 'grid', rows: ['..#', '...'], ...fields });
const quest = (pickup, deliver, name?) => ({ name, pickup, deliver });
const ON_FILES = { map: 'm.json', routes: 'r.json' };

test.each([
  ['{\n "type": "grid",\n "rows": ["." "."]\n}', /m\.json:3:15: not valid JSON: comma expected/],
  ['', /m\.json: the file is empty/],
  [grid({ rows: ['...', '..'] }), /m\.json:5:3: rows\[1]: has 2 cells, but the first row has 3/],
  [grid({ rows: ['.?'] }), /rows\[0]: unknown cell "\?" at x = 1/],
  [grid({ rows: [] }), /rows: must not be empty/],
  [grid({ movment: {} }), /m\.json:7:\d+: unknown key "movment"; did you mean "movement"\?/],
  [grid({ movement: { diagonal: 0 } }), /movement\.diagonal: must be above 0, found 0/],
  [grid({ movement: { corners: 'nocut' } }), /did you mean "no-cut"/],
  [grid({ legend: { '~': -1 } }), /legend\["~"]: must be above 0/],
  [grid({ legend: { '+': { exits: ['up'] } } }), /exits\[0]: found "up"; expected one of: N, NE/],
  [grid({ guards: [[2, 0]] }), /guards\[0]: \[2,0] is blocked/],
  [grid({ portals: [{ from: [0, 0], to: [2, 0] }] }), /m\.json:\d+:\d+: portals\[0]\.to: \[2,0] is blocked/],
  [grid({ portals: [{ from: [3, 0], to: [0, 0] }] }), /portals\[0]\.from: \[3,0] is off the map/],
  [grid({ portals: [{ from: [0.5, 0], to: [0, 0] }] }), /portals\[0]\.from: \[0\.5,0] is /],
  [grid({ portals: [{ from: [0, 0] }] }), /portals\[0]\.to: is missing/],
  [grid({ portals: [{ from: [0, 0], to: [0, 0] }] }), /portals\[0]: leads to its own cell/],
  [grid({ portals: [{ from: [0, 0], to: [1, 1], cost: -1 }] }), /portals\[0]\.cost: must be at least 0/],
  [grid({ portals: [{ from: [0, 0], to: [1, 1], twoway: true }] }), /did you mean "twoWay"/],
  [
    grid({
      portals: [
        [
          [0, 0],
          [1, 1],
        ],
      ],
    }),
    /portals\[0]: expected an object/,
  ],
  [
    grid({ portals: [{ from: [0, 0], to: [1, 1] }], stagger: { shape: 'hexagon', axis: 'y', index: 'odd' } }),
    /portals and guards are for square cells/,
  ],
  [{ type: 'graph', edges: [['a', 'b']] }, /edges\[0].*expected \[from, to, cost]/],
  [{ type: 'graph', edges: [['a', 'b', 'far']] }, /edges\[0]\[2]: expected a number, found "far"/],
  [{ routes: [] }, /looks like a route file/],
  ['type octile\nheight 3\nwidth 2\nmap\n..\n', /m\.json:4: the header says height 3, but 1 rows follow/],
  ['type octile\nheight 1\nwidth 2\nmap\n.x\n', /m\.json:5:2: unknown cell "x"/],
  ['type octile\nheight 99999\nwidth 99999\nmap\n', /m\.json: .*over the limit/],
])('the map %j is refused', async (map, message) => {
  await expectBadInput(benchmarkAmong({ 'm.json': map }, { map: 'm.json', randomRoutes: 1 }), message);
});

test.each([
  [[{ start: [2, 0], goal: [0, 0] }], /r\.json:3:12: \[0]\.start: route "route-1": start \[2,0] is blocked/],
  [
    [{ start: [0, 0], goal: [1, 2] }],
    /goal \[1,2] is off map "m", which is 3 wide and 2 high; \[2,1] is walkable: are x and y swapped\?/,
  ],
  [[{ start: [0, 0] }], /\[0]\.goal: is missing/],
  [[{ start: [0.5, 0], goal: [0, 0] }], /whole numbers/],
  [[], /must not be empty/],
  ['version 1\n0 m.map 9 9 0 0 1 1 1\n', /r\.json:2: this route is for a map of 9×9, but "m" is 3×2/],
  ['version 1\n0 m.map 3 2 0 x 1 1 1\n', /r\.json:2: the start y must be a number/],
])('the routes %j are refused', async (routes, message) => {
  await expectBadInput(benchmarkAmong({ 'm.json': grid(), 'r.json': routes }, ON_FILES), message);
});

test.each([
  [{ quests: [quest([2, 0], [0, 0])] }, /quests\[0]\.pickup: .*pickup \[2,0] is blocked/],
  [{ goal: [1, 1], range: -1 }, /r\.json:\d+:\d+: \[0]\.range: must be at least 0, found -1/],
  [{ goals: [] }, /\[0]\.goals: must not be empty/],
  [{ range: 2 }, /\[0]\.goal: is missing/],
  [{ goal: [1, 1], goals: [[0, 1]] }, /\[0]\.goals: takes the place of goal/],
  [
    {
      goals: [
        [1, 1],
        [2, 0],
      ],
    },
    /\[0]\.goals\[1]: route "route-1": goal \[2,0] is blocked/,
  ],
  [{ goal: [2, 0], avoid: [[1, 1]] }, /\[0]\.goal: route "route-1": goal \[2,0] is blocked/],
  [{ goal: [2, 0], range: 0 }, /\[0]\.goal: .*is blocked/],
  [{ goal: [4, 0], closest: true }, /\[0]\.goal: .*is off map/],
  [{ goals: [1, 1] }, /\[0]\.goals\[0]: .*is not a cell/],
  [
    {
      goal: [1, 1],
      avoid: [
        [0, 1],
        [0, 2],
      ],
    },
    /\[0]\.avoid\[1]: .*\[0,2] is off map/,
  ],
  [{ goal: [1, 1], range: 1, distance: 'manhatan' }, /\[0]\.distance: .*did you mean "manhattan"/],
  [{ goal: [1, 1], closest: 'near' }, /\[0]\.closest: expected true or false/],
  [{ goal: [1, 1], range: 1, changes: [{ after: 1 }] }, /\[0]\.range: does not go with changes/],
  [{ avoid: [[1, 1]], quests: [quest([1, 0], [0, 0])] }, /\[0]\.avoid: does not go with quests/],
  [{ reach: -1 }, /\[0]\.reach: must be at least 0/],
  [{ reach: 2, goal: [1, 1] }, /\[0]\.goal: does not go with reach/],
  [{ reach: 2, avoid: [[1, 1]] }, /\[0]\.avoid: does not go with reach/],
  [{ reach: 2, changes: [{ after: 1 }] }, /\[0]\.changes: does not go with reach/],
  [{ starts: [[1, 1]], goal: [0, 1] }, /\[0]\.start: does not go with starts/],
  [{ start: undefined, starts: [[1, 1]], goals: [[0, 1]] }, /\[0]\.goals: does not go with starts/],
  [{ start: undefined, starts: [[1, 1]] }, /\[0]\.goal: is missing/],
  [{ start: undefined, starts: [], goal: [0, 1] }, /\[0]\.starts: must not be empty/],
  [
    {
      start: undefined,
      starts: [
        [1, 1],
        [2, 1],
      ],
      goal: [0, 1],
    },
    /\[0]\.starts\[1]: route "route-1": start \[2,1] is blocked/,
  ],
  [
    { goal: [1, 1], changes: [{ after: 1, block: [[9, 9]] }] },
    /changes\[0]\.block\[0]: .*\[9,9] is not a cell/,
  ],
  [{ goal: [1, 1], changes: [{ after: 2 }, { after: 1 }] }, /changes\[1]\.after: counts all moves/],
  [
    { quests: [quest([1, 0], [0, 0], 'mail')], changes: [{ after: 1, cancel: ['mial'] }] },
    /did you mean "mail"/,
  ],
])('the route %j is refused', async (route, message) => {
  const files = { 'm.json': grid({ rows: ['..#.', '..#.'] }), 'r.json': [{ start: [0, 0], ...route }] };
  await expectBadInput(benchmarkAmong(files, ON_FILES), message);
});

test.each([
  ['export default {', /p\.mjs:1: cannot load the plug-in: /],
  ['export const name = 1;', /must be an object with a prepare/],
  ["export default { name: 'x', guarantee: 'best', prepare() {} };", /guarantee must be one of optimal/],
  ["export default { name: 'astar', guarantee: 'valid', prepare() {} };", /"astar" is taken/],
])('the plug-in %j is refused', async (source, message) => {
  await expectBadInput(benchmarkAmong({ 'p.mjs': source }, { plugin: ['p.mjs'] }), message);
});

test.each([
  [{ goal: 'b', range: 1 }, /r\.json:\d+:\d+: \[0]\.range: .*graph "m" has no coordinates/],
  [{ goal: 'b', closest: true }, /\[0]\.closest: .*graph "m" has no coordinates/],
  [{ goal: 'b', avoid: ['c'] }, /\[0]\.avoid\[0]: .*"c" is not a node/],
  [{ reach: 1 }, /\[0]\.reach: .*graph "m" has negative edges/],
])('on a graph, the route %j is refused', async (route, message) => {
  const files = {
    'm.json': { type: 'graph', edges: [['a', 'b', -1]] },
    'r.json': [{ start: 'a', ...route }],
  };
  await expectBadInput(benchmarkAmong(files, ON_FILES), message);
});
