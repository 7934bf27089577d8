import type { Command } from 'commander';
import { z } from 'zod';
import { type AnyMap, discrete } from '../../maps/map.js';
import { hasChanges } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { OWN_CODE_OPTIONS } from '../../measure/entrants/own-code.js';
import type { Problem } from '../../problems/kind.js';
import { isPlain, kindOf, PLAIN_KIND, plainProblem } from '../../problems/kinds.js';
import { type Failed, isFailed } from '../../problems/solver.js';
import { EpochMaps } from '../../problems/verify/lookup.js';
import { visible } from '../../reports/document.js';
import { renderTerminal } from '../../reports/terminal.js';
import { Painter } from '../../reports/trace/painter.js';
import type { Screen } from '../../reports/trace/spots.js';
import { InputError, quote, suggest } from '../../util/errors.js';
import { formatCount, formatList } from '../../util/messages.js';
import { count, type OptionTable, parseOptions, type SettingsOf, toggle } from '../../util/options.js';
import { isFile } from '../../util/paths.js';
import { numeric } from '../../util/schema.js';
import type { Text } from '../../util/write.js';
import { COMMON, withFlags } from '../cli/flags.js';
import { examples, hasColour, print, tell, warn } from '../cli/output.js';
import { writeOutputFiles } from '../cli/output-files.js';
import { warnOfNoHeuristic } from '../run/no-heuristic.js';
import { RUN_OPTIONS } from '../run/options.js';
import { loadOneMap, placeFromFlag, withCommas } from '../suite/maps.js';
import { MAP_HEADINGS, MAP_OPTIONS, SUITE_OPTIONS } from '../suite/options.js';
import { loadSuite } from '../suite/suite.js';
import { animate } from './animate.js';
import type { Display, TraceSettings } from './display.js';
import { distanceWindow } from './distances.js';
import { namedEntrant, ownEntrant } from './entrant.js';
import { displayMeshSearch, requireFlagsForMesh } from './mesh.js';
import { displayPlan } from './plan.js';
import { displaySearch } from './search.js';
import { displayWalk } from './walk.js';

const PIPE_SCREEN: Screen = { columns: 200, rows: 105, colour: false };

const optionalText = z.string().optional();
const windowSchema = z
  .string()
  .regex(/^\d+,\d+,[1-9]\d*,[1-9]\d*$/, 'expected X,Y,W,H in whole numbers, such as 0,0,8,5');

/** These options exclude a user's own code, whose distances cannot be seen. */
const BUILT_INS_ONLY = ['algorithm', 'distances'];

interface Tracer {
  /** This algorithm is the default. */
  readonly algorithm: string;
  display(
    map: AnyMap,
    problem: Problem,
    entrant: Entrant,
    settings: TraceSettings,
  ): Promise<Display | Failed>;
}

/** Each kind of problem has a tracer, under its name. */
const TRACERS: Readonly<Record<string, Tracer>> = {
  trip: { algorithm: 'astar', display: displaySearch },
  reach: { algorithm: 'dijkstra', display: displaySearch },
  field: { algorithm: 'flow-field', display: displaySearch },
  tour: { algorithm: 'rdmo', display: displayWalk },
  agents: { algorithm: 'lacam', display: displayPlan },
};

const MESH_TRACER: Tracer = { algorithm: 'polyanya', display: displayMeshSearch };

function tracerOf(map: AnyMap, problem: Problem): Tracer {
  if (map.type === 'mesh') return MESH_TRACER;
  const tracer = TRACERS[problem.kind];
  if (tracer === undefined)
    throw new InputError(`trace cannot show a route with ${kindOf(problem).terms.parts}`);
  return hasChanges(problem) ? { ...tracer, display: displayWalk } : tracer;
}

