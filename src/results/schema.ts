import { z } from 'zod';
import { MOVEMENT_RULES } from '../maps/movement-rules.js';
import { CORNER_RULES, DISTANCES, GUARANTEES, type Place } from '../maps/types.js';
import { KINDS, METRICS, type MetricField, type MetricFields } from '../problems/kinds.js';

/** The version may rise only with a migration in `format-1.ts`. A field added within a version needs a default. */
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
const numberOrNull = z.number().nullable();
const textOrNull = z.string().nullable();
const series = z.array(z.number().positive()).nullable().default(null);
const time = z.number().nonnegative().nullable();

const UNITS = {
  count: numberOrNull.default(null),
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
  cost: numberOrNull,
  optimalCost: numberOrNull,
  steps: numberOrNull,
  expanded: numberOrNull,
  relaxations: numberOrNull,
  runs: numberOrNull,
  minMs: time,
  meanMs: time,
  maxMs: time,
  stddevMs: time,
  medianMs: time,
  speedup: numberOrNull,
  speedupMedian: numberOrNull,
  ...kindFields,
  /** The next four fields are 95% intervals, which exist only where each sample has a process of its own. */
  meanLowMs: time.default(null),
  meanHighMs: time.default(null),
  speedupLow: numberOrNull.default(null),
  speedupHigh: numberOrNull.default(null),
  /** Each such sample has the reference search's time, and its own time as a multiple of that. */
  referenceMs: series,
  relativeTimes: series,
  samplesMs: z.array(z.number().nonnegative()).nullable(),
  /** The row's speed-ups are over this algorithm. Where a stored row has no baseline, the reader works it out. */
  baseline: z.string().default(''),
  /** The value is `itself` for a program, which reads its own clock. */
  timedBy: z.literal('itself').nullable().default(null),
  /** A doubt says why the row's times are not to be trusted. Only a run of an earlier release has `cache`. */
  doubt: z.enum(['wall-time', 'unprimed', 'cache']).nullable().default(null),
  /** A wrong row would be right under these other movement rules. */
  rightUnder: z.array(z.enum(MOVEMENT_RULES)).nullable().default(null),
  /** `speedupPaired` is the trimmed geometric mean of the baseline's time over this row's, round by round, so the machine's drift cancels. */
  speedupPaired: numberOrNull.default(null),
  /** The next two fields are medians over the processes. */
  firstCallMs: time.default(null),
  allocatedBytes: numberOrNull.default(null),
  /** The system kept the timing process from running for this share of the time. */
  busy: numberOrNull.default(null),
  /** The row's cost had to be within this many times the optimum. */
  bound: numberOrNull.default(null),
  /** The group is named by the route's suite, or else by the folder of its route file. */
  group: textOrNull.default(null),
  /** The bucket is the first column of a scenario file. */
  bucket: numberOrNull.default(null),
  /** The route's suite was swept to these values, as in `size=64:density=0.1`. */
  sweep: textOrNull.default(null),
  /** Under `paper`, this many samples were taken again after a stall. */
  retaken: numberOrNull.default(null),
  /** A plug-in's `read` took this much of a call's time. The field is set only if `read` does more than convert. */
  readMs: time.default(null),
  /** The route file gives this cost, which is not the optimum on the map as it was loaded. */
  disputedCost: numberOrNull.default(null),
  /** A disqualification follows from all the algorithm's rows, so it is worked out anew for each output. */
  barred: z.enum(DISQUALIFICATIONS).nullable().default(null),
  /** The text says what the route asks, where its start and goal do not. */
  query: textOrNull.default(null),
  /** A path that falls short of its goal ends at this place. */
  end: place.nullable().default(null),
  kind: z.enum(KINDS.map(({ name }) => name)),
});

/** A run imported from another benchmark has `null` for whatever that benchmark does not say. */
const protocolSchema = z.object({
  name: z.enum(PROTOCOLS),
  warmup: z.number(),
  runs: numberOrNull,
  primed: z.boolean(),
  verify: z.enum(['full', 'legal']).nullable(),
  timeoutSeconds: numberOrNull,
  baseline: z.string(),
  /** Rows either took turns, or each made all its calls back to back. */
  inTurns: z.boolean().default(false),
});

/** A fact that is not known is `null`. */
const machineSchema = z.object({
  id: z.string(),
  cpuModel: textOrNull,
  cores: numberOrNull,
  physicalCores: numberOrNull,
  clockMhz: numberOrNull,
  cacheBytes: z.object({ l1d: numberOrNull, l1i: numberOrNull, l2: numberOrNull, l3: numberOrNull }),
  memoryBytes: numberOrNull,
  os: textOrNull,
  architecture: textOrNull,
  /** A runtime other than Node has its version here too, if the version is known. */
  runtime: z.string().default('Node'),
  nodeVersion: textOrNull,
  v8Version: textOrNull,
  governor: textOrNull,
  loadAverage: numberOrNull,
  timerOverheadNs: numberOrNull,
  timerResolutionNs: numberOrNull.default(null),
  toolVersion: textOrNull,
  gitCommit: textOrNull,
});

const preparationSchema = z.object({
  algorithm: z.string(),
  prepareMs: z.number(),
  memoryBytes: numberOrNull,
  /** Foreign code spent these parts of the time and the memory in its first calls. */
  firstCallMs: time.default(null),
  firstCallBytes: numberOrNull.default(null),
});

