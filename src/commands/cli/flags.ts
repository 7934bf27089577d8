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

/** The first heading of a long help has what most users need. */
export const COMMON = 'Common options:';

/** Each heading of `--help` has the keys of its options, in order. An option is under the first heading that has it. */
type Headings = Readonly<Record<string, readonly string[]>>;

/** Adds a table's flags to a command. Flags that are under no heading come last. */
export function withFlags(command: Command, table: OptionTable, headings: Headings = {}): Command {
  const groups = Object.entries(headings);
  if (groups.length > 0) command.optionsGroup('Other options:').helpOption('-h, --help');
  for (const key of new Set([...Object.values(headings).flat(), ...Object.keys(table)])) {
    const { flag, help, choices, excludes = [], isRepeatable, isCommaList } = table[key];
    const option = new Option(flag, help).conflicts(excludes);
    const [heading] = groups.find(([, keys]) => keys.includes(key)) ?? [];
    if (heading) option.helpGroup(heading);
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