const OPTIONS = {
  ...MAP_OPTIONS,
  algorithm: {
    flag: '--algorithm <id>',
    help: 'see "petwars-bench list" (default: astar; polyanya on a mesh; dijkstra for a movement range; flow-field for a field; rdmo for quests; lacam for agents)',
    schema: optionalText,
  },
  plugin: {
    ...OWN_CODE_OPTIONS.plugin,
    help: 'your own pathfinder or solver; a search is drawn where it calls map.neighbors',
    excludes: BUILT_INS_ONLY,
  },
  program: { ...OWN_CODE_OPTIONS.program, help: "your own program's path or plan", excludes: BUILT_INS_ONLY },
  gppc: { ...OWN_CODE_OPTIONS.gppc, help: "a competition entry's path", excludes: BUILT_INS_ONLY },
  timeout: {
    ...RUN_OPTIONS.timeout,
    help: 'the time limit for each call of your own code or of a solver (default: 60)',
  },
  prepareTimeout: {
    ...RUN_OPTIONS.prepareTimeout,
    help: 'the time limit for preparing the same (default: 600)',
  },
  from: {
    flag: '--from <place>',
    help: "X,Y on a grid or a mesh, a node's name on a graph, or LON,LAT on a road map",
    schema: optionalText,
  },
  to: { flag: '--to <place>', help: 'the goal, as for --from', schema: optionalText },
  route: {
    flag: '--route <name>',
    help: 'a named route, which may have a query, quests, changes or agents, in place of --from and --to',
    excludes: ['from', 'to'],
    schema: optionalText,
  },
  routes: { ...SUITE_OPTIONS.routes, help: "where --route is looked up (default: the built-in map's)" },
  agents: {
    ...SUITE_OPTIONS.agents,
    flag: '--agents <n>',
    excludes: ['from', 'to'],
    help: 'as in run: the first n routes of the file move at once',
  },
  delay: {
    flag: '--delay <ms>',
    help: 'the pause between frames (default: 60)',
    schema: numeric(z.number().min(0).max(60_000)).default(60),
  },
  step: {
    flag: '--step [n]',
    help: 'wait for a key, then take n steps (default: 1)',
    schema: z.preprocess((value) => (value === true ? 1 : value), count(1, 1e9)).optional(),
  },
  movementPoints: {
    flag: '--movement-points <n>',
    help: 'split the path into game turns',
    schema: numeric(z.number().positive()).optional(),
  },
  table: toggle('--table', 'print the steps as a table: relaxations, searches or time steps'),
  distances: {
    flag: '--distances <x,y,w,h>',
    help: 'print the path length to each cell of a window',
    excludes: ['table', 'out'],
    schema: z.string().transform(withCommas).pipe(windowSchema).optional(),
  },
  out: {
    flag: '--out <file>',
    help: 'FILE.svg, FILE.html (a replay) or FILE.trace.json (for Posthoc)',
    schema: z
      .string()
      .regex(/\.(svg|html?|trace\.json)$/i, 'the name must end in .svg, .html or .trace.json')
      .optional(),
  },
} satisfies OptionTable;

type Settings = SettingsOf<typeof OPTIONS>;

export function addTrace(program: Command): void {
  withFlags(program.command('trace'), OPTIONS, {
    [COMMON]: ['map', 'from', 'to', 'route', 'routes', 'algorithm', 'out'],
    'To change what is shown:': ['delay', 'step', 'movementPoints', 'table', 'distances'],
    'To trace your own code:': ['plugin', 'program', 'gppc', 'timeout', 'prepareTimeout'],
    ...MAP_HEADINGS,
  })
    .summary('show a search, a tour, a replan or a plan step by step')
    .description(
      'Show how a built-in algorithm or your own answers one route: animated on a terminal, as still frames in a pipe, or in a file.',
    )
    .addHelpText(
      'after',
      examples(
        'trace --route long --algorithm dijkstra',
        'trace --from 1,8 --to 13,4 --movement-points 10 --out long.svg',
        'trace --map example-graph --from A --to H --algorithm dijkstra --table',
        'trace --routes petwars-queries --route in-range --algorithm astar:limit=10',
        'trace --routes petwars-quests --route errands-1 --algorithm rdmo',
        'trace --routes petwars-changes --route random-1 --algorithm dstar-lite --out replan.svg',
        'trace --routes petwars-agents --route crowd-1 --out crowd.html',
        'trace --map rooms --route random-1 --plugin src/nav/bench.ts',
        'trace --from 1,8 --distances 0,5,7,5',
      ),
    )
    .action(showTrace);
}

