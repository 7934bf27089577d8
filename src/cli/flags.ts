import { type Command, Option } from 'commander';
import type { OptionTable } from '../formats/options.js';

export function withFlags(command: Command, table: OptionTable): Command {
  for (const { flag, help, choices, excludes = [], isRepeatable } of Object.values(table)) {
    const option = new Option(flag, help).conflicts(excludes);
    if (choices) option.choices(choices);
    if (isRepeatable) option.argParser((value: string, earlier: string[] = []) => [...earlier, value]);
    command.addOption(option);
  }
  return command;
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
    return value === undefined ? [] : [name, String(value)];
  });
}
