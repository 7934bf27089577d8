import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { describeFailure, describePass, lastRouteOf } from '../check/account.js';
import { spellScope } from '../check/advice.js';
import { type CheckResult, check, timeoutSecondsOn } from '../check/check.js';
import { EVIDENCE_FILES, replayCommand, saveFailure } from '../check/evidence.js';
import { BLANK_GRADE, GRADE_FORMATS, type Grade, wasChecked } from '../check/grades.js';
import { type Applicant, entrantOf } from '../entrants/applicants.js';
import { withSingleFiles } from '../entrants/arguments.js';
import { gatherApplicants, requireLoadable } from '../entrants/catalogue.js';
import type { Entrant } from '../entrants/entrant.js';
import { OWN_CODE_OPTIONS } from '../entrants/options.js';
import {
  count,
  type OptionTable,
  parseOptions,
  type SettingsOf,
  seconds,
  toggle,
} from '../formats/options.js';
import { InputError, quote } from '../model/errors.js';
import { type AnyMap, whyNotPlainGrid } from '../model/map.js';
import { visible } from '../reports/document.js';
import { makeDefaultFolder, slug } from '../results/folder.js';
import { RUN_OPTIONS } from '../run/options.js';
import { MAP_OPTIONS } from '../suite/options.js';
import { loadOneMap } from '../suite/suite.js';
import { inspector } from '../timing/inspect.js';
import { printingRelay } from '../timing/printing.js';
import { spellOptions, withFlags } from './flags.js';
import { examples, print, tell, warn } from './output.js';
import { ProgressBar } from './progress-bar.js';

const DEFAULT_MAPS = 300;
const DEFAULT_ROUTES = 5000;
/** A call's limit here is short, but loading a pathfinder may take longer. */
const LOADING_SECONDS = 10;

const FORMATS = Object.keys(GRADE_FORMATS) as (keyof typeof GRADE_FORMATS)[];

const OPTIONS = {
  ...OWN_CODE_OPTIONS,
  algorithms: { ...RUN_OPTIONS.algorithms, help: 'built-in algorithms or peers to check' },
  ...MAP_OPTIONS,
  map: { ...MAP_OPTIONS.map, help: 'your own level, in place of generated maps' },
  corners: { ...MAP_OPTIONS.corners, help: 'always diagonals, with this corner rule' },
  plain: toggle('--plain', 'walls and floor only, with moves of 1 and √2'),
  count: {
    flag: '--count <n>',
    help: `maps for each pathfinder (default: ${DEFAULT_MAPS}); with --map, routes (default: ${DEFAULT_ROUTES})`,
    schema: count(1, 1e7).optional(),
  },
  seed: { ...RUN_OPTIONS.seed, help: 'picks the maps and routes (default: 1)' },
  timeout: {
    ...RUN_OPTIONS.timeout,
    help: 'for each call (default: 1, and up to 60 on large maps)',
    schema: seconds.optional(),
  },
  format: {
    flag: '--format <format>',
    help: 'of the closing lines, one for each pathfinder (default: table)',
    choices: FORMATS,
    schema: z.enum(FORMATS).default('table'),
  },
  out: {
    ...RUN_OPTIONS.out,
    help: 'where a failure is saved (default: results/check-<algorithm>-<UTC time>)',
  },
  force: toggle('--force', 'replace a failure that is in --out'),
} satisfies OptionTable;

type Settings = SettingsOf<typeof OPTIONS>;

export function addCheck(program: Command): void {
  withFlags(program.command('check'), OPTIONS)
    .summary('try pathfinders on random maps or your own, and shrink the first failure')
    .description(
      'Try pathfinders on seeded random maps, or on your own level. The first failure of each is shrunk, drawn and saved; the exit code is then 1.',
    )
    .addHelpText(
      'after',
      examples(
        'check --plugin src/nav/bench.ts --plain --corners no-cut',
        'check --plugin src/nav/bench.ts --map level.tmx',
        'check --program "python3 my_astar.py"',
        'check --plugin submissions --format csv',
        'check --algorithms easystar,pathfinding/jps --count 2000',
      ),
    )
    .action(checkAll);
}

async function checkAll(flags: unknown): Promise<void> {
  const settings = await withSingleFiles(parseOptions(OPTIONS, flags));
  const level = await loadLevel(settings);
  const applicants = await gatherApplicants(settings.algorithms ?? [], {
    settings,
    project: process.cwd(),
    inspect: inspector(Math.max(LOADING_SECONDS, settings.timeout ?? 0)),
  });
  if (applicants.length === 0)
    throw new InputError('check needs --plugin FILE, --program COMMAND or --algorithms A');
  const folders = foldersFor(applicants, settings);

  const grades: Grade[] = [];
  for (const [index, applicant] of applicants.entries()) {
    const { grade, account } = await assess(applicant, folders[index], level, settings);
    if (applicants.length === 1 && !wasChecked(grade)) throw new InputError(grade.note as string);
    if (settings.format === 'table') await print(() => `${account.map(visible).join('\n')}\n`);
    else for (const line of account) tell(line);
    grades.push(grade);
  }
  // On a terminal, one pathfinder's account is its line.
  if (settings.format !== 'table') await print((colour) => GRADE_FORMATS[settings.format](grades, colour));
  else if (grades.length > 1) await print((colour) => `\n${GRADE_FORMATS.table(grades, colour)}`);
  process.exitCode = grades.some(wasChecked) ? Number(grades.some(({ status }) => status !== 'passed')) : 2;
}

