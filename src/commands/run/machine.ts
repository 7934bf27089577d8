// This file describes the machine and its clock for a run's header. Result folders get published, so nothing
// here may name the host or the user.
import os from 'node:os';
import { mean } from 'simple-statistics';
import { calibrateTimerOverhead, performanceNowTimestampProvider } from 'tinybench';
import type { Machine } from '../../results/schema.js';
import { hashOf } from '../../util/hash.js';
import { TOOL_VERSION } from '../../util/version.js';
import { cpuFacts, cpuModel, outputOf } from './cpu.js';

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
