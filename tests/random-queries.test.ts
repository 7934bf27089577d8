import { describe, expect, test } from 'vitest';
import { parseRunOptions } from '../src/commands/run/options.js';
import { loadSuite } from '../src/commands/suite/suite.js';
import { createMap, createPathfinder } from '../src/core.js';
import { amongFiles, expectBadInput } from './support/library.js';

const ROOMS = createMap({
  type: 'grid',
  rows: [
    '..........#######...',
    '..........#######...',
    '...##.....#######...',
    '...##.....#######...',
    '..........#######...',
    '.#######..#######...',
    '..........#######...',
  ],
  movement: { corners: 'no-cut' },
});
const finder = createPathfinder('dijkstra', ROOMS);

async function problemsUnder(flags) {
  const settings = parseRunOptions({ map: ROOMS, randomRoutes: 40, ...flags });
  const [{ routes }] = await loadSuite(settings, () => {});
  return routes.map(({ problem }) => problem);
}

const answerTo = ({ start, goal, query }) => finder.find(start, goal, query);
const arrives = (problem) => answerTo(problem).status === 'ok' && !answerTo(problem).shortBy;

describe('--query', () => {
  test.each([
    ['goals=3', undefined, 40],
    ['range=2', undefined, 40],
    ['avoid=8', undefined, 40],
    ['closest', undefined, 20],
    ['closest,range=1,goals=2,avoid=4', undefined, 20],
    ['closest,range=30', undefined, 40],
    ['closest', '100%', 0],
    ['closest', '0%', 40],
    ['range=8,goals=2', '25%', 30],
    ['goals=3,avoid=8', '25%', 30],
  ])('%s, with --unreachable %s, arrives on %i of 40 routes', async (query, unreachable, count) => {
    expect((await problemsUnder({ query, unreachable })).filter(arrives)).toHaveLength(count);
  });

  test('each route has what was asked for, and does not start in range', async () => {
    const problems = await problemsUnder({
      query: 'goals=3,range=2,distance=manhattan,avoid=6',
      within: '0,0',
    });
    for (const problem of problems) {
      const { goals, avoid, range, distance } = problem.query;
      expect([goals.length, avoid.length, range, distance]).toEqual([3, 6, 2, 'manhattan']);
      expect([problem.start, ...goals].every(([x]) => x < 10)).toBe(true);
      expect(answerTo(problem).cost).toBeGreaterThan(0);
    }
  });

  test('avoided places lie on the way', async () => {
    const problems = await problemsUnder({ query: 'avoid=6', within: '0,0' });
    const crossed = problems.filter(({ start, goal, query }) =>
      finder.find(start, goal).path.some((place) => query.avoid.map(String).includes(`${place}`)),
    );
    expect(crossed.length).toBeGreaterThan(25);
  });

  test('closest has blocked goals, and under --unreachable only open ones', async () => {
    const blocked = async (flags) =>
      (await problemsUnder({ query: 'closest', ...flags })).filter(
        ({ goal }) => ROOMS.cost(...goal) === Infinity,
      );
    expect((await blocked({})).length).toBeGreaterThan(5);
    expect(await blocked({ unreachable: '100%' })).toEqual([]);
  });

  test('all the units of a route have a path, or none has, even where moves go one way', async () => {
    const edges = ['ab', 'bc', 'cd', 'ed', 'fe'].map(([from, to]) => [from, to, 1]);
    const map = createMap({ type: 'graph', directed: true, edges });
    const onGraph = createPathfinder('dijkstra', map);
    const fields = await problemsUnder({ map, query: 'units=9', unreachable: '25%' });
    const reached = fields.map(
      ({ starts, goal }) => starts.filter((start) => onGraph.cost(start, goal)).length,
    );
    expect(reached.toSorted()).toEqual([...Array(10).fill(0), ...Array(30).fill(9)]);
  });

  test('the seed settles the routes, and an object means what the text does', async () => {
    const routes = await problemsUnder({ query: 'goals=2, closest, avoid = 3' });
    expect(await problemsUnder({ query: { goals: 2, closest: true, avoid: 3 } })).toEqual(routes);
    expect(await problemsUnder({ query: 'goals=2,closest,avoid=3', seed: 2 })).not.toEqual(routes);
    expect((await problemsUnder({ query: 'reach=12' }))[0]).toMatchObject({ kind: 'reach', reach: 12 });
  });

  const graph = createMap({ type: 'graph', edges: [['a', 'b', 1]] });
  test.each([
    [{ query: '' }, /--query: expected KEY=VALUE/],
    [{ query: 'gaols=3' }, /--query: unknown key "gaols"; did you mean "?goals/],
    [{ query: 'goals' }, /goals: needs a value, as in goals=3/],
    [{ query: 'goals=0' }, /goals: must be at least 1/],
    [{ query: 'range=-1' }, /range: must be at least 0/],
    [{ query: 'range=1,range=2' }, /"range" is given twice/],
    [{ query: 'reach=3,closest' }, /reach does not go with closest/],
    [{ query: 'units=3,reach=1' }, /does not go with/],
    [{ query: 'distance=manhattan' }, /distance is for range or closest/],
    [{ query: 'avoid=500' }, /needs 502 walkable places/],
    [{ query: 'units=10000', randomRoutes: 1000 }, /over 5000000 places/],
    [{ query: 'reach=3', unreachable: '10%' }, /a movement range has no goal/],
    [{ query: 'range=30', unreachable: '10%' }, /no goal was found that is over 30/],
    [{ query: 'range=1', map: graph }, /--query: range measures distances, and graph .* has no coordinates/],
    [{ query: 'closest', map: createMap({ type: 'grid', rows: ['...'] }) }, /closest would change nothing/],
    [{ query: 'closest', randomRoutes: undefined }, /--query is for --random-routes/],
    [{ query: 'closest', quests: 3 }, /--quests and --query exclude each other/],
  ])('case %# is refused', (flags, message) => expectBadInput(problemsUnder(flags), message));
});

describe('a CSV route file', () => {
  const read = (text) => {
    amongFiles({ 'r.csv': text });
    return problemsUnder({ randomRoutes: undefined, routes: 'r.csv' });
  };

  test('takes the keys of a query that fit in a cell', async () => {
    const [plain, near, reach] = await read(
      'start_x,start_y,goal_x,goal_y,Range,closest,distance,reach\n0,0,1,1,,,,\n0,0,12,1,2,TRUE,Manhattan,\n0,0,,,,,,5\n',
    );
    expect(plain).toEqual({ kind: 'trip', start: [0, 0], goal: [1, 1] });
    expect(near.query).toMatchObject({ range: 2, closest: true, distance: 'manhattan' });
    expect(reach).toMatchObject({ kind: 'reach', reach: 5 });
    expect(await read('start_x,start_y,closest,reach\n0,0,FALSE,5\n')).toEqual([reach]);
    expect(await read('start_x,start_y,reach\n0,0,5\n')).toEqual([reach]);
    expect(await read('start_x,start_y,goal_x,goal_y,distance\n0,0,1,1,12.5\n')).toEqual([plain]);
  });

  test.each([
    ['avoid', '3', /avoid: only a JSON route file can list places/],
    ['range,distance', '1,12.5', /:2: distance: expected chebyshev.*rename it/],
    ['closest', 'maybe', /:2: closest: expected true or false/],
    ['range', '-1', /:2: range: must be at least 0/],
    ['rnage', '1', /is "rnage" meant to be it/],
    ['reach', '4', /:2: goal: does not go with reach/],
  ])('refuses %s = %s', (column, cell, message) =>
    expectBadInput(read(`start_x,start_y,goal_x,goal_y,${column}\n0,0,1,1,${cell}\n`), message),
  );
});
