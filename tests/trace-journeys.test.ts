import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATHFINDERS } from '../src/algorithms/pathfinders/registry.js';
import { PLANNERS } from '../src/algorithms/planners/registry.js';
import { namedEntrant } from '../src/commands/trace/entrant.js';
import { tracePlan } from '../src/commands/trace/plan.js';
import { displayWalk, traceWalk } from '../src/commands/trace/walk.js';
import { createMap } from '../src/core.js';
import { withUnitSize } from '../src/maps/footprint.js';
import { mapFromData } from '../src/maps/map.js';
import { readRoute } from '../src/problems/read-route.js';
import { Painter } from '../src/reports/trace/painter.js';
import { stagesOf } from '../src/reports/trace/stages.js';
import { graphs, grids, SEEDED, withRoutes } from './support/arbitrary-maps.js';

const ROOM = createMap({ type: 'grid', rows: ['.......', '.###.#.', '.......', '.#####.', '.......'] });
const DETOUR = {
  start: [0, 2],
  goal: [6, 2],
  changes: [
    {
      after: 1,
      block: [
        [5, 2],
        [1, 2],
      ],
    },
    {
      after: 2,
      block: [[0, 4]],
      open: [
        [5, 2],
        [3, 3],
      ],
    },
  ],
};
const ERRANDS = {
  start: [0, 0],
  quests: [
    { name: 'far', pickup: [6, 4], deliver: [2, 0] },
    { name: 'near', pickup: [4, 0], deliver: [0, 4] },
  ],
};

const problemOf = (map, route) => readRoute(route, 1, map).problem;
const walk = (map, route, id) => {
  const problem = problemOf(map, route);
  return traceWalk(map, problem, namedEntrant(id, map, problem), {});
};
const settlings = ({ isSettling }) => isSettling.filter(Boolean).length;

test.each(PATHFINDERS.filter(({ unsupported }) => !unsupported(ROOM)))(
  'each plan of $id has its own search',
  async ({ id }) => {
    const { plans, check } = await walk(ROOM, DETOUR, id);
    expect(check.status).toBe('ok');
    expect(plans.map(({ search }) => settlings(search))).toEqual(
      plans.map(({ answer }) => answer.expanded ?? 0),
    );
    for (const { moves, rest } of plans) expect(check.walked[moves]).toEqual(rest.start);
  },
);

test('dstar-lite searches nothing anew for a change behind it, where astar starts again', async () => {
  const route = { ...DETOUR, changes: [{ after: 2, block: [[0, 4]] }] };
  const replanOf = async (id) => settlings((await walk(ROOM, route, id)).plans[1].search);
  expect([await replanOf('dstar-lite'), await replanOf('astar')]).toEqual([0, 5]);
});

test("a plan has the cells that really closed or opened: not the unit's own, and all that a large unit loses", async () => {
  const { plans, map } = await walk(ROOM, DETOUR, 'astar');
  expect(
    plans.map(({ closed, justClosed, justOpened }) =>
      [closed, justClosed, justOpened].map((cells) => cells.join(' ')),
    ),
  ).toEqual([
    ['3,3', '', ''],
    ['3,3 5,2', '5,2', ''],
    ['0,4', '0,4', '3,3 5,2'],
  ]);
  expect([map.cost(3, 3), ROOM.cost(3, 3), ROOM.cost(0, 4)]).toEqual([1, Infinity, 1]);

  const field = mapFromData(
    withUnitSize(createMap({ type: 'grid', rows: Array(5).fill('.......') }).data, 2),
  );
  const large = await walk(
    field,
    { start: [0, 0], goal: [5, 0], changes: [{ after: 1, block: [[4, 1]] }] },
    'astar',
  );
  expect(large.plans[1].justClosed.map(String).sort()).toEqual(['3,0', '3,1', '4,0', '4,1']);
});

test('an edge that closes both ways is listed once, and may be opened from either end', async () => {
  const graph = createMap({
    type: 'graph',
    directed: false,
    edges: [
      ['a', 'b', 1],
      ['b', 'c', 1],
    ],
  });
  const changes = [
    {
      after: 1,
      block: [
        ['b', 'c'],
        ['c', 'b'],
      ],
    },
    { after: 1, open: [['c', 'b']] },
  ];
  const stages = stagesOf(await walk(graph, { start: 'a', goal: 'c', changes }, 'astar'));
  expect(stages.map(({ title }) => title)).toEqual([
    'Plan 1 of 3',
    'The unit makes 1 move',
    'Plan 2 of 3, after 1 move: b→c closed',
    'Plan 3 of 3, after 1 move: b→c opened',
    'The whole walk',
  ]);
});

test('a hexagon closes and opens as one cell, not as its edges', async () => {
  const hexagons = createMap({
    type: 'grid',
    rows: Array(3).fill('......'),
    stagger: { shape: 'hexagon', axis: 'y', index: 'odd' },
  });
  const changes = [
    { after: 1, block: [[3, 1]] },
    { after: 2, open: [[3, 1]] },
  ];
  const { plans } = await walk(hexagons, { start: [0, 1], goal: [5, 1], changes }, 'astar');
  expect(plans.slice(1)).toMatchObject([
    { closed: [[3, 1]], justClosed: [[3, 1]], justOpened: [] },
    { closed: [], justClosed: [], justOpened: [[3, 1]] },
  ]);
});

