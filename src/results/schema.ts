import { z } from 'zod';
import { MOVEMENT_RULES } from '../maps/movement-rules.js';
import { CORNER_RULES, GUARANTEES, type Place } from '../maps/types.js';
import { KINDS, METRICS, type MetricField, type MetricFields } from '../problems/kinds.js';

/** Raise it only with a migration in `format-1.ts`. A field added within a version needs a default. */
export const FORMAT_VERSION = 1;

export const MAX_SHARDS = 10_000;

const STATUSES = [
  'ok',
  'no-path',
  'negative-cycle',
  'unsupported',
  'wrong',
  'timeout',
  'crashed',
  'gave-up',
] as const;
export type Status = (typeof STATUSES)[number];

/** An algorithm cannot win a run for one of these reasons. Only a run of an earlier release has `cache`. */
const DISQUALIFICATIONS = ['failed', 'doubted', 'unprimed', 'gave-up', 'cache'] as const;
export type Disqualification = (typeof DISQUALIFICATIONS)[number];

export const PROTOCOLS = ['paper', 'steady', 'once'] as const;

const place: z.ZodType<Place> = z.union([z.string(), z.tuple([z.number(), z.number()])]);
const optional = z.number().nullable();
const words = z.string().nullable();
const series = z.array(z.number().positive()).nullable().default(null);
const time = z.number().nonnegative().nullable();

const UNITS = {
  count: optional.default(null),
  time: time.default(null),
  list: z.array(z.string()).nullable().default(null),
};
const kindFields = Object.fromEntries(
  METRICS.map(([field, { unit }]) => [field, UNITS[unit]]),
) as unknown as {
  [Field in MetricField]: z.ZodType<MetricFields[Field]>;
};

export const rowSchema = z.object({
  map: z.string(),
  mapHash: z.string(),
  route: z.string(),
  routeHash: z.string(),
  start: place,
  goal: place.nullable(),
  algorithm: z.string(),
  guarantee: z.enum(GUARANTEES),
  machineId: z.string(),
  status: z.enum(STATUSES),
  note: z.string().nullable(),
  cost: optional,
  optimalCost: optional,
  steps: optional,
  expanded: optional,
  relaxations: optional,
  runs: optional,
  minMs: time,
  meanMs: time,
  maxMs: time,
  stddevMs: time,
  medianMs: time,
  speedup: optional,
  speedupMedian: optional,
  ...kindFields,
  /** 95% intervals, where each sample has a process of its own. */
  meanLowMs: time.default(null),
  meanHighMs: time.default(null),
  speedupLow: optional.default(null),
  speedupHigh: optional.default(null),
  /** There too, for each sample: the reference search's time, and this one's as a multiple of it. */
  referenceMs: series,
  relativeTimes: series,
  samplesMs: z.array(z.number().nonnegative()).nullable(),
  /** The algorithm that its speed-ups are over. Where a stored row has none, the reader works it out. */
  baseline: z.string().default(''),
  /** `itself` for a program, which reads its own clock. */
  timedBy: z.literal('itself').nullable().default(null),
  /** Why its times are not to be trusted; the note says more. Only a run of an earlier release has `cache`. */
  doubt: z.enum(['wall-time', 'unprimed', 'cache']).nullable().default(null),
  /** For a wrong row: the other movement rules under which it would be right, if there are any. */
  rightUnder: z.array(z.enum(MOVEMENT_RULES)).nullable().default(null),
  /** From calls made in the same rounds. */
  speedupPaired: optional.default(null),
  /** Over processes, these two are medians. */
  firstCallMs: time.default(null),
  allocatedBytes: optional.default(null),
  /** The share of the time for which the system kept the timing process from running. */
  busy: optional.default(null),
  /** Its cost was held to this many times the optimum. */
  bound: optional.default(null),
  /** Its suite's, or else the folder of its route file. */
  group: words.default(null),
  /** A scenario's first column. */
  bucket: optional.default(null),
  /** The values that its suite was swept to, as in `size=64:density=0.1`. */
  sweep: words.default(null),
  /** Under `paper`: how many samples were taken again after a stall. */
  retaken: optional.default(null),
  /** The part of a call's time that was spent in a plug-in's `read`, where that does more than convert. */
  readMs: time.default(null),
  /** The cost that the route file gives, where that is not the optimum on the map as it was loaded. */
  disputedCost: optional.default(null),
  /** It follows from all the algorithm's rows, so it is worked out anew for each output. */
  barred: z.enum(DISQUALIFICATIONS).nullable().default(null),
  kind: z.enum(KINDS.map(({ name }) => name)),
});

/** Another benchmark's results leave what they do not say `null`. */
const protocolSchema = z.object({
  name: z.enum(PROTOCOLS),
  warmup: z.number(),
  runs: optional,
  primed: z.boolean(),
  verify: z.enum(['full', 'legal']).nullable(),
  timeoutSeconds: optional,
  baseline: z.string(),
  /** Whether rows took turns, or each row's calls followed one another. */
  inTurns: z.boolean().default(false),
});

