import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import os from 'node:os';
import { afterEach, expect, test, vi } from 'vitest';
import { cpuFacts, describeMachine, machineId, timerResolutionNs } from '../src/commands/run/machine.js';
import { Random } from '../src/util/random.js';

vi.mock('node:fs', { spy: true });
vi.mock('node:child_process', { spy: true });

afterEach(() => {
  vi.restoreAllMocks();
  vi.resetAllMocks();
});

/** Mocks a system on which only these files exist, and every program prints `output`. */
function pretend({ platform, model, cores = 2, speed = 0, files = {}, output = '', versions = {} }) {
  vi.spyOn(os, 'platform').mockReturnValue(platform);
  vi.spyOn(os, 'arch').mockReturnValue('x64');
  vi.spyOn(os, 'totalmem').mockReturnValue(25273536512);
  vi.spyOn(os, 'cpus').mockReturnValue(Array(cores).fill({ model, speed }));
  vi.spyOn(process, 'versions', 'get').mockReturnValue(versions);
  vi.mocked(execFileSync).mockReturnValue(output);
  vi.mocked(readFileSync).mockImplementation((file) => {
    const content = files[file.replace('/sys/devices/system/cpu/', '')];
    if (content === undefined) throw new Error('ENOENT');
    return `${content}\n`;
  });
}

test("on Linux a cache is one core's, and the clock is the nominal one", () => {
  const files = { 'cpu0/acpi_cppc/nominal_freq': 3700, 'cpu0/cpufreq/scaling_governor': 'performance' };
  for (const [index, cache] of [
    '1 Data 32K',
    '1 Instruction 64K',
    '2 Unified 512K',
    '3 Unified 4096K',
  ].entries())
    for (const [field, name] of ['level', 'type', 'size'].entries())
      files[`cpu0/cache/index${index}/${name}`] = cache.split(' ')[field];
  for (let cpu = 0; cpu < 8; cpu++)
    files[`cpu${cpu}/topology/thread_siblings_list`] = `${cpu % 4},${4 + (cpu % 4)}`;
  pretend({ platform: 'linux', model: 'AMD Ryzen 5 3400G', cores: 8, speed: 1400, files });
  expect(cpuFacts()).toEqual({
    physicalCores: 4,
    clockMhz: 3700,
    cacheBytes: { l1d: 32768, l1i: 65536, l2: 524288, l3: 4194304 },
    governor: 'performance',
  });
});

const NO_CACHES = { l1d: null, l1i: null, l2: null, l3: null };

test.each([
  [
    { platform: 'linux', model: 'AMD EPYC', speed: 1400 },
    { physicalCores: null, clockMhz: null, cacheBytes: NO_CACHES },
  ],
  [
    {
      platform: 'darwin',
      model: 'Apple M1',
      speed: 2400,
      output:
        'hw.physicalcpu: 8\nhw.cpufrequency: 2400000000\nhw.l1dcachesize: 65536\nhw.l2cachesize: 4194304\nhw.perflevel0.l1dcachesize: 131072\nhw.perflevel0.l2cachesize: 12582912\n',
    },
    { physicalCores: 8, clockMhz: null, cacheBytes: { ...NO_CACHES, l1d: 131072, l2: 12582912 } },
  ],
  [
    {
      platform: 'darwin',
      model: 'Intel(R) Core(TM) i7',
      output: 'hw.cpufrequency: 2600000000\nhw.l3cachesize: 1024',
    },
    { clockMhz: 2600, cacheBytes: { ...NO_CACHES, l3: 1024 } },
  ],
  [
    { platform: 'win32', model: 'AMD Ryzen 9 5900X', speed: 3700, output: '12\r\n' },
    { physicalCores: 12, clockMhz: 3700, cacheBytes: NO_CACHES },
  ],
])('it records what is true, or nothing (%#)', (system, facts) => {
  pretend(system);
  expect(cpuFacts()).toMatchObject(facts);
});

test('a machine keeps its released id under Node, and Bun is not Node', () => {
  const versions = { node: '20.20.2', v8: '11.3.244.8-node.38' };
  pretend({ platform: 'linux', model: 'AMD EPYC', versions });
  expect(machineId()).toBe('hf3ad4ae080aa77c');
  pretend({ platform: 'linux', model: 'AMD EPYC', versions: { ...versions, bun: '1.3.11' } });
  expect(describeMachine()).toMatchObject({ runtime: 'Bun 1.3.11', nodeVersion: null, v8Version: null });
  expect(machineId()).not.toBe('hf3ad4ae080aa77c');
});

test.each([
  [1, 1],
  [10, 10],
  [1000 / 24, 42],
  [100, 100],
  [1e6, 1e6],
  [1e12, null],
])(
  'a clock that ticks every %d ns, and takes longer than that to read or not, is found out',
  (tickNs, found) => {
    const random = new Random(1);
    const real = performance.now;
    let ns = 0;
    // The fake clock is not a spy, because a spy would record every reading.
    performance.now = () => {
      ns += 25 + 10 * random.next();
      return Math.round(Math.floor(ns / tickNs) * tickNs) / 1e6;
    };
    const resolution = timerResolutionNs();
    performance.now = real;
    expect(resolution).toBe(found);
  },
);