const mapSchema = z.object({
  name: z.string(),
  hash: z.string(),
  type: z.enum(['grid', 'graph', 'mesh']),
  width: numberOrNull,
  height: numberOrNull,
  movement: z
    .object({ orthogonal: z.number(), diagonal: numberOrNull, corners: z.enum(CORNER_RULES) })
    .nullable(),
  nodes: z.number(),
  edges: z.number(),
  preparations: z.array(preparationSchema),
  /** A map from a user's file records what blocked its cells, what was ignored, and its regions. */
  loaded: z
    .object({
      rules: z.array(z.string()),
      ignored: z.array(z.string()),
      regions: z.number(),
      largestRegion: z.number(),
    })
    .optional(),
  /** The definition is the map as a JSON map file would hold it, or `null` if the map is too large to keep. */
  definition: z.record(z.string(), z.unknown()).nullable(),
});

const pathSchema = z.object({
  mapHash: z.string(),
  routeHash: z.string(),
  algorithm: z.string(),
  path: z.array(place),
  /** For many agents, `path` has their paths one after another, and `lengths` has the length of each. */
  lengths: z.array(z.number().int().nonnegative()).optional(),
  /** For a tour, each item of the row's `order` was made at this index of `path`. */
  stops: z.array(z.number().int().nonnegative()).optional(),
});

/** A stored query is what a route asks beyond the start and the goal that its rows have. It has one of the last three fields. */
const querySchema = z.object({
  mapHash: z.string(),
  routeHash: z.string(),
  query: z
    .object({
      goals: z.array(place).readonly(),
      range: z.number(),
      closest: z.boolean(),
      distance: z.enum(DISTANCES),
      avoid: z.array(place).readonly(),
    })
    .optional(),
  reach: z.number().optional(),
  starts: z.array(place).readonly().optional(),
});

const shardSchema = z.object({
  index: z.number().int().min(1),
  count: z.number().int().min(1).max(MAX_SHARDS),
  suiteHash: z.string(),
  algorithms: z.array(z.string()),
});

/** An input is the hash of a map, of routes or of code that a run has read. Its name is worded for messages. */
const inputSchema = z.object({ name: z.string(), hash: z.string() });
export type Input = z.infer<typeof inputSchema>;
/** The input for an entrant's code is named by this prefix and the entrant's id. */
export const CODE_INPUT = 'the code of ';

/**
 * A stored `plan` says what the run set out to do, which shows whether the run is whole and its inputs are unchanged.
 */
const planSchema = z.object({
  routeCount: z.number().int().nonnegative(),
  algorithms: z.array(z.string()),
  inputs: z.array(inputSchema),
  /** These algorithms are plug-ins, programs, competition entries or peers. */
  foreign: z.array(z.string()).default([]),
  /** These default algorithms were left out, because a map was too large for them. */
  leftOut: z.array(z.string()).default([]),
  /** Each scenario file had this many lines with a blocked or off-map end. */
  skipped: z.array(z.object({ file: z.string(), lines: z.number() })).default([]),
  /** Each text is a doubt about a file, with what `--lenient` assumed. */
  assumed: z.array(z.string()).default([]),
  /** On these maps, random routes kept to the painted area. */
  paintedOnly: z.array(z.string()).default([]),
});

export const resultsSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  label: z.string(),
  createdAt: textOrNull,
  /** A run that this tool did not measure says who measured it, and in what language. */
  measuredBy: textOrNull.default(null),
  /** The credit says where the run's figures were published. */
  credit: textOrNull.default(null),
  /** A partial run was interrupted, and holds only the rows that had finished. */
  partial: z.boolean(),
  protocol: protocolSchema,
  /** The options are stored as `runBenchmark` takes them. */
  options: z.record(z.string(), z.unknown()).nullable().default(null),
  plan: planSchema.nullable().default(null),
  shard: shardSchema.nullable().default(null),
  machine: machineSchema,
  /** A merged or resumed run may have used other machines too. A row's `machineId` says which one timed it. */
  otherMachines: z.array(machineSchema).default([]),
  maps: z.array(mapSchema),
  rows: z.array(rowSchema),
  paths: z.array(pathSchema),
  /** Only a route with a stored path has its query here. */
  queries: z.array(querySchema).optional(),
});

export const SERIES_FIELDS: readonly string[] = ['referenceMs', 'relativeTimes'];

export type Row = z.infer<typeof rowSchema>;
export type StoredProtocol = z.infer<typeof protocolSchema>;
export type Machine = z.infer<typeof machineSchema>;
export type StoredMap = z.infer<typeof mapSchema>;
export type Preparation = StoredMap['preparations'][number];
export type StoredPath = z.infer<typeof pathSchema>;
export type StoredQuery = z.infer<typeof querySchema>;
export type Results = z.infer<typeof resultsSchema>;

/** A header is all of a run but its rows, which may be too many to hold in memory. */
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

/** A row is answered if it holds a verified answer. Only then does its time count. */
export function isAnswered(row: Pick<Row, 'status'>): boolean {
  return row.status !== 'unsupported' && row.status !== 'gave-up' && !isFailure(row);
}
