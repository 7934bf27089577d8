import { dirname, extname, relative, sep } from 'node:path';
import { Argument, type Command } from 'commander';
import { z } from 'zod';
import { GRID_GENERATORS } from '../maps/generate/grids.js';
import { dimacsFiles, roadNetwork } from '../maps/generate/roads.js';
import type { ProblemGenerator } from '../problems/kind.js';
import { InputError, quote } from '../util/errors.js';
import { formatJson } from '../util/json.js';
import { shellQuote } from '../util/messages.js';
import {
  asFlags,
  count,
  flagOf,
  type OptionTable,
  parseOptions,
  type SettingsOf,
  toggle,
} from '../util/options.js';
import { isFile } from '../util/paths.js';
import { Random } from '../util/random.js';
import { COMMON, spellOptions, withFlags } from './cli/flags.js';
import { examples, print, tell, warn } from './cli/output.js';
import { type FileContent, writeNewFiles } from './cli/output-files.js';
import { checkMapSpec, generateGrid, MAP_SPEC_OPTIONS, optionsOfKind } from './suite/generated-maps.js';
import { type LoadedMap, loadOneMap } from './suite/maps.js';
import { MAP_HEADINGS, MAP_OPTIONS, RANDOM_OPTIONS } from './suite/options.js';
import { PROBLEM_GENERATORS, randomChangingTours } from './suite/problem-generators.js';
import { generateDefinitions, randomRouteRegion, refuseMesh } from './suite/random-routes.js';
import { rulesFromSettings } from './suite/route-files.js';

const OPTIONS = {
  ...MAP_OPTIONS,
  ...MAP_SPEC_OPTIONS,
  count: { flag: '--count <n>', help: 'how many routes (default: 20)', schema: count(1, 1e6).default(20) },
  ...Object.fromEntries(
    PROBLEM_GENERATORS.map(({ name, defaultSize, maxSize }) => [
      name,
      {
        flag: `--${name} <n>`,
        help: `how many ${name} each route has (default: ${defaultSize})`,
        schema: count(1, maxSize).optional(),
      },
    ]),
  ),
  ...RANDOM_OPTIONS,
  seed: { ...RANDOM_OPTIONS.seed, help: 'another seed gives another file (default: 1)' },
  out: {
    flag: '--out <file>',
    help: 'write to a file in place of stdout',
    schema: z.string().min(1).optional(),
  },
  force: toggle('--force', 'replace a different file that is at --out'),
} satisfies OptionTable;

type Settings = SettingsOf<typeof OPTIONS>;

interface OutputKind {
  readonly summary: string;
  /** These flags apply to this kind, beyond the flags that every kind takes. */
  readonly flags: readonly string[];
  /** Returns the text of the file at `--out` or, for several files, each file's content by its name. */
  make(settings: Settings): Promise<string | Record<string, FileContent>>;
}

const ROUTE_FLAGS = ['map', 'count', 'within', 'unitSize', 'asMesh'];
/** These two sizes may be given together, for tours with closures on the way. */
const COMBINED = ['quests', 'changes'];

const KINDS: Record<string, OutputKind> = {
  ...Object.fromEntries(
    Object.entries(GRID_GENERATORS).map(([name, { summary }]): [string, OutputKind] => [
      name,
      {
        summary,
        flags: optionsOfKind(name),
        make: async (settings) => gridFile(name, settings),
      },
    ]),
  ),
  roads: {
    summary: 'a road-like graph, as a DIMACS .gr and its .co (--nodes)',
    flags: optionsOfKind('roads'),
    make: roadFiles,
  },
  routes: {
    summary: 'reachable routes for --map, plain or with a --query',
    flags: [...ROUTE_FLAGS, 'unreachable', 'query'],
    make: (settings) =>
      routeFile('routes', settings, (level) => generateDefinitions(level, settings.count, settings)),
  },
  ...Object.fromEntries(PROBLEM_GENERATORS.map((generator) => [generator.name, sizedRouteKind(generator)])),
};