async function loadLevel(settings: Settings): Promise<AnyMap | undefined> {
  if (settings.map === undefined) return undefined;
  const level = await loadOneMap(settings, warn);
  const reason = settings.plain ? whyNotPlainGrid(level) : undefined;
  if (reason !== undefined)
    throw new InputError(`--plain: ${quote(level.name)} is more than walls and floor: ${reason}`);
  return level;
}

/** Under `--out`, where each one's failure would go. It fails now if one is taken. */
function foldersFor(applicants: readonly Applicant[], { out, force }: Settings): (string | undefined)[] {
  if (out === undefined) return [];
  const slugs = applicants.map(({ id }) => slug(id));
  // A slug has no underscore, so a numbered one is nobody else's.
  const distinct = slugs.map((name, index) =>
    slugs.indexOf(name) === index ? name : `${name}_${index + 1}`,
  );
  const folders = applicants.length > 1 ? distinct.map((name) => join(out, name)) : [out];
  for (const folder of force ? [] : folders) {
    const taken = Object.values(EVIDENCE_FILES).find((file) => existsSync(join(folder, file)));
    if (taken)
      throw new InputError(`${folder}: already holds ${taken}; choose another --out, or use --force`);
  }
  return folders;
}

interface Assessment {
  readonly grade: Grade;
  readonly account: string[];
}

async function assess(
  applicant: Applicant,
  folder: string | undefined,
  level: AnyMap | undefined,
  settings: Settings,
): Promise<Assessment> {
  const { id, target = null } = applicant;
  const blank = { ...BLANK_GRADE, algorithm: id, source: target };
  const entrant = pathfinderOf(applicant);
  if (typeof entrant === 'string')
    return { grade: { ...blank, note: entrant }, account: [`${id}: not checked: ${entrant}`] };

  const result = await checkWithProgress(entrant, level, settings);
  const { finding, diagnosis, maps, routes } = result;
  if (finding.kind === 'unsupported') {
    const what = level ? `does not support ${quote(level.name)}` : 'supports none of the random maps';
    const note = `${id} ${what}, so nothing was checked: ${finding.note}`;
    return { grade: { ...blank, status: 'unsupported', note }, account: [note] };
  }
  if (finding.kind === 'passed' || diagnosis === undefined)
    return {
      grade: { ...blank, status: 'passed', maps, routes },
      account: [describePass(id, result, level)],
    };

  const { shrunk, passesWith } = diagnosis;
  const saved = folder ?? (await makeDefaultFolder(`check ${id}`));
  await saveFailure(shrunk, saved);
  const mapFlags = shrunk.definition ? [] : spellOptions(MAP_OPTIONS, settings);
  const grade: Grade = {
    ...blank,
    status: shrunk.status,
    maps,
    routes,
    note: `from ${lastRouteOf(shrunk)}`,
    passesWith: passesWith ? spellScope(passesWith).join(' ') : null,
    saved,
    replay: replayCommand(entrant, saved, mapFlags, timeoutSecondsOn(shrunk.map, settings.timeout)),
  };
  return { grade, account: describeFailure(grade, finding, diagnosis, level) };
}

/** Or why it cannot be checked. */
function pathfinderOf(applicant: Applicant): Entrant | string {
  try {
    const entrant = entrantOf(applicant);
    requireLoadable([entrant], process.cwd());
    const { id, solves } = entrant;
    return solves === 'trips' ? entrant : `${id} plans ${solves}, and check tries only pathfinders`;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

async function checkWithProgress(
  entrant: Entrant,
  level: AnyMap | undefined,
  settings: Settings,
): Promise<CheckResult> {
  const { plain, corners, diagonal, seed, timeout, count = level ? DEFAULT_ROUTES : DEFAULT_MAPS } = settings;
  const bar = new ProgressBar();
  let lastDone = 0;
  const onProgress = (stage: string, done = lastDone): void => {
    lastDone = done;
    bar.show(done, count, `${level ? 'routes' : 'maps'}, ${visible(entrant.id)}: ${stage}`);
  };
  const scope = { plain, corners, diagonal };
  const observer = { onPrint: printingRelay(warn, settings), onProgress };
  return check(entrant, { level, scope, count, seed, timeout }, observer).finally(() => bar.stop());
}
