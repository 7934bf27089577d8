import { type Command, Option } from 'commander';
import { InputError, quote } from '../../util/errors.js';
import type { OptionTable } from '../../util/options.js';
import { warn } from './output.js';

const repeatable = new WeakSet<Option>();

/** These flags say what is run or checked. With one value dropped, a command would pass for something that it never looked at. */
const SUBJECT_FLAGS = [
  '--map',
  '--level',
  '--config',
  '--resume',
  '--shard',
  '--base',
  '--route',
  '--algorithm',
];

/** Adds a table's flags to a command. `headings` maps an option's key to the heading in `--help` that it begins. */
export function withFlags(
  command: Command,
  table: OptionTable,
  headings: Record<string, string> = {},
): Command {
  for (const [key, { flag, help, choices, excludes = [], isRepeatable, isCommaList }] of Object.entries(
    table,
  )) {
    if (key in headings) command.optionsGroup(headings[key]);
    const option = new Option(flag, help).conflicts(excludes);
    if (choices) option.choices(choices);
    if (isRepeatable)
      repeatable.add(option.argParser((value: string, earlier: string[] = []) => [...earlier, value]));
    if (isCommaList)
      repeatable.add(
        option.argParser((value: string, earlier?: string) => (earlier ? `${earlier},${value}` : value)),
      );
    command.addOption(option);
  }
  return command;
}

/** Commander silently keeps the last value of a repeated flag, so this function adds a warning or an error. */
export function watchRepeatedFlags(command: Command): void {
  for (const option of command.options) {
    const takesOneValue = (option.required || option.optional) && !option.variadic && !repeatable.has(option);
    const values: string[] = [];
    if (takesOneValue) command.on(`option:${option.name()}`, (value) => values.push(value));
    command.hook('preAction', () => {
      const distinct = [...new Set(values)];
      if (distinct.length < 2) return;
      const message = `${option.long} takes one value, and is given ${distinct.map(quote).join(' and ')}`;
      if (SUBJECT_FLAGS.includes(option.long ?? ''))
        throw new InputError(`${message}; run the command once for each`);
      warn(`${message}; the last one counts`);
    });
  }
}

/** Returns only the flags that were typed, since a default must not override a config or a resumed run's options. */
export function givenFlags(command: Command): Record<string, unknown> {
  const typed = Object.entries(command.opts()).filter(([key]) => command.getOptionValueSource(key) === 'cli');
  return Object.fromEntries(typed);
}

/** Returns the command-line arguments that give these settings. */
export function spellOptions(table: OptionTable, settings: Readonly<Record<string, unknown>>): string[] {
  return Object.entries(table).flatMap(([key, { flag }]) => {
    const [name] = flag.split(' ');
    const value = settings[key];
    if (typeof value === 'boolean') return value === name.startsWith('--no-') ? [] : [name];
    return [value ?? []].flat().flatMap((item) => [name, String(item)]);
  });
}
