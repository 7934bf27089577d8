import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { whyNotPlainGrid } from '../../maps/map.js';
import { loadEntrants } from '../../measure/entrants/catalogue.js';
import type { LoadResult } from '../../measure/entrants/own-code.js';
import { withSingleFiles } from '../../measure/entrants/own-code.js';
import { inspector } from '../../measure/runner.js';
import { visible } from '../../reports/document.js';
import { slug } from '../../results/folder.js';
import { InputError, quote } from '../../util/errors.js';
import { parseOptions } from '../../util/options.js';
import { COMMON, withFlags } from '../cli/flags.js';
import { examples, print, tell, warn } from '../cli/output.js';
import { requireReplaceable } from '../cli/output-files.js';
import { loadOneMap } from '../suite/maps.js';
import { MAP_HEADINGS } from '../suite/options.js';
import { randomRouteRegion } from '../suite/random-routes.js';
import type { CheckedLevel } from './checked-kind.js';
import { scopeFlags } from './diagnosis.js';
import { gradeEntrant } from './grade-entrant.js';
import { GRADE_FORMATS, type Grade, wasChecked } from './grades.js';
import { CHECK_OPTIONS, hasMeshes, type Settings } from './options.js';
import { FAILURE_FILES } from './report.js';

/** A call's limit here is short, but loading a pathfinder may take longer. */
const LOADING_SECONDS = 10;

export function addCheck(program: Command): void {
  withFlags(program.command('check'), CHECK_OPTIONS, {
    [COMMON]: ['plugin', 'program', 'map', 'plain', 'count', 'format', 'out'],
    ...MAP_HEADINGS,
  })
    .summary(
      'try pathfinders or solvers for many agents on random maps or your own, and shrink the first failure',
    )
    .description(
      'Try pathfinders, or solvers for many agents, on seeded random maps, or on your own level. The first failure of each is shrunk, drawn and saved; the exit code is then 1.',
    )
    .addHelpText(
      'after',
      examples(
        'check --plugin src/nav/bench.ts --plain --corners no-cut',
        'check --plugin src/nav/bench.ts --map level.tmx',
        'check --plugin src/nav/navmesh.ts --as-mesh',
        'check --program "python3 my_astar.py"',
        'check --plugin submissions --format csv',
        'check --plugin my-cbs.js --algorithms cbs',
        'check --algorithms easystar,pathfinding/jps --count 2000',
      ),
    )
    .action(checkAll);
}

async function checkAll(flags: unknown): Promise<void> {
  const settings = await withSingleFiles(parseOptions(CHECK_OPTIONS, flags));
  const level = await loadLevel(settings);
  if (hasMeshes(level, settings)) refuseGridRules(level, settings);
  const loadResults = await loadEntrants(settings.algorithms ?? [], {
    settings,
    project: process.cwd(),
    inspect: inspector(Math.max(LOADING_SECONDS, settings.timeout ?? 0)),
  });
  if (loadResults.length === 0)
    throw new InputError('check needs --plugin FILE, --program COMMAND or --algorithms A');
  const folders = foldersFor(loadResults, settings);

  const grades: Grade[] = [];
  for (const [index, loadResult] of loadResults.entries()) {
    const { grade, report } = await gradeEntrant(loadResult, folders[index], level, settings);
    if (loadResults.length === 1 && !wasChecked(grade)) throw new InputError(grade.note as string);
    if (settings.format === 'table') await print(() => `${report.map(visible).join('\n')}\n`);
    else for (const line of report) tell(line);
    grades.push(grade);
  }
  // In the table format, a single pathfinder's report says all that its grade would.
  if (settings.format !== 'table') await print((colour) => GRADE_FORMATS[settings.format](grades, colour));
  else if (grades.length > 1) await print((colour) => `\n${GRADE_FORMATS.table(grades, colour)}`);
  process.exitCode = grades.some(wasChecked) ? Number(grades.some(({ status }) => status !== 'passed')) : 2;
}

async function loadLevel(settings: Settings): Promise<CheckedLevel | undefined> {
  if (settings.map === undefined && settings.unitSize !== undefined)
    throw new InputError('--unit-size needs --map: generated maps are made for a unit of one cell');
  if (settings.map === undefined) return undefined;
  const loaded = await loadOneMap(settings, warn);
  const level = loaded.map;
  const reason = settings.plain && level.type !== 'mesh' ? whyNotPlainGrid(level) : undefined;
  if (reason !== undefined)
    throw new InputError(`--plain: ${quote(level.name)} is more than walls and floor: ${reason}`);
  return { map: level, region: randomRouteRegion(loaded, settings) };
}

/** The loader of a level has already warned of `--corners` and `--no-diagonal`, as it does in every command. */
function refuseGridRules(level: CheckedLevel | undefined, settings: Settings): void {
  const [flag] = scopeFlags(level ? { ...settings, corners: undefined, diagonal: true } : settings);
  if (flag) throw new InputError(`${flag} does not apply to meshes, on which a path may take any angle`);
}

/** Returns the folder under `--out` for each entrant's failure. Throws before any check if a folder is taken. */
function foldersFor(loadResults: readonly LoadResult[], { out, force }: Settings): (string | undefined)[] {
  if (out === undefined) return [];
  const slugs = loadResults.map(({ id }) => slug(id));
  // A slug has no underscore, so a numbered slug cannot clash with another.
  const distinct = slugs.map((name, index) =>
    slugs.indexOf(name) === index ? name : `${name}_${index + 1}`,
  );
  const folders = loadResults.length > 1 ? distinct.map((name) => join(out, name)) : [out];
  for (const folder of folders) {
    for (const file of Object.values(FAILURE_FILES)) {
      requireReplaceable(join(folder, file));
      if (!force && existsSync(join(folder, file)))
        throw new InputError(`${folder}: already holds ${file}; choose another --out, or use --force`);
    }
  }
  return folders;
}
