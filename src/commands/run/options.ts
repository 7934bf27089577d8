import { z } from 'zod';
import { OWN_CODE_OPTIONS } from '../../measure/entrants/own-code.js';
import { MAX_SHARDS, PROTOCOLS } from '../../results/schema.js';
import { InputError, quote } from '../../util/errors.js';
import {
  count,
  type OptionsOf,
  type OptionTable,
  parseOptions,
  type SettingsOf,
  seconds,
  type Texts,
  toggle,
} from '../../util/options.js';
import { name, record } from '../../util/schema.js';
import { asItems } from '../../util/values.js';
import { SUITE_OPTIONS } from '../suite/options.js';

const commaList = z.preprocess(asItems, z.array(z.string()).min(1)) as Texts;

const shard = z.string().transform((text, context) => {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  context.addIssue(`expected I/N with 1 ≤ I ≤ N ≤ ${MAX_SHARDS}, such as 2/4; found ${quote(text)}`);
  return z.NEVER;
});

const CALL_SECONDS = 60;
const PREPARATION_SECONDS = 600;
const VERIFY_LEVELS = ['full', 'legal'] as const;

/** This table gives the flags of `run`, their help and checks, and the keys of `runBenchmark`. */
export const RUN_OPTIONS = {
  /** A config is a JSON file of these options, or a built-in study. An option that is given beside it wins. */
  config: {
    flag: '--config <file|name>',
    help: 'a JSON file of these flags, with suites and sweeps, or a built-in study; a flag wins over it',
    schema: z.string().min(1).optional(),
  },
  ...SUITE_OPTIONS,
  algorithms: {
    flag: '--algorithms <a,b>',
    help: 'ids from "petwars-bench list", as in jps,astar:weight=1.5 (default: dijkstra, astar and on a small map bellman-ford; quests and agents have defaults of their own)',
    isCommaList: true,
    schema: commaList.optional(),
  },
  ...OWN_CODE_OPTIONS,
  baseline: {
    flag: '--baseline <id>',
    help: 'what speed-ups are against (default: dijkstra, else the first without a limit)',
    schema: z.string().optional(),
  },
  warmup: {
    flag: '--warmup <n>',
    help: 'untimed calls per route and algorithm (default: 1; under once, none)',
    schema: count(0, 1e6).optional(),
  },
  runs: {
    flag: '--runs <n>',
    help: 'samples per route and algorithm (default: 30 calls under paper, 10 processes under steady, 5 processes under once, or more for your own code on few routes)',
    schema: count(1, 1e6).optional(),
  },
  protocol: {
    flag: '--protocol <name>',
    help: 'paper repeats each query in one process; steady uses several processes, and gives intervals; once asks each route once in a process, as a game does (default: paper, but once for agents, plug-ins, programs and peers)',
    choices: PROTOCOLS,
    schema: z.enum(PROTOCOLS).optional(),
  },
  /** The value `false` stands for `--no-prime`. */
  prime: toggle(
    '--no-prime',
    "do not let V8 compile the algorithms first; under paper, the study's cold run, back to back",
  ),
  verify: {
    flag: '--verify <level>',
    help: 'full by default; legal skips the search for the optimum',
    choices: VERIFY_LEVELS,
    schema: z.enum(VERIFY_LEVELS).default('full'),
  },
  /** The limit for each call is in seconds. */
  timeout: {
    flag: '--timeout <seconds>',
    help: `the time limit for each call, priming included (default: ${CALL_SECONDS})`,
    schema: seconds.default(CALL_SECONDS),
  },
  /** The limit for each preparation is in seconds. */
  prepareTimeout: {
    flag: '--prepare-timeout <seconds>',
    help: `the time limit for preparing for a map (default: ${PREPARATION_SECONDS})`,
    schema: seconds.default(PREPARATION_SECONDS),
  },
  /** A shard is written `I/N`, with I counting from 1. */
  shard: {
    flag: '--shard <i/n>',
    help: 'every nth route, starting at the ith; merge joins the shards',
    schema: shard.optional(),
  },
  label: {
    flag: '--label <name>',
    help: 'names the run, as compare shows it (default: a slug of the CPU model)',
    schema: name.pipe(z.string().min(1)).optional(),
  },
  /** Without `out`, the library writes no file. */
  out: {
    flag: '--out <dir>',
    help: 'the result folder (default: results/<label>-<UTC time>)',
    schema: z.string().min(1).optional(),
  },
  /**
   * The value is the folder of an unfinished run. Other options need not be given again, and must not change the run.
   */
  resume: {
    flag: '--resume <dir>',
    help: 'finish the interrupted run in that folder, with the options stored there',
    schema: z.string().min(1).optional(),
  },
  force: toggle('--force', 'replace a run that is in --out'),
} satisfies OptionTable;

const keyOnly = <Schema extends z.ZodType>(
  schema: Schema,
): { flag: ''; help: ''; schema: z.ZodOptional<Schema> } => ({
  flag: '',
  help: '',
  schema: schema.optional(),
});

/** A config takes these keys, which are the flags and `suites`. */
export const KEYED_OPTIONS = {
  ...RUN_OPTIONS,
  /** Each suite has options that choose maps and routes, and inherits the options that it lacks from the top level. */
  suites: keyOnly(z.array(record).min(1)),
} satisfies OptionTable;

/** The library takes the keys of a config, and two more. */
const LIBRARY_OPTIONS = {
  ...KEYED_OPTIONS,
  /** Programs are started in this folder. The default is the current folder. */
  programFolder: keyOnly(z.string()),
  /** Aborting ends the run early, with the finished rows and `partial: true`. */
  signal: keyOnly(z.instanceof(AbortSignal)),
} satisfies OptionTable;

/** The options are the flags of `run`, in camelCase. */
export interface RunOptions extends OptionsOf<typeof LIBRARY_OPTIONS> {}

/** The protocol is left open, since its default depends on the routes and the entrants. */
export type GivenSettings = SettingsOf<typeof RUN_OPTIONS> & {
  suites?: Record<string, unknown>[];
  programFolder?: string;
  signal?: AbortSignal;
};

export type RunSettings = GivenSettings & Required<Pick<GivenSettings, 'protocol' | 'warmup' | 'runs'>>;

export function parseRunOptions(options: unknown): GivenSettings {
  // The library prints nothing, but takes the flag.
  const { format: _, ...settings } = parseOptions(
    { ...LIBRARY_OPTIONS, format: keyOnly(z.string()) },
    options,
  );
  if (settings.protocol === 'once' && settings.warmup)
    throw new InputError('--warmup: under --protocol once, no route is asked twice in a process');
  return settings;
}