test.each(PLANNERS)(
  'the stages of $id hold all its searches, and each leg goes on from the tour so far',
  async ({ id, unsupported }) => {
    await fc.assert(
      fc.asyncProperty(
        withRoutes(fc.oneof(grids(), graphs()), 3),
        async ({ definition, routes: [[start], ...ends] }) => {
          const map = createMap(definition);
          if (unsupported(map)) return;
          const trace = await walk(
            map,
            { start, quests: ends.map(([pickup, deliver]) => ({ pickup, deliver })) },
            id,
          );
          const [{ answer, search }] = trace.plans;
          const legs = stagesOf(trace).slice(0, -1);
          expect(legs.reduce((sum, leg) => sum + settlings(leg.search), 0)).toBe(settlings(search));
          let known = 0;
          for (const { search, view } of legs) {
            const [before, after] = [view(false).planned, view(true).planned];
            expect(before).toHaveLength(known);
            if (after.length > known) expect(map.placeOf(search.nodes[0])).toEqual(before.at(-1) ?? start);
            known = after.length;
          }
          if (answer.path?.length > 1 && legs.length > 0) expect(known).toBe(answer.path.length);
        },
      ),
      { ...SEEDED, numRuns: SEEDED.numRuns / 8 },
    );
  },
);

test('a stop waits, is due once its quest is carried, and is then served', async () => {
  const states = stagesOf(await walk(ROOM, ERRANDS, 'rdmo')).map(({ view }) => {
    const { served, waitingPickups, dueDeliveries, waitingDeliveries } = view(true);
    return [served.at(-1).name, waitingPickups.length, dueDeliveries.length, waitingDeliveries.length];
  });
  expect(states).toEqual([
    ['pickup near', 1, 1, 1],
    ['pickup far', 0, 2, 0],
    ['deliver near', 0, 1, 0],
    ['deliver far', 0, 0, 0],
    ['deliver far', 0, 0, 0],
  ]);
});

test('after a change, a carried quest is not picked up again, and a cancelled one is gone', async () => {
  const changes = [{ after: 5, cancel: ['far'], quests: [{ name: 'new', pickup: [6, 2], deliver: [0, 2] }] }];
  const stages = stagesOf(await walk(ROOM, { ...ERRANDS, changes }, 'rdmo'));
  const { title, view } = stages.find((stage) => stage.title.startsWith('Plan 2'));
  expect(title).toMatch(/^Plan 2 of 2, after 5 moves: new added; far cancelled; search 1 of 3/);
  expect(view(false)).toMatchObject({
    served: [{ name: 'pickup near' }],
    waitingPickups: [[6, 2]],
    dueDeliveries: [[0, 4]],
    waitingDeliveries: [[0, 2]],
  });
});

test('every character of a walk is in the key, and an animation stays on each change', async () => {
  const problem = problemOf(ROOM, { ...DETOUR, quests: ERRANDS.quests });
  const display = await displayWalk(ROOM, problem, namedEntrant('rdmo', ROOM, problem), {});
  const painter = new Painter(display.map);
  const held = [];
  for (const frame of display.animation(1)) {
    const lines = painter.paint([frame], { columns: 400, rows: 40, colour: false });
    const key = lines
      .at(-2)
      .split('  ')
      .map(([character]) => character);
    expect(['.', ' ', ...key]).toEqual(
      expect.arrayContaining([...new Set(lines.slice(2, 7).join('').replace(/\d/g, '1'))]),
    );
    if (frame.isHeld) held.push(lines.join('\n'));
  }
  expect(held.join('\n')).toMatch(/\[1,2] closed; search 1 .*\n(.*\n){6}step 0 of/);
});

test.each([
  [
    'a shared cell',
    [
      [0, 1, 2, 3],
      [2, 1, 0],
    ],
    1,
    [[1, 0]],
  ],
  [
    'a swap',
    [
      [0, 1, 2, 3],
      [2, 2, 1, 0],
    ],
    2,
    [
      [1, 0],
      [2, 0],
    ],
  ],
  [
    'a leap',
    [
      [0, 0, 0, 3],
      [2, 1, 0],
    ],
    3,
    [
      [0, 0],
      [3, 0],
    ],
  ],
  ['a missing path', [[0, 1, 2, 3]], 0, []],
])('the trace of a plan ends at %s', (_, paths, time, places) => {
  const map = createMap({ type: 'grid', rows: ['....'] });
  const problem = problemOf(map, {
    agents: [
      { start: [0, 0], goal: [3, 0] },
      { start: [2, 0], goal: [0, 0] },
    ],
  });
  const trace = tracePlan(map, problem, namedEntrant('lacam', map, problem), {
    status: 'ok',
    paths,
    expanded: null,
  });
  expect(trace).toMatchObject({ lastTime: time, fault: { time, places }, outcome: 'wrong' });
  expect(trace.paths).toHaveLength(2);
});
