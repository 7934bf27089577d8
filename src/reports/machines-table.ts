import type { ComparedRun } from '../results/compare/compared-run.js';
import type { Machine } from '../results/schema.js';
import { attributions } from './attributions.js';
import type { Table } from './document.js';
import { NONE } from './units.js';

type Described = Pick<ComparedRun, 'label' | 'measuredBy' | 'selfTimed' | 'bars' | 'protocol' | 'machines'>;
type Fact = (machine: Partial<Machine>) => string | number | null | undefined;

const kibibytes = (size: number | null): string => (size === null ? NONE : String(Math.round(size / 1024)));

const FACTS: Record<string, Fact> = {
  CPU: ({ cpuModel }) => cpuModel,
  cores: ({ cores }) => cores,
  clock: ({ clockMhz }) => clockMhz && `${clockMhz} MHz`,
  'L1d/L2/L3': ({ cacheBytes: cache }) =>
    cache && Object.values(cache).some(Boolean)
      ? `${[cache.l1d, cache.l2, cache.l3].map(kibibytes).join('/')} KiB`
      : null,
  memory: ({ memoryBytes }) => memoryBytes && `${Math.round(memoryBytes / 2 ** 30)} GiB`,
  OS: ({ os, architecture }) => os && `${os} ${architecture}`,
  runtime: ({ runtime }) => runtime,
  Node: ({ nodeVersion }) => nodeVersion,
  V8: ({ v8Version }) => v8Version,
  governor: ({ governor }) => governor,
  'timer tick': ({ timerResolutionNs }) => timerResolutionNs && `${timerResolutionNs} ns`,
  'petwars-bench': ({ toolVersion }) => toolVersion,
  commit: ({ gitCommit }) => gitCommit?.replace(/^(\w{10})\w*/, '$1'),
  'machine id': ({ id }) => id,
};

export interface MachineFact {
  readonly fact: string;
  /** For each run; `null` if unknown. A merged run may have several machines. */
  readonly values: (string | null)[];
  readonly differs: boolean;
}

export function machineFacts(runs: readonly Described[]): MachineFact[] {
  return Object.entries(FACTS).flatMap(([fact, read]) => {
    const values = runs.map(
      ({ machines }) => [...new Set(machines.flatMap((machine) => read(machine) ?? []))].join(', ') || null,
    );
    const known = new Set(values.filter((value) => value !== null));
    return known.size === 0 ? [] : [{ fact, values, differs: known.size > 1 }];
  });
}

export function machinesTable(runs: readonly Described[], names: readonly string[]): Table {
  const facts = machineFacts(runs).map(({ fact, values, differs }) => ({
    cells: [differs ? `${fact} (differs)` : fact, ...values.map((value) => value ?? NONE)],
    tone: differs ? undefined : ('quiet' as const),
  }));
  const labels = { cells: ['label', ...runs.map(({ label }) => label)] };
  const protocols = { cells: ['protocol', ...runs.map(({ protocol }) => protocol.name ?? NONE)] };
  return {
    kind: 'table',
    head: ['run', ...names],
    textColumns: runs.length + 1,
    rows: [labels, protocols, ...facts],
    captions: attributions(runs, names),
  };
}
