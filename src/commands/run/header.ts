import { join, relative, sep } from 'node:path';
import { FORMAT_VERSION, type RunHeader } from '../../results/schema.js';
import { withoutCommands } from '../../results/stored-commands.js';
import type { OptionSpec, OptionTable } from '../../util/options.js';
import { isFile, joinLabel, publicPath, splitLabel, withPublicPaths } from '../../util/paths.js';
import { describeMachine } from './machine.js';
import { RUN_OPTIONS, type RunSettings } from './options.js';
import type { RunSetup } from './setup.js';

/** Makes the header of a run that is about to begin on this machine. */
export function headerOf(setup: RunSetup): RunHeader {
  const { settings, label, routeCount, entrants, baseline, inTurns, shard, project, inputs, leftOut } = setup;
  const { protocol, warmup, runs, prime, verify, timeout } = settings;
  return {
    formatVersion: FORMAT_VERSION,
    label,
    createdAt: new Date().toISOString(),
    measuredBy: null,
    credit: null,
    partial: true,
    protocol: {
      name: protocol,
      warmup,
      runs,
      primed: prime,
      verify,
      timeoutSeconds: timeout,
      baseline,
      inTurns,
    },
    options: publicOptions(settings, project),
    plan: {
      routeCount,
      algorithms: entrants.map(({ id }) => id),
      inputs,
      foreign: entrants.flatMap(({ id, foreign }) => (foreign ? id : [])),
      leftOut,
      skipped: setup.skipped,
      assumed: setup.assumed,
      paintedOnly: setup.paintedOnly,
    },
    shard,
    machine: describeMachine(),
    otherMachines: [],
    maps: [],
    paths: [],
  };
}

type Options = Record<string, unknown>;

const TABLE: OptionTable = RUN_OPTIONS;
/** These options say where the results go or where the options came from, and not what is run. */
const UNSTORED_KEYS = ['out', 'force', 'resume', 'config'];

/** Returns the options for `results.json`, which gets published, so they hold no full path. */
function publicOptions(settings: RunSettings, project: string): Options {
  const program = settings.program.map((command) => withPublicPaths(command, project));
  const options = withFiles(asOptions({ ...settings, program }), (file) => publicPath(file, project));
  return withoutCommands(withProgramFolder(options, (folder) => publicPath(folder, project)));
}

/** Returns the options for the journal, which must find every file again. A program's command is never stored. */
export function resumableOptions(settings: RunSettings, project: string): Options {
  const inProject = (path: string): string => relative(project, path).replaceAll(sep, '/');
  const options = withFiles(asOptions({ ...settings, program: [] }), (file) =>
    isFile(file) ? inProject(file) : file,
  );
  return withProgramFolder(options, inProject);
}

/**
 * Resolves stored options. A name that is no file in the project stays as it is: a built-in, or a path from the current
 * folder.
 */
export function restoreOptions(options: Options, project: string): Options {
  const fromHere = relative(process.cwd(), project);
  const suites = (options.suites as Options[] | undefined)?.map(withDiagonal);
  const found = withFiles({ ...options, program: [], ...(suites && { suites }) }, (file) =>
    isFile(join(fromHere, file)) ? join(fromHere, file) : file,
  );
  return withProgramFolder(found, (folder) => join(fromHere, folder));
}

/** A suite in a journal of 0.1.0 may have `noDiagonal`. */
function withDiagonal({ noDiagonal, ...suite }: Options): Options {
  return noDiagonal === undefined ? suite : { ...suite, diagonal: !noDiagonal };
}

function asOptions(settings: RunSettings): Options {
  const { shard } = settings;
  const all: Options = { ...settings, shard: shard && `${shard.index}/${shard.count}` };
  const keys = [...Object.keys(TABLE), 'suites', 'programFolder'].filter(
    (key) => !UNSTORED_KEYS.includes(key) && all[key] !== undefined,
  );
  return Object.fromEntries(keys.map((key) => [key, all[key]]));
}

/** Applies `change` to each file name. Maps and routes that a caller of the library gave as values are left out. */
function withFiles(options: Options, change: (file: string) => string): Options {
  const entries = Object.entries(options).flatMap(([key, value]) => {
    if (key === 'suites') return [[key, (value as Options[]).map((suite) => withFiles(suite, change))]];
    const spec = TABLE[key];
    if (!spec?.namesFiles) return [[key, value]];
    if (typeof value === 'string') return [[key, change(value)]];
    const areFiles = Array.isArray(value) && value.every((item) => typeof item === 'string');
    return areFiles ? [[key, value.map((item) => withFile(item, spec, change))]] : [];
  });
  return Object.fromEntries(entries);
}

function withProgramFolder(options: Options, change: (folder: string) => string): Options {
  const { programFolder } = options;
  return typeof programFolder === 'string' ? { ...options, programFolder: change(programFolder) } : options;
}

function withFile(argument: string, { labels }: OptionSpec, change: (file: string) => string): string {
  if (labels === undefined) return change(argument);
  const { label, target } = splitLabel(argument, labels);
  return joinLabel({ label, target: change(target) });
}
