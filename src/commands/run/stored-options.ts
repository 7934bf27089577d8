import { join, relative, sep } from 'node:path';
import { withoutCommands } from '../../results/stored-commands.js';
import type { OptionSpec, OptionTable } from '../../util/options.js';
import { isFile, joinLabel, publicPath, splitLabel, withPublicPaths } from '../../util/paths.js';
import { RUN_OPTIONS, type Settings } from './options.js';

type Options = Record<string, unknown>;

const TABLE: OptionTable = RUN_OPTIONS;
/** They say where the results go, or where the options came from, not what is run. */
const UNSTORED = ['out', 'force', 'resume', 'config'];

/** For `results.json`, which gets published, so it holds no full path. */
export function publicOptions(settings: Settings, project: string): Options {
  const program = settings.program.map((command) => withPublicPaths(command, project));
  const options = withFiles(asOptions({ ...settings, program }), (file) => publicPath(file, project));
  return withoutCommands(withProgramFolder(options, (folder) => publicPath(folder, project)));
}

/** For the journal, which must lead back to every file. The programs are asked for again. */
export function resumableOptions(settings: Settings, project: string): Options {
  const inProject = (path: string): string => relative(project, path).replaceAll(sep, '/');
  const options = withFiles(asOptions({ ...settings, program: [] }), (file) =>
    isFile(file) ? inProject(file) : file,
  );
  return withProgramFolder(options, inProject);
}

/** What is not a file in the project is a built-in name, or else is looked for from here. */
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

function asOptions(settings: Settings): Options {
  const { shard } = settings;
  const all: Options = { ...settings, shard: shard && `${shard.index}/${shard.count}` };
  const keys = [...Object.keys(TABLE), 'suites', 'programFolder'].filter(
    (key) => !UNSTORED.includes(key) && all[key] !== undefined,
  );
  return Object.fromEntries(keys.map((key) => [key, all[key]]));
}

/** A map or routes that a program gave as values are left out: they are no files. */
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
