import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { MAP_READERS, ROUTE_READERS } from '../formats/registry.js';
import { catalogue, chooseEntrants } from '../measure/entrants/catalogue.js';
import type { Entrant } from '../measure/entrants/entrant.js';
import { OWN_CODE_OPTIONS, withSingleFiles } from '../measure/entrants/own-code.js';
import { rangeOf } from '../measure/entrants/parameters.js';
import { ENTRANT_SOURCES } from '../measure/entrants/registry.js';
import { inspector } from '../measure/runner.js';
import { PLAIN_KIND } from '../problems/kinds.js';
import { type DocumentBlock, heading } from '../reports/document.js';
import { renderMarkdown } from '../reports/markdown.js';
import { EXPORTERS } from '../reports/run-formats.js';
import { renderTerminal } from '../reports/terminal.js';
import { NONE } from '../reports/units.js';
import { BUILT_IN_RUNS } from '../results/read.js';
import { formatJson } from '../util/json.js';
import { type OptionTable, parseOptions } from '../util/options.js';
import { type BuiltInKind, builtInFile, builtInNames } from '../util/paths.js';
import { withFlags } from './cli/flags.js';
import { examples, formatOption, print } from './cli/output.js';

interface Section {
  /** The name is the section's key in JSON. */
  readonly name: string;
  readonly title: string;
  readonly lines: Record<string, string>[];
}

const OPTIONS = {
  plugin: { ...OWN_CODE_OPTIONS.plugin, help: "also list this plug-in's parameters" },
  program: { ...OWN_CODE_OPTIONS.program, help: "also list this program's parameters" },
} satisfies OptionTable;

const LOADING_SECONDS = 60;

export function addList(program: Command): void {
  withFlags(program.command('list'), OPTIONS)
    .summary('list the algorithms, the built-in maps and the formats')
    .description(
      'List the algorithms with their guarantees, queries and parameters, the built-in maps and the formats.',
    )
    .addOption(formatOption(['table', 'markdown', 'json']))
    .addHelpText('after', examples('list', 'list --format json', 'list --plugin src/nav/bench.ts'))
    .action(async ({ format, ...flags }: { format: string }): Promise<void> => {
      const own = await chooseEntrants([], {
        settings: await withSingleFiles({ ...parseOptions(OPTIONS, flags), gppc: [] }),
        project: process.cwd(),
        inspect: inspector(LOADING_SECONDS),
      });
      const all = sections([...catalogue(), ...own]);
      return print((colour) => {
        if (format === 'json')
          return formatJson(Object.fromEntries(all.map(({ name, lines }) => [name, lines])), 2);
        return format === 'markdown' ? renderMarkdown(toBlocks(all)) : renderTerminal(toBlocks(all), colour);
      });
    });
}

function parameterLines({ id, parameters, foreign }: Entrant): Record<string, string>[] {
  if (foreign && parameters === undefined)
    return [
      { id, parameter: NONE, range: NONE, default: NONE, what: 'It declares none, so it is handed any' },
    ];
  return Object.entries(parameters ?? {}).map(([name, parameter]) => ({
    id,
    parameter: name,
    range: rangeOf(parameter),
    default: String(parameter.default ?? NONE),
    what: parameter.help ?? '',
  }));
}

function sections(entrants: readonly Entrant[]): Section[] {
  const builtIns = (kind: BuiltInKind): Record<string, string>[] =>
    builtInNames(kind).map((name) => ({
      name,
      what: JSON.parse(readFileSync(builtInFile(kind, name) as string, 'utf8')).description,
    }));
  const inputs = (
    flag: string,
    readers: typeof MAP_READERS | typeof ROUTE_READERS,
  ): Record<string, string>[] =>
    readers.map(({ name, extensions }) => ({ name, flag, extensions: extensions.join(' ') }));
  return [
    ...ENTRANT_SOURCES.flatMap(({ name, listing }) =>
      listing ? [{ name, title: listing.title, lines: listing.lines() }] : [],
    ),
    {
      name: 'queries',
      title: 'Queries that each pathfinder supports; one without field is asked once for each unit',
      lines: entrants
        .filter(({ kind }) => kind === PLAIN_KIND.name)
        .map(({ id, supports = [] }) => ({ id, supports: supports.join(', ') || NONE })),
    },
    {
      name: 'parameters',
      title: 'Parameters, which follow an id: astar:weight=1.5, genetic:population=200:seed=3',
      lines: entrants.flatMap(parameterLines),
    },
    { name: 'maps', title: 'Built-in maps (--map)', lines: builtIns('maps') },
    { name: 'routes', title: 'Built-in routes (--routes)', lines: builtIns('routes') },
    { name: 'studies', title: 'Built-in studies (run --config)', lines: builtIns('studies') },
    {
      name: 'runs',
      title: "Built-in runs (compare, export, report), measured by the PetWars study's authors, in Python",
      lines: BUILT_IN_RUNS.map((name) => ({ name })),
    },
    {
      name: 'inputs',
      title: 'Input formats',
      lines: [...inputs('--map', MAP_READERS), ...inputs('--routes', ROUTE_READERS)],
    },
    {
      name: 'outputs',
      title: 'Output formats (--format)',
      lines: Object.entries(EXPORTERS).map(([name, { summary }]) => ({ name, what: summary })),
    },
  ];
}

function toBlocks(all: readonly Section[]): DocumentBlock[] {
  return all.flatMap(({ title, lines }): DocumentBlock[] => {
    const head = Object.keys(lines[0]);
    const rows = lines.map((line) => ({ cells: Object.values(line) }));
    return [heading(title), { kind: 'table', head, textColumns: head.length, rows }];
  });
}
