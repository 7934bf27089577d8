import type { Command } from 'commander';
import { z } from 'zod';
import { type OptionTable, parseOptions, percentage, seconds } from '../../util/options.js';
import { splitLabel } from '../../util/paths.js';
import { addInputFiles } from '../../util/source.js';
import { COMMON, withFlags } from '../cli/flags.js';
import { examples, interruptionSignal, outputOptions, print, tell, UNDECIDED, warn } from '../cli/output.js';
import { chooseFormat, requireReplaceable } from '../cli/output-files.js';
import { RUN_OPTIONS } from '../run/options.js';
import { MAP_HEADINGS, ROUTE_HEADINGS, SUITE_OPTIONS } from '../suite/options.js';
import { GATE_FORMATS, verdictLine } from './formats.js';
import { Gate } from './gate.js';
import type { GateVerdict } from './verdict.js';

const FORMATS = Object.keys(GATE_FORMATS) as (keyof typeof GATE_FORMATS)[];
const EXIT_CODES: Record<GateVerdict, number> = {
  passed: 0,
  new: 0,
  slower: 1,
  wrong: 1,
  undecided: UNDECIDED,
};

const OPTIONS = {
  plugin: {
    flag: '--plugin <file>',
    help: 'your pathfinder, as it stands',
    isRepeatable: true,
    schema: z.array(z.string()).length(1, 'gate takes one plug-in; run it once for each'),
  },
  base: {
    flag: '--base <ref|file>',
    help: 'a git revision to take the same plug-in from, or another file',
    schema: z.string().min(1),
  },
  ...SUITE_OPTIONS,
  maxSlowdown: {
    flag: '--max-slowdown <percent>',
    help: 'the slowdown that passes (default: 2%)',
    schema: percentage.default(0.02),
  },
  maxPrepare: {
    flag: '--max-prepare <percent>',
    help: "the rise in preparation's time or memory that passes, beyond 20 ms or 5 MB (default: 50%)",
    schema: percentage.default(0.5),
  },
  maxExpanded: {
    flag: '--max-expanded <percent>',
    help: 'the rise in expanded vertices that passes (default: any)',
    schema: percentage.optional(),
  },
  budget: {
    flag: '--budget <seconds>',
    help: 'after this long it gives up, with exit code 3 (default: 60)',
    schema: seconds.default(60),
  },
  timeout: RUN_OPTIONS.timeout,
  prepareTimeout: RUN_OPTIONS.prepareTimeout,
  ...outputOptions(FORMATS),
} satisfies OptionTable;

export function addGate(program: Command): void {
  withFlags(program.command('gate'), OPTIONS, {
    [COMMON]: ['plugin', 'base', 'map', 'routes', 'randomRoutes', 'format', 'out'],
    'To change what passes:': [
      'maxSlowdown',
      'maxPrepare',
      'maxExpanded',
      'budget',
      'timeout',
      'prepareTimeout',
    ],
    ...ROUTE_HEADINGS,
    ...MAP_HEADINGS,
  })
    .summary('did my change make my pathfinder wrong or slower?')
    .description(
      'Verify a plug-in, and race it against itself at a git revision. Exits with 1 if it is wrong or slower, and 3 if it cannot tell.',
    )
    .addHelpText(
      'after',
      examples(
        'gate --plugin src/nav/bench.ts --base main --map level.tmx --random-routes 200',
        'gate --plugin new.js --base old.js --max-slowdown 5% --format json',
      ),
    )
    .action(gate);
}

async function gate(flags: unknown): Promise<void> {
  const { plugin, base, format: givenFormat, out, ...rest } = parseOptions(OPTIONS, flags);
  const format = chooseFormat(FORMATS, { format: givenFormat, out });
  const { maxSlowdown, maxPrepare, maxExpanded, budget, timeout, prepareTimeout, ...suite } = rest;
  const interruption = interruptionSignal();
  const { target } = splitLabel(plugin[0], 'file');
  addInputFiles(...[target, base, suite.map, suite.routes].flat().filter((name) => typeof name === 'string'));
  if (out !== undefined) requireReplaceable(out);
  const settings = {
    plugin: target,
    base,
    suite,
    maxSlowdown,
    maxPrepare,
    maxExpanded,
    budget,
    timeout,
    prepareTimeout,
  };
  const result = await new Gate(settings, warn, interruption).run();
  if (interruption.aborted) {
    process.exitCode = interruption.reason;
    return;
  }
  await print((colour) => GATE_FORMATS[format](result, colour), out);
  // In CI, the output often goes to the job's summary, and the log should say why the step failed.
  if (out !== undefined || format === 'markdown') tell(verdictLine(result));
  process.exitCode = EXIT_CODES[result.verdict];
}
