import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { InputError } from '../util/errors.js';
import { TOOL_VERSION } from '../util/version.js';
import { watchRepeatedFlags } from './cli/flags.js';
import { examples, print, tell } from './cli/output.js';

/** Loading every command takes longer than most commands run, so only help and usage errors load more than one. */
const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  run: async () => (await import('./run/command.js')).addRun,
  export: async () => (await import('./export.js')).addExport,
  compare: async () => (await import('./compare.js')).addCompare,
  gate: async () => (await import('./gate/command.js')).addGate,
  merge: async () => (await import('./merge.js')).addMerge,
  report: async () => (await import('./report.js')).addReport,
  inspect: async () => (await import('./inspect.js')).addInspect,
  trace: async () => (await import('./trace/command.js')).addTrace,
  check: async () => (await import('./check/command.js')).addCheck,
  generate: async () => (await import('./generate.js')).addGenerate,
  list: async () => (await import('./list.js')).addList,
};

export async function main(argv: readonly string[]): Promise<void> {
  // Left to itself, V8 lets garbage grow to four times what is in use. No entrant is timed in this process.
  if (!process.versions.bun) setFlagsFromString('--heap-growing-percent=30');
  // `print` handles its own write errors, and a closed stderr must not stop a run.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  let help = '';
  const program = new Command('petwars-bench')
    .description(
      'Which pathfinder is fastest and correct on my map, and did my change or my machine alter that?',
    )
    .version(TOOL_VERSION)
    .configureHelp({ helpWidth: Math.min(100, process.stdout.columns ?? 100) })
    .configureOutput({
      writeOut: (text) => {
        help += text;
      },
    })
    .exitOverride()
    .addHelpText(
      'after',
      examples(
        'run --label laptop --out results/laptop',
        'export results/laptop --out laptop.csv',
        'compare results/laptop results/desktop',
        'inspect --map level.tmx',
        'run --map level.json --random-routes 100',
        'run --help',
      ),
    )
    .addHelpText(
      'after',
      '\nExit codes: 0 fine; 1 a wrong, crashed or timed-out row, or a failed gate; 2 bad usage or input;\n3 it could not decide, or measured nothing.',
    );
  const names = Object.hasOwn(COMMANDS, argv[2]) ? [argv[2]] : Object.keys(COMMANDS);
  for (const name of names) (await COMMANDS[name]())(program);
  for (const command of program.commands) watchRepeatedFlags(command);
  try {
    await program.parseAsync(rejoinNumbers(argv)).finally(() => help && print(() => help));
  } catch (error) {
    if (error instanceof InputError) tell(`error: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}

/** A Windows shim may pass 1,8 as two words. No command takes a bare number after a place, so they belong together. */
function rejoinNumbers(argv: readonly string[]): string[] {
  const words: string[] = [];
  for (const word of argv) {
    const continuesPlace =
      /^--(from|to|distances|within)$/.test(words.at(-2) ?? '') && /^-?[\d.]+$/.test(word);
    words.push(continuesPlace ? `${words.pop()},${word}` : word);
  }
  return words;
}
