// This file describes the machine, its CPU and its clock for a run's header. Result folders get published, so nothing
// here may name the host or the user.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import os from 'node:os';
import { mean } from 'simple-statistics';
import { calibrateTimerOverhead, performanceNowTimestampProvider } from 'tinybench';
import type { Machine } from '../../results/schema.js';
import { hashOf } from '../../util/hash.js';
import { TOOL_VERSION } from '../../util/version.js';

/** Bun and Deno report the version of Node that they imitate, and Bun a V8 that it does not have. */
function runtime(): Pick<Machine, 'runtime' | 'nodeVersion' | 'v8Version'> {
  const { node, v8, bun, deno } = process.versions;
  if (bun) return { runtime: `Bun ${bun}`, nodeVersion: null, v8Version: null };
  if (deno) return { runtime: `Deno ${deno}`, nodeVersion: null, v8Version: v8 };
  return { runtime: 'Node', nodeVersion: node, v8Version: v8 };
}

/**
 * Hashes the hardware and the runtime. Memory counts in whole GiB, since a kernel update shifts the exact
 * figure.
 */
export function machineId(): string {
  const { runtime: name, nodeVersion, v8Version } = runtime();
  return hashOf('h', [
    cpuModel(),
    os.cpus().length,
    Math.round(os.totalmem() / 2 ** 30),
    os.platform(),
    os.arch(),
    nodeVersion ?? name,
    v8Version,
  ]);
}

/** This function spawns processes and keeps a core busy, so call it only when no timing is under way. */
export function describeMachine(): Machine {
  const { physicalCores, clockMhz, cacheBytes, governor } = cpuFacts();
  return {
    id: machineId(),
    cpuModel: cpuModel(),
    cores: os.cpus().length,
    physicalCores,
    clockMhz,
    cacheBytes,
    memoryBytes: os.totalmem(),
    os: `${os.type()} ${os.release()}`,
    architecture: os.arch(),
    ...runtime(),
    governor,
    // The load average is over one minute. Windows has no load average.
    loadAverage: os.platform() === 'win32' ? null : Number(os.loadavg()[0].toFixed(2)),
    timerOverheadNs: timerOverheadNs(),
    timerResolutionNs: timerResolutionNs(),
    toolVersion: TOOL_VERSION,
    // The commit is that of the project in which the run was started, with `-dirty` if tracked files have
    // changed.
    gitCommit: outputOf('git', 'describe', '--always', '--dirty', '--abbrev=40', '--exclude=*') || null,
  };
}

const READINGS = 20_000;
/** A clock that has not moved after this many readings is a fake one. */
const MAX_READINGS = 500_000;
const SHORTEST_SPANS = 12;
/** A tick that is not a whole number of nanoseconds reads as up to this many neighbouring values. */
const ROUNDING_NS = 3;

/** Measures what it costs to read the clock twice. */
function timerOverheadNs(): number {
  return Math.round(calibrateTimerOverhead(performanceNowTimestampProvider, { warmupPairs: 100_000 }) * 1e6);
}

/**
 * Measures the clock's tick, which is the least difference between two spans that the clock can report. The
 * shortest span would not do: where a tick is shorter than a reading, that span is the cost of the reading.
 */
export function timerResolutionNs(): number | null {
  const spans = new Set([0]);
  for (let reading = 0; reading < (spans.size > 1 ? READINGS : MAX_READINGS); reading++) {
    const start = performance.now();
    for (let wait = reading % 8; wait > 0; wait--) performance.now();
    spans.add(Math.round((performance.now() - start) * 1e6));
  }
  if (spans.size === 1) return null;
  const shortest = [...spans].sort((a, b) => a - b).slice(0, SHORTEST_SPANS);
  const isContinuous = shortest.some((span, index) => shortest[index + ROUNDING_NS] === span + ROUNDING_NS);
  if (isContinuous) return 1;
  const ticks = shortest.filter((span, index) => index === 0 || span - shortest[index - 1] >= ROUNDING_NS);
  const gaps = ticks.slice(1).map((span, index) => span - ticks[index]);
  return Math.round(mean(gaps.filter((gap) => gap < Math.min(...gaps) + ROUNDING_NS)));
}