async function showTrace(flags: unknown): Promise<void> {
  const settings = parseOptions(OPTIONS, flags);
  const { distances, movementPoints, out, table } = settings;
  const { map, start, problem, scenario } = await chooseRoute(settings);
  if (map.type === 'mesh') requireFlagsForMesh(map, settings);
  if (distances !== undefined) {
    if (problem && !isPlain(problem))
      throw new InputError('--distances takes only a start, and this route asks more; use --from');
    const { id } = namedEntrant(
      settings.algorithm ?? TRACERS.trip.algorithm,
      map,
      plainProblem({ start, goal: start }),
    );
    return print(() => distanceWindow(discrete(map), id, start, distances.split(',').map(Number)));
  }
  if (problem === undefined) throw new InputError('trace needs --to as well as --from');
  if (movementPoints !== undefined && kindOf(problem) !== PLAIN_KIND)
    throw new InputError(
      '--movement-points splits one path into turns, and this route does not ask for one path',
    );
  const tracer = tracerOf(map, problem);
  const hasOwnCode = [settings.plugin, settings.program, settings.gppc].flat().length > 0;
  if (hasOwnCode && table && tracer.display === displaySearch)
    throw new InputError('--table needs the distances of a search, which your own code does not show');
  const entrant = hasOwnCode
    ? await ownEntrant(settings, problem)
    : namedEntrant(settings.algorithm ?? tracer.algorithm, map, problem);
  if (entrant.foreign && table && map.type === 'mesh')
    throw new InputError(`--table needs the steps of a search, which ${entrant.id} does not show`);
  if (!hasOwnCode && isFile(String(settings.map))) warnOfNoHeuristic(map, [entrant.id], warn);

  const display = await tracer.display(map, problem, entrant, { ...settings, scenario });
  if (isFailed(display)) return fail(`${entrant.id}, ${display.status}: ${display.note}`);
  if (out !== undefined) {
    await writeOutputFiles({ [out]: fileContent(out, display) });
    tell(`Wrote ${out}`);
  }
  if (table) {
    await print((colour) => renderTerminal(display.table(), colour));
    await printLines(display.notes('table'));
  } else if (out !== undefined) await printLines([display.outcome, ...display.notes('file')]);
  else if (!(await play(display, settings))) return;
  if (display.fault !== undefined) await fail(`${entrant.id}, wrong: ${display.fault}`);
}

async function printLines(lines: readonly string[]): Promise<void> {
  await print(() => lines.map((line) => `${visible(line)}\n`).join(''));
}

async function fail(message: string): Promise<void> {
  await printLines([message]);
  process.exitCode = 1;
}

async function chooseRoute(
  settings: Settings,
): Promise<{ map: AnyMap; start: Place; problem?: Problem } & Pick<TraceSettings, 'scenario'>> {
  const { route: name, from, to } = settings;
  if (name !== undefined || (settings.routes !== undefined && from === undefined)) {
    const suite = await loadSuite({ ...settings, seed: 1 }, warn);
    const candidates = suite.flatMap(({ map, routes, updates }) =>
      routes.map((route) => ({ map, route, updates })),
    );
    const names = candidates.slice(0, 30).map(({ route }) => route.name);
    if (name === undefined && candidates.length > 1)
      throw new InputError(
        `trace needs --route to choose one of ${formatCount(candidates.length, 'route')}: ${formatList(candidates.map(({ route }) => route.name))}`,
      );
    const found = candidates.find(({ route }) => name === undefined || route.name === name);
    if (!found)
      throw new InputError(`--route: no route is called ${quote(name)}; ${suggest(String(name), names)}`);
    const { problem } = found.route;
    const map = await found.map.load();
    const { updates = [] } = found;
    if (problem.epoch === undefined) return { map, start: problem.start, problem };
    const asItStood = new EpochMaps(discrete(map), updates).at(problem.epoch.number);
    return { map: asItStood, start: problem.start, problem, scenario: { map, updates } };
  }
  const { map } = await loadOneMap(settings, warn);
  if (from === undefined) throw new InputError('trace needs --from and --to, or --route');
  const start = placeFromFlag(map, from, '--from');
  return {
    map,
    start,
    problem: to === undefined ? undefined : plainProblem({ start, goal: placeFromFlag(map, to, '--to') }),
  };
}

function fileContent(file: string, display: Display): Text {
  if (/\.json$/i.test(file)) return display.posthoc();
  return /\.svg$/i.test(file) ? display.svg() : display.page();
}

/** Plays the trace, and returns whether it was shown to the end. */
async function play(display: Display, { delay, step }: Settings): Promise<boolean> {
  const { stdout, stdin } = process;
  const screen = (): Screen =>
    stdout.isTTY
      ? { columns: stdout.columns || 80, rows: stdout.rows || 24, colour: hasColour() }
      : PIPE_SCREEN;
  const painter = new Painter(display.map);
  const isAnimated = stdout.isTTY && process.env.TERM !== 'dumb';
  if (isAnimated) {
    process.exitCode = await animate(
      painter,
      display.animation(step),
      screen,
      step && stdin.isTTY ? null : delay,
    );
    if (process.exitCode) return false;
  }
  await print(() => `${painter.paint(display.stills(isAnimated), screen()).join('\n')}\n`);
  await printLines(display.notes(isAnimated ? 'animation' : 'stills'));
  return true;
}
