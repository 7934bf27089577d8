import type { Command } from 'commander';
import { z } from 'zod';
import { prepareSearch } from '../../algorithms/pathfinders/registry.js';
import { recordBuiltIn } from '../../algorithms/recording.js';
import { Playback, Trace } from '../../algorithms/trace.js';
import type { AnyMap } from '../../maps/map.js';
import type { SearchProblem } from '../../maps/route.js';
import type { Place } from '../../maps/types.js';
import { pathfinders } from '../../measure/entrants/built-ins.js';
import { catalogue, findByBase, whyNotProblem } from '../../measure/entrants/catalogue.js';
import { OWN_CODE_OPTIONS } from '../../measure/entrants/own-code.js';
import { isPlain, isSearchProblem, plainProblem } from '../../problems/kinds.js';
import { visible } from '../../reports/document.js';
import { replayPage } from '../../reports/html/replay.js';
import { requireScene } from '../../reports/scenes/lookup.js';
import { renderTerminal } from '../../reports/terminal.js';
import { FramePainter, type Screen } from '../../reports/trace/frame.js';
import { posthocTrace } from '../../reports/trace/posthoc.js';
import { traceSvg } from '../../reports/trace/svg.js';
import {
  type GameTurn,
  relaxationTable,
  splitIntoTurns,
  traceCounts,
  turnLines,
} from '../../reports/trace/text.js';
import { InputError, quote, suggest } from '../../util/errors.js';
import { formatList } from '../../util/messages.js';
import { count, type OptionTable, parseOptions, type SettingsOf, toggle } from '../../util/options.js';
import { splitId } from '../../util/parameters.js';
import { isFile } from '../../util/paths.js';
import { numeric } from '../../util/schema.js';
import type { Text } from '../../util/write.js';
import { COMMON, withFlags } from '../cli/flags.js';
import { examples, hasColour, ProgressBar, print, tell, warn } from '../cli/output.js';
import { writeOutputFiles } from '../cli/output-files.js';
import { warnOfNoHeuristic } from '../run/no-heuristic.js';
import { RUN_OPTIONS } from '../run/options.js';
import { loadOneMap, nodeFromFlag, withCommas } from '../suite/maps.js';
import { MAP_HEADINGS, MAP_OPTIONS, SUITE_OPTIONS } from '../suite/options.js';
import { loadSuite } from '../suite/suite.js';
import { animate } from './animate.js';
import { distanceWindow } from './distances.js';

const MAX_FRAMES = 200;
const PIPE_SCREEN: Screen = { columns: 200, rows: 105, colour: false };

const optionalText = z.string().optional();
const windowSchema = z
  .string()
  .regex(/^\d+,\d+,[1-9]\d*,[1-9]\d*$/, 'expected X,Y,W,H in whole numbers, such as 0,0,8,5');

/** These options exclude a user's own code, whose distances cannot be seen. */
const BUILT_INS_ONLY = ['algorithm', 'table', 'distances'];

const OPTIONS = {
  ...MAP_OPTIONS,
  algorithm: {
    flag: '--algorithm <id>',
    help: 'see "petwars-bench list" (default: astar; dijkstra for a movement range; flow-field for a field)',
    schema: optionalText,
  },
  plugin: {
    ...OWN_CODE_OPTIONS.plugin,
    help: 'your own pathfinder; its search is drawn where it calls map.neighbors',
    excludes: BUILT_INS_ONLY,
  },
  program: { ...OWN_CODE_OPTIONS.program, help: "your own program's path", excludes: BUILT_INS_ONLY },
  gppc: { ...OWN_CODE_OPTIONS.gppc, help: "a competition entry's path", excludes: BUILT_INS_ONLY },
  timeout: { ...RUN_OPTIONS.timeout, help: 'the time limit for each call of your own code (default: 60)' },
  prepareTimeout: {
    ...RUN_OPTIONS.prepareTimeout,
    help: 'the time limit for preparing your own code (default: 600)',
  },
  from: {
    flag: '--from <place>',
    help: "X,Y on a grid, a node's name on a graph, or LON,LAT on a road map",
    schema: optionalText,
  },
  to: { flag: '--to <place>', help: 'the goal, as for --from', schema: optionalText },
  route: {
    flag: '--route <name>',
    help: 'a named route, which may have a query, in place of --from and --to',
    excludes: ['from', 'to'],
    schema: optionalText,
  },
  routes: { ...SUITE_OPTIONS.routes, help: "where --route is looked up (default: the built-in map's)" },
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
  table: toggle('--table', 'print the relaxation table'),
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
    .summary('show one search step by step')
    .description(
      'Show one search of a built-in pathfinder or your own: animated on a terminal, as its last frame in a pipe, or in a file.',
    )
    .addHelpText(
      'after',
      examples(
        'trace --route long --algorithm dijkstra',
        'trace --from 1,8 --to 13,4 --movement-points 10 --out long.svg',
        'trace --map example-graph --from A --to H --algorithm dijkstra --table',
        'trace --routes petwars-queries --route in-range --algorithm astar:limit=10',
        'trace --map rooms --route random-1 --plugin src/nav/bench.ts',
        'trace --from 1,8 --distances 0,5,7,5',
      ),
    )
    .action(showTrace);
}

function defaultAlgorithm(problem: SearchProblem | undefined): string {
  if (problem && 'starts' in problem) return 'flow-field';
  return problem && 'reach' in problem ? 'dijkstra' : 'astar';
}