/** Each fact is as the system states it, or `null`: nothing is estimated or looked up by name. */
export type CpuFacts = Pick<Machine, 'physicalCores' | 'clockMhz' | 'cacheBytes' | 'governor'>;

const UNKNOWN: CpuFacts = {
  physicalCores: null,
  clockMhz: null,
  cacheBytes: { l1d: null, l1i: null, l2: null, l3: null },
  governor: null,
};

export function cpuModel(): string {
  return os.cpus()[0]?.model.replace(/\s+/g, ' ').trim() || `unknown ${os.arch()} CPU`;
}

/**
 * The clock speed is the nominal speed. Each cache size is what a single core uses, not the sum over the
 * cores.
 */
export function cpuFacts(): CpuFacts {
  switch (os.platform()) {
    case 'linux':
      return linuxFacts();
    case 'darwin':
      return macFacts();
    case 'win32':
      return windowsFacts();
    default:
      return UNKNOWN;
  }
}

function linuxFacts(): CpuFacts {
  const read = (file: string, cpu = 0): string =>
    orEmpty(() => readFileSync(`/sys/devices/system/cpu/cpu${cpu}/${file}`, 'utf8'));
  const cache = (level: number, type: string): number | null => {
    const folder = [0, 1, 2, 3, 4]
      .map((index) => `cache/index${index}`)
      .find((index) => read(`${index}/level`) === String(level) && read(`${index}/type`) === type);
    return folder === undefined ? null : positive(1024 * Number.parseInt(read(`${folder}/size`), 10));
  };
  const cores = new Set(os.cpus().map((_, cpu) => read('topology/thread_siblings_list', cpu)));
  return {
    physicalCores: cores.has('') ? null : positive(cores.size),
    clockMhz:
      positive(1000 * Number(/@ ([\d.]+)GHz/.exec(cpuModel())?.[1])) ??
      positive(Number(read('cpufreq/base_frequency')) / 1000) ??
      positive(Number(read('acpi_cppc/nominal_freq'))),
    cacheBytes: {
      l1d: cache(1, 'Data'),
      l1i: cache(1, 'Instruction'),
      l2: cache(2, 'Unified'),
      l3: cache(3, 'Unified'),
    },
    governor: read('cpufreq/scaling_governor') || null,
  };
}

/** Apple silicon states no clock speed, and its plain cache sizes are the efficiency cores'. */
function macFacts(): CpuFacts {
  const lines = outputOf('/usr/sbin/sysctl', 'hw').split('\n');
  const values = new Map(lines.map((line) => line.split(': ') as [string, string]));
  const value = (key: string): number => Number(values.get(`hw.${key}`));
  const fastCores = values.has('hw.perflevel0.l1dcachesize') ? 'perflevel0.' : '';
  const cache = (name: string): number | null => positive(value(`${fastCores}${name}cachesize`));
  return {
    ...UNKNOWN,
    physicalCores: positive(value('physicalcpu')),
    clockMhz: /Apple/.test(cpuModel()) ? null : positive(value('cpufrequency') / 1e6),
    cacheBytes: { l1d: cache('l1d'), l1i: cache('l1i'), l2: cache('l2'), l3: cache('l3') },
  };
}

/** Windows states its caches only as sums over the cores. */
function windowsFacts(): CpuFacts {
  const query = '(Get-CimInstance Win32_Processor | Measure-Object NumberOfCores -Sum).Sum';
  return {
    ...UNKNOWN,
    physicalCores: positive(
      Number(outputOf('powershell.exe', '-NoProfile', '-NonInteractive', '-Command', query)),
    ),
    clockMhz: positive(os.cpus()[0]?.speed),
  };
}

/** Returns an empty string if the program is absent or fails. */
function outputOf(program: string, ...args: string[]): string {
  return orEmpty(() =>
    execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', timeout: 5000, windowsHide: true }),
  );
}

function orEmpty(read: () => string): string {
  try {
    return read().trim();
  } catch {
    return '';
  }
}

function positive(value: number): number | null {
  return value > 0 ? Math.round(value) : null;
}
