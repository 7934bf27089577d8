// A machine whose clock moves only when a test's code spends time on it. Importing this file first makes
// every timing process a fake that runs the real child's code in the test's own process.
import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, vi } from 'vitest';
import { createMap, runBenchmark } from '../../src/index.js';
import { sandbox } from './cli.js';

export const machine = {
  nowMs: 0,
  /** The part of that for which no timing process ran, and the context switches so far. */
  idleMs: 0,
  waits: 1,
  interruptions: 0,
  /** The step of the CPU clock. */
  tickMs: 0.001,
  /** Those that were given a map, in order. */
  processes: [],
  /** How many times slower than nominal the nth of those runs. */
  slowness: (_process: number) => 1,
  /** Sees every request, and every reply. */
  onMessage: (_message) => {},
  /** Whether a process is killed from outside as it gets this request. */
  isKilledAt: (_request) => false,
};

export const REFERENCE_MS = 0.05;

function spend(ms: number) {
  machine.nowMs += ms * machine.slowness(machine.processes.length - 1);
}

/** The system runs something else. */
function stall(ms: number) {
  machine.nowMs += ms;
  machine.idleMs += ms;
  machine.interruptions++;
}

/** The code waits of its own accord. */
function sleep(ms: number) {
  machine.nowMs += ms;
  machine.idleMs += ms;
  machine.waits++;
}

const running = new Map();

function fakeProcess() {
  const child = Object.assign(new EventEmitter(), { pid: running.size + 1 });
  const server = import('../../src/measure/child/server.js').then(
    ({ Server }) =>
      new Server((message) => {
        machine.onMessage(message);
        child.emit('message', structuredClone(message));
      }),
  );
  child.send = async (request) => {
    if (request.kind === 'load') machine.processes.push(child);
    machine.onMessage(request);
    if (machine.isKilledAt(request)) setImmediate(() => child.emit('exit', null, 'SIGKILL'));
    else await (await server).serve(structuredClone(request));
  };
  running.set(child.pid, child);
  return child;
}

vi.mock('node:child_process', async (original) => ({ ...(await original()), fork: () => fakeProcess() }));
vi.mock('../../src/measure/os-processes.js', () => ({
  HAS_PROCESS_GROUPS: false,
  TAG_VARIABLE: 'PETWARS_PROCESS',
  killProcessTree: (pid) => setImmediate(() => running.get(pid).emit('close', null, 'SIGKILL')),
  // The fakes' ids are those of real processes.
  keepOnOneCore() {},
}));
vi.mock('../../src/measure/child/reference.js', () => ({ REFERENCE: { solve: () => spend(REFERENCE_MS) } }));

// A module is loaded only once in this process, so the scripts that a plug-in brings in cannot be watched.
vi.mock('../../src/measure/entrants/code-hash.js', () => ({
  hashOfFiles: () => '',
  hasComputedImports: () => false,
  withImports: async (load) => ({ loaded: await load(), imports: [] }),
}));

const realNow = performance.now;
const realUsage = process.resourceUsage;
const realMemory = process.memoryUsage;

beforeEach(() => {
  Object.assign(machine, {
    nowMs: 0,
    idleMs: 0,
    waits: 1,
    interruptions: 0,
    tickMs: 0.001,
    processes: [],
    slowness: () => 1,
    onMessage: () => {},
    isKilledAt: () => false,
  });
  Object.assign(globalThis, { spend, stall, sleep });
  process.resourceUsage = () => {
    const { idleMs, tickMs, waits, interruptions } = machine;
    machine.nowMs += 5e-4;
    return {
      userCPUTime: 1000 * tickMs * Math.floor((machine.nowMs - idleMs) / tickMs),
      systemCPUTime: 0,
      voluntaryContextSwitches: waits,
      involuntaryContextSwitches: interruptions,
    };
  };
  // All the fake processes share the test's heap, whose changes would pass for an entrant's memory.
  process.memoryUsage = Object.assign(() => ({ heapUsed: 0, external: 0 }), { rss: realMemory.rss });
  // A reading takes a nanosecond, so that the clock never stands still.
  performance.now = () => {
    machine.nowMs += 1e-6;
    return machine.nowMs;
  };
});

afterEach(() => {
  performance.now = realNow;
  process.resourceUsage = realUsage;
  process.memoryUsage = realMemory;
});

/** A correct plug-in for an open grid, whose calls take `findMs`: a number, or code that gives one. */
export const costing = (name: string, findMs, prepareMs = 0) => `
export default { name: '${name}', guarantee: 'valid', prepare() {
  spend(${prepareMs});
  return { find([x, y], goal) {
    spend(${findMs});
    const path = [[x, y]];
    while (x !== goal[0] || y !== goal[1]) path.push([(x += Math.sign(goal[0] - x)), (y += Math.sign(goal[1] - y))]);
    return path;
  } };
} };`;

export const OPEN_GRID = createMap({ type: 'grid', rows: Array(6).fill('......') });
export const TRIP = { start: [0, 0], goal: [5, 0] };

/** Runs these plug-ins alone, on the scripted clock; unless the options say otherwise, as the study's cold run. */
export async function race(plugins, options = {}) {
  const { path } = sandbox(
    Object.fromEntries(Object.entries(plugins).map(([id, code]) => [`${id}.mjs`, code])),
  );
  const ids = Object.keys(plugins);
  const plugin = ids.map((id) => path(`${id}.mjs`));
  const out = path('out');
  return {
    out,
    ...(await runBenchmark({
      map: OPEN_GRID,
      routes: [TRIP],
      algorithms: ids,
      plugin,
      protocol: 'paper',
      prime: false,
      out,
      ...options,
    })),
  };
}