function traceBuiltIn(map: AnyMap, algorithm: string, problem: SearchProblem): Trace {
  const builtIns = catalogue().filter(({ source }) => source === pathfinders.name);
  const reason = whyNotProblem(findByBase(algorithm, builtIns), problem);
  if (reason !== undefined) {
    const able = builtIns.flatMap((entrant) => (whyNotProblem(entrant, problem) ? [] : entrant.id));
    throw new InputError(`${algorithm} cannot take this route: ${reason}; use ${formatList(able)}`);
  }
  const bar = new ProgressBar();
  try {
    const search = prepareSearch(algorithm, map, (share) =>
      bar.show(Math.floor(100 * share), 100, `of ${algorithm}'s index`),
    );
    return new Trace(map, algorithm, problem, recordBuiltIn(map, algorithm, problem, search));
  } finally {
    bar.stop();
  }
}

async function showTrace(flags: unknown): Promise<void> {
  const settings = parseOptions(OPTIONS, flags);
  const { distances, movementPoints, out, table } = settings;
  const { map, start, problem } = await chooseRoute(settings);
  const algorithm = settings.algorithm ?? defaultAlgorithm(problem);
  if (catalogue().some(({ id, source }) => id === splitId(algorithm)[0] && source !== pathfinders.name))
    throw new InputError(`--algorithm: only built-in pathfinders can be traced, and ${algorithm} is not one`);
  if (distances !== undefined && problem && !isPlain(problem))
    throw new InputError('--distances takes only a start, and this route asks more; use --from');
  if (distances !== undefined)
    return print(() => distanceWindow(map, algorithm, start, distances.split(',').map(Number)));
  if (problem === undefined) throw new InputError('trace needs --to as well as --from');
  if (movementPoints !== undefined && ('reach' in problem || 'starts' in problem))
    throw new InputError(
      '--movement-points splits one path into turns, and this route does not ask for one path',
    );

  const hasOwnCode = [settings.plugin, settings.program, settings.gppc].flat().length > 0;
  if (!hasOwnCode && isFile(String(settings.map))) warnOfNoHeuristic(map, [algorithm], warn);
  const trace = hasOwnCode
    ? await (await import('./own-code.js')).traceOwnCode(map, problem, settings)
    : traceBuiltIn(map, algorithm, problem);
  if (!(trace instanceof Trace)) return fail(`${trace.id}, ${trace.status}: ${trace.note}`);
  const turns =
    movementPoints === undefined || trace.fault !== undefined ? [] : splitIntoTurns(trace, movementPoints);
  if (out !== undefined) {
    await writeOutputFiles({ [out]: fileContent(out, trace, turns) });
    tell(`Wrote ${out}`);
  }
  if (table) await print((colour) => renderTerminal(relaxationTable(trace), colour));
  else if (out !== undefined) await print(() => `${traceCounts(trace)}\n`);
  else if (!(await play(trace, turns, settings))) return;
  await print(() =>
    turnLines(turns)
      .map((line) => `${visible(line)}\n`)
      .join(''),
  );
  if (trace.fault !== undefined) await fail(`${trace.algorithm}, wrong: ${trace.fault}`);
}

async function fail(message: string): Promise<void> {
  await print(() => `${visible(message)}\n`);
  process.exitCode = 1;
}

async function chooseRoute(
  settings: Settings,
): Promise<{ map: AnyMap; start: Place; problem?: SearchProblem }> {
  const { route: name, from, to } = settings;
  if (name !== undefined) {
    const suite = await loadSuite({ ...settings, seed: 1 }, warn);
    const candidates = suite.flatMap(({ map, routes }) => routes.map((route) => ({ map, route })));
    const found = candidates.find(({ route }) => route.name === name);
    if (!found)
      throw new InputError(
        `--route: no route is called ${quote(name)}; ${suggest(
          name,
          candidates.slice(0, 30).map(({ route }) => route.name),
        )}`,
      );
    const { problem } = found.route;
    if (!isSearchProblem(problem))
      throw new InputError(
        `--route: ${quote(name)} has quests, agents or changes, which trace does not show; report draws them`,
      );
    return { map: await found.map.load(), start: problem.start, problem };
  }
  const { map } = await loadOneMap(settings, warn);
  if (from === undefined) throw new InputError('trace needs --from and --to, or --route');
  const toPlace = (text: string, flag: string): Place => map.placeOf(nodeFromFlag(map, text, flag));
  const start = toPlace(from, '--from');
  return {
    map,
    start,
    problem: to === undefined ? undefined : plainProblem({ start, goal: toPlace(to, '--to') }),
  };
}

function fileContent(file: string, trace: Trace, turns: readonly GameTurn[]): Text {
  if (/\.json$/i.test(file)) return posthocTrace(trace);
  return (/\.svg$/i.test(file) ? traceSvg : replayPage)(requireScene(trace.map), trace, turns);
}

/** Plays the search, and returns whether it was shown to the end. */
async function play(trace: Trace, turns: readonly GameTurn[], { delay, step }: Settings): Promise<boolean> {
  const { stdout, stdin } = process;
  const screen = (): Screen =>
    stdout.isTTY
      ? { columns: stdout.columns || 80, rows: stdout.rows || 24, colour: hasColour() }
      : PIPE_SCREEN;
  const painter = new FramePainter(trace, turns);
  const playback = new Playback(trace);
  if (stdout.isTTY && process.env.TERM !== 'dumb') {
    const pace = {
      stepsPerFrame: step ?? Math.ceil(trace.steps.length / MAX_FRAMES),
      delayMs: step && stdin.isTTY ? null : delay,
    };
    process.exitCode = await animate(painter, playback, screen, pace);
    if (process.exitCode) return false;
  }
  await print(() => `${painter.paint(playback.advance(Infinity), screen()).join('\n')}\n`);
  return true;
}
