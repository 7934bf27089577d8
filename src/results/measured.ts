import type { Machine, Preparation, Protocol, Results, StoredMap } from './schema.js';

type WithKnown<Facts, Key extends keyof Facts> = Omit<Facts, Key> & {
  [Known in Key]: NonNullable<Facts[Known]>;
};

/** The library is typed for Node: under Bun or Deno, `nodeVersion` is `null` all the same. */
type MeasuredMachine = WithKnown<
  Machine,
  | 'cpuModel'
  | 'cores'
  | 'memoryBytes'
  | 'os'
  | 'architecture'
  | 'nodeVersion'
  | 'v8Version'
  | 'timerOverheadNs'
  | 'toolVersion'
>;

/** Typed for entrants in JavaScript: that of a program has `memoryBytes: null` all the same. */
type MeasuredMap = Omit<StoredMap, 'preparations'> & {
  preparations: WithKnown<Preparation, 'memoryBytes'>[];
};

/** A run that this tool measured. It has the facts that a published run may lack. */
export interface MeasuredResults
  extends Omit<Results, 'createdAt' | 'protocol' | 'machine' | 'otherMachines' | 'maps'> {
  createdAt: string;
  protocol: WithKnown<Protocol, keyof Protocol>;
  machine: MeasuredMachine;
  otherMachines: MeasuredMachine[];
  maps: MeasuredMap[];
}