/** What is not known is `null`. */
const machineSchema = z.object({
  id: z.string(),
  cpuModel: words,
  cores: optional,
  physicalCores: optional,
  clockMhz: optional,
  cacheBytes: z.object({ l1d: optional, l1i: optional, l2: optional, l3: optional }),
  memoryBytes: optional,
  os: words,
  architecture: words,
  /** Any but Node has its version here too, where that is known. */
  runtime: z.string().default('Node'),
  nodeVersion: words,
  v8Version: words,
  governor: words,
  loadAverage: optional,
  timerOverheadNs: optional,
  timerResolutionNs: optional.default(null),
  toolVersion: words,
  gitCommit: words,
});

const preparationSchema = z.object({
  algorithm: z.string(),
  prepareMs: z.number(),
  memoryBytes: optional,
  /** Of code that is not ours: the parts of those two that it spent in its first calls. */
  firstCallMs: time.default(null),
  firstCallBytes: optional.default(null),
});

const mapSchema = z.object({
  name: z.string(),
  hash: z.string(),
  type: z.enum(['grid', 'graph']),
  width: optional,
  height: optional,
  movement: z
    .object({ orthogonal: z.number(), diagonal: optional, corners: z.enum(CORNER_RULES) })
    .nullable(),
  nodes: z.number(),
  edges: z.number(),
  preparations: z.array(preparationSchema),
  /** For a map from the user's file: what blocked its cells, what was ignored, and its regions. */
  loaded: z
    .object({
      rules: z.array(z.string()),
      ignored: z.array(z.string()),
      regions: z.number(),
      largestRegion: z.number(),
    })
    .optional(),
  /** The map as a JSON map file would hold it; `null` if it is too large to keep. */
  definition: z.record(z.string(), z.unknown()).nullable(),
});

const pathSchema = z.object({
  mapHash: z.string(),
  routeHash: z.string(),
  algorithm: z.string(),
  path: z.array(place),
  /** For many agents, `path` has their paths one after another, and this has the length of each. */
  lengths: z.array(z.number().int().nonnegative()).optional(),
});

const shardSchema = z.object({
  index: z.number().int().min(1),
  count: z.number().int().min(1).max(MAX_SHARDS),
  suiteHash: z.string(),
  algorithms: z.array(z.string()),
});

/** Something that a run has read, by its content. A message can use its name. */
const inputSchema = z.object({ name: z.string(), hash: z.string() });
export type Input = z.infer<typeof inputSchema>;
/** How the name of an entrant's code begins. */
export const CODE_INPUT = 'the code of ';

/** What a run set out to do: enough to tell whether it is whole, and whether its inputs are still the same. */
const planSchema = z.object({
  routeCount: z.number().int().nonnegative(),
  algorithms: z.array(z.string()),
  inputs: z.array(inputSchema),
  /** The algorithms that are plug-ins, programs or peers. */
  foreign: z.array(z.string()).default([]),
  /** The default algorithms that a map was too large for. */
  leftOut: z.array(z.string()).default([]),
  /** By scenario file: its lines with a blocked or off-map end. */
  skipped: z.array(z.object({ file: z.string(), lines: z.number() })).default([]),
  /** Under `--lenient`: each doubt about a file, with what was made of it. */
  assumed: z.array(z.string()).default([]),
  /** The maps on which random routes kept to the painted part. */
  paintedOnly: z.array(z.string()).default([]),
});

export const resultsSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  label: z.string(),
  createdAt: words,
  /** Who measured the run, and in what, where this tool did not. */
  measuredBy: words.default(null),
  /** Where its figures were published. */
  credit: words.default(null),
  /** The run was interrupted, and holds only the rows that had finished. */
  partial: z.boolean(),
  protocol: protocolSchema,
  /** What was asked, as `runBenchmark` takes it. */
  options: z.record(z.string(), z.unknown()).nullable().default(null),
  plan: planSchema.nullable().default(null),
  shard: shardSchema.nullable().default(null),
  machine: machineSchema,
  /** In a merged run, the machines of the other shards. A row's `machineId` says which was its own. */
  otherMachines: z.array(machineSchema).default([]),
  maps: z.array(mapSchema),
  rows: z.array(rowSchema),
  paths: z.array(pathSchema),
});

export const SERIES_FIELDS: readonly string[] = ['referenceMs', 'relativeTimes'];

export type Row = z.infer<typeof rowSchema>;
export type Protocol = z.infer<typeof protocolSchema>;
export type Machine = z.infer<typeof machineSchema>;
export type StoredMap = z.infer<typeof mapSchema>;
export type Preparation = StoredMap['preparations'][number];
export type StoredPath = z.infer<typeof pathSchema>;
export type Results = z.infer<typeof resultsSchema>;

/** All of a run but its rows, which may be too many to hold. */
export type RunHeader = Omit<Results, 'rows'>;
export type Shard = z.infer<typeof shardSchema>;

export const EMPTY_ROW = Object.fromEntries(
  rowSchema.keyof().options.map((field) => [field, null]),
) as unknown as Row;

export function machinesOf({ machine, otherMachines }: RunHeader): Machine[] {
  return [machine, ...otherMachines];
}

/** A failure makes the command exit with 1. */
export function isFailure({ status }: Pick<Row, 'status'>): boolean {
  return status === 'wrong' || status === 'crashed' || status === 'timeout';
}

/** Whether the row holds a verified answer, and so a time that counts. */
export function isAnswered(row: Pick<Row, 'status'>): boolean {
  return row.status !== 'unsupported' && row.status !== 'gave-up' && !isFailure(row);
}
