// This file asks the operating system about the CPU.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import os from 'node:os';
import type { Machine } from '../../results/schema.js';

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
export function outputOf(program: string, ...args: string[]): string {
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
