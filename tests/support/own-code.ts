import { existsSync, readFileSync } from 'node:fs';

const SEARCH = `import { octileMoves, shortestPath, STEPS } from '${new URL('dijkstra.js', import.meta.url)}';`;

/** A plug-in for walls and floor that has its own corner rule, whatever the map's. */
export const withOwnCorners = (name: string, walls: number, mischief = '') => `${SEARCH}
export default { name: '${name}', guarantee: 'optimal', prepare: (map) => ({ find(start, goal) {
  ${mischief};
  return shortestPath(octileMoves((x, y) => map.cost(x, y) < Infinity, ${walls}), start, goal);
} }) };`;

/** A program for Node. Its first argument is its name; `mischief` is code that may alter `reply`, by name. */
export const program = (mischief = {}) => `${SEARCH}
import fs from 'node:fs';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
const name = process.argv[2];
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
let map;
const moves = (place) => map.type === 'graph'
  ? map.edges.filter(([from]) => from === place).map(([, to, cost]) => [to, cost])
  : STEPS.filter((_, bit) => map.moves[place[1] * map.width + place[0]] >> bit & 1).map(([dx, dy]) => {
      const [x, y] = [place[0] + dx, place[1] + dy];
      return [[x, y], map.costs[y * map.width + x] * map.movement[dx && dy ? 'diagonal' : 'orthogonal']];
    });
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  map = request.map ?? map;
  const answers = request.queries?.map(([start, goal]) => {
    const begun = performance.now();
    return { path: shortestPath(moves, start, goal), ns: 1e6 * (performance.now() - begun), expanded: 7 };
  });
  let reply = { hello: { name, guarantee: 'optimal' }, prepare: { ns: 1000 }, find: { answers } }[request.op];
  const isLong = String(request.queries?.[0]) === '1,8,13,4';
  ${Object.entries(mischief)
    .map(([name, code]) => `if (name === '${name}') { ${code} }`)
    .join('\n')}
  fs.writeSync(1, (typeof reply === 'string' ? reply : JSON.stringify(reply)) + '\\n');
}`;

/** An entry of our own by the competition's rules. Its paths are the ends of straight segments, and each takes 1234 ns. */
export const gppcEntry = (mischief = '') => `#!/usr/bin/env node
${SEARCH}
import fs from 'node:fs';
const [mode, mapFile, scenario] = process.argv.slice(2);
if (mode === '-pre') {
  fs.appendFileSync(new URL('preparations', import.meta.url), process.cwd() + '\\n');
  fs.copyFileSync(mapFile, 'index_data/map');
  process.exit();
}
console.log(fs.readFileSync('greeting', 'utf8'));
const rows = fs.readFileSync('index_data/map', 'utf8').split('\\n').slice(4);
const moves = octileMoves((x, y) => rows[y]?.[x] === '.', 0);
const times = ['map,scen,experiment_id,path_size,path_length,ref_length,time_cost,20steps_cost,max_step_time'];
for (const line of fs.readFileSync(scenario, 'utf8').trim().split('\\n').slice(1)) {
  const ends = line.split('\\t').slice(4, 8).map(Number);
  const cells = shortestPath(moves, ends.slice(0, 2), ends.slice(2)) ?? [];
  const isCorner = ([x, y], at) => !(cells[at - 1]?.[0] + cells[at + 1]?.[0] === 2 * x && cells[at - 1][1] + cells[at + 1][1] === 2 * y);
  let path = cells.length > 1 ? cells.filter(isCorner) : [];
  ${mischief};
  times.push([mapFile, scenario, times.length - 1, path.length, 0, 0, 1234, 1, 1].join());
  console.log([...ends, 'valid', path.length, ...path.flat(), '0.00000'].join(' '));
}
fs.writeFileSync('result.csv', times.join('\\n'));`;

export function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    // An orphan that nobody has reaped yet has ended all the same.
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
