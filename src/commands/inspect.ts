import type { Command } from 'commander';
import { z } from 'zod';
import { lostInDefinition, mapToDefinition } from '../formats/json-map.js';
import {
  inspect,
  inspectionDocument,
  inspectionJson,
  inspectionSvg,
} from '../reports/inspection/inspection.js';
import { renderTerminal } from '../reports/terminal.js';
import { formatJson } from '../util/json.js';
import { type OptionTable, parseOptions, toggle } from '../util/options.js';
import { COMMON, withFlags } from './cli/flags.js';
import { examples, print, tell, warn } from './cli/output.js';
import { writeNewFiles, writeOutputFiles } from './cli/output-files.js';
import { loadOneMap } from './suite/maps.js';
import { MAP_HEADINGS, MAP_OPTIONS } from './suite/options.js';

const FORMATS = ['table', 'json'] as const;
const PIPE_COLUMNS = 200;

const OPTIONS = {
  ...MAP_OPTIONS,
  format: {
    flag: '--format <format>',
    help: 'how to print what was loaded (default: table)',
    choices: FORMATS,
    schema: z.enum(FORMATS).default('table'),
  },
  out: {
    flag: '--out <file>',
    help: 'FILE.svg draws the map; FILE.json converts it to our own format',
    schema: z
      .string()
      .regex(/\.(svg|json)$/i, 'the name must end in .svg or .json')
      .optional(),
  },
  force: toggle('--force', 'replace a different .json that is at --out'),
} satisfies OptionTable;

export function addInspect(program: Command): void {
  withFlags(program.command('inspect'), OPTIONS, {
    [COMMON]: ['map', 'format', 'out', 'force'],
    ...MAP_HEADINGS,
  })
    .summary('say what was loaded from a map, and draw it')
    .description(
      'Say what was loaded from a map: its size, the blocked cells and the rule behind them, what was ignored, and its regions.',
    )
    .addHelpText(
      'after',
      examples(
        'inspect --map level.tmx',
        'inspect --map level.tmx --collision-layer Trees --collision-layer Rocks --out level.svg',
        'inspect --map world.ldtk --level Cave --unit-size 2',
        'inspect --map mask.png --walkable light --out mask.json',
      ),
    )
    .action(inspectMap);
}

async function inspectMap(flags: unknown): Promise<void> {
  const settings = parseOptions(OPTIONS, flags);
  const { format, out, force } = settings;
  const level = await loadOneMap(settings, warn);
  const inspection = inspect(level);
  if (out !== undefined && /\.svg$/i.test(out)) await writeOutputFiles({ [out]: inspectionSvg(inspection) });
  else if (out !== undefined) {
    const loss = lostInDefinition(level.map);
    if (loss !== undefined) warn(`in ${out}, ${loss}`);
    await writeNewFiles({ [out]: formatJson(mapToDefinition(level.map), 2) }, force);
  }
  if (out !== undefined) tell(`Wrote ${out}`);
  await print((colour) => {
    if (format === 'json') return formatJson(inspectionJson(inspection), 1);
    const columns = process.stdout.isTTY ? process.stdout.columns || 80 : PIPE_COLUMNS;
    const drawing = out === undefined ? inspection.view.drawText(columns) : [];
    return (
      renderTerminal(inspectionDocument(inspection), colour) + drawing.map((line) => `${line}\n`).join('')
    );
  });
}
