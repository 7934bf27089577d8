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

/** `headings` has, by key, the heading in `--help` that begins with that flag. */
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

/** Commander keeps the last value of such a flag, without a word. */
export function watchRepeatedFlags(command: Command): void {
  for (const option of command.options) {
    const takesOneValue = (option.required || option.optional) && !option.variadic && !repeatable.has(option);
    const values: string[] = [];
    if (takesOneValue) command.on(`option:${option.name()}`, (value) => values.push(value));
    command.hook('preAction', () => {
      const distinct = [...new Set(values)];
      if (distinct.length < 2) return;
      const fault = `${option.long} takes one value, and is given ${distinct.map(quote).join(' and ')}`;
      if (SUBJECT_FLAGS.includes(option.long ?? ''))
        throw new InputError(`${fault}; run the command once for each`);
      warn(`${fault}; the last one counts`);
    });
  }
}

/** Only those that were typed: a resumed run must not take a default for a wish. */
export function givenFlags(command: Command): Record<string, unknown> {
  const typed = Object.entries(command.opts()).filter(([key]) => command.getOptionValueSource(key) === 'cli');
  return Object.fromEntries(typed);
}

/** The words that give these settings again. */
export function spellOptions(table: OptionTable, settings: Readonly<Record<string, unknown>>): string[] {
  return Object.entries(table).flatMap(([key, { flag }]) => {
    const [name] = flag.split(' ');
    const value = settings[key];
    if (typeof value === 'boolean') return value === name.startsWith('--no-') ? [] : [name];
    return [value ?? []].flat().flatMap((item) => [name, String(item)]);
  });
}