function sizedRouteKind({ name, summary, defaultSize, generate }: ProblemGenerator): OutputKind {
  const mayCombine = COMBINED.includes(name);
  return {
    summary,
    flags: [...ROUTE_FLAGS, ...(mayCombine ? COMBINED : [name])],
    make(settings) {
      const { count, seed } = settings;
      const sizeOf = (key: string): number | undefined =>
        (settings[key as keyof Settings] as number | undefined) ?? (key === name ? defaultSize : undefined);
      const [quests, changes] = COMBINED.map(sizeOf);
      const routes = (level: LoadedMap): object[] => {
        refuseMesh(level.map, name);
        const region = randomRouteRegion(level, settings);
        return quests && changes
          ? randomChangingTours(level.map, { count, size: quests, seed }, changes, region)
          : generate(level.map, { count, size: sizeOf(name) as number, seed }, region);
      };
      const given = quests && changes ? COMBINED : [name];
      return routeFile(name, settings, routes, given.map((key) => ` --${key} ${sizeOf(key)}`).join(''));
    },
  };
}

export function addGenerate(program: Command): void {
  const kinds = Object.entries(KINDS).map(([name, { summary }]) => `  ${name.padEnd(8)} ${summary}`);
  withFlags(program.command('generate'), OPTIONS, {
    [COMMON]: ['seed', 'out', 'force'],
    'To make a map:': Object.keys(MAP_SPEC_OPTIONS),
    'To make routes:': [
      'map',
      'count',
      ...PROBLEM_GENERATORS.map(({ name }) => name),
      ...Object.keys(RANDOM_OPTIONS),
    ],
    ...MAP_HEADINGS,
  })
    .summary('write a seeded map or route file')
    .description('Write a seeded map or route file. The same seed gives the same file on every machine.')
    .addArgument(new Argument('<kind>', 'see below').choices(Object.keys(KINDS)))
    .addHelpText('after', `\nKinds:\n${kinds.join('\n')}`)
    .addHelpText(
      'after',
      examples(
        'generate rooms --size 128x96 --seed 7 --out rooms.json',
        'generate roads --nodes 100000 --out roads.gr',
        'generate agents --map rooms.json --agents 200 --count 5 --out agents.json',
        'generate routes --map rooms.json --count 100 --out rooms-routes.json',
      ),
    )
    .action(generate);
}

async function generate(name: string, flags: Record<string, unknown>): Promise<void> {
  const kind = KINDS[name];
  const inapplicable = Object.values(KINDS)
    .flatMap((other) => other.flags)
    .find((flag) => flag in flags && !kind.flags.includes(flag));
  if (inapplicable) throw new InputError(`${flagOf(inapplicable)} does not apply to generate ${name}`);
  const settings = parseOptions(OPTIONS, flags);
  const { out, force } = settings;
  const wanted = name === 'roads' ? '.gr' : '.json';
  if (out !== undefined && ![wanted, ''].includes(extname(out).toLowerCase())) {
    throw new InputError(
      `--out: generate ${name} writes a ${wanted} file, so it cannot be called ${quote(out)}`,
    );
  }
  const output = await kind.make(settings);
  if (typeof output === 'string' && out === undefined) return print(() => output);
  const files = typeof output === 'string' ? { [out as string]: output } : output;
  await writeNewFiles(files, force);
  tell(`Wrote ${Object.keys(files).join(' and ')}`);
}

async function roadFiles({ nodes, seed, out }: Settings): Promise<Record<string, FileContent>> {
  if (out === undefined) throw new InputError('generate roads writes two files, so it needs --out FILE.gr');
  const { gr, co } = dimacsFiles(
    roadNetwork(nodes, new Random(seed)),
    `generate roads --nodes ${nodes} --seed ${seed}`,
  );
  const stem = out.replace(/\.gr$/i, '');
  return { [/\.gr$/i.test(out) ? out : `${stem}.gr`]: gr, [`${stem}.co`]: co };
}

function gridFile(kind: string, settings: Settings): string {
  const spec = { ...settings, kind };
  asFlags(() => checkMapSpec(spec));
  return formatJson(generateGrid(spec), 2);
}

/** `sizeFlag` goes into the file's description. */
async function routeFile(
  kind: string,
  settings: Settings,
  makeRoutes: (level: LoadedMap) => object[],
  sizeFlag = '',
): Promise<string> {
  const routes = makeRoutes(await loadOneMap(settings, warn));
  const randomFlags = spellOptions(RANDOM_OPTIONS, settings).map(shellQuote).join(' ');
  const description = `generate ${kind} --count ${settings.count}${sizeFlag} ${randomFlags}`;
  return formatJson(
    { map: mapReference(settings), description, rules: rulesFromSettings(settings), routes },
    2,
  );
}

/** A route file names its map relative to itself, with forward slashes on every system. */
function mapReference({ map = 'petwars', out = 'routes.json' }: Settings): string {
  return isFile(map as string) ? relative(dirname(out), map as string).replaceAll(sep, '/') : (map as string);
}
