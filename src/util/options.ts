import { z } from 'zod';
import { DataError, InputError, quote } from './errors.js';
import type { TargetKind } from './paths.js';
import { numeric, parse, strictObject } from './schema.js';

/** A spec gives an option's flag, help and schema. Its key in the table is the option's name in the library. */
export interface OptionSpec {
  /** The flag is written as `--help` shows it. */
  readonly flag: string;
  readonly help: string;
  readonly schema: z.ZodType;
  readonly choices?: readonly string[];
  /** The options with these keys cannot be given together with this one. */
  readonly excludes?: string[];
  readonly isRepeatable?: boolean;
  /** The option's value is a list with commas between, and the lists of a repeated flag add up. */
  readonly isCommaList?: boolean;
  /** The option's values are input files, which a stored run must be able to find again. */
  readonly namesFiles?: boolean;
  /** The option's values are `[LABEL=]FILE` or `[LABEL=]COMMAND`. */
  readonly labels?: TargetKind;
}

export type OptionTable = Readonly<Record<string, OptionSpec>>;

/** Options are what a caller passes, before they are checked. */
export type OptionsOf<Table extends OptionTable> = {
  -readonly [Key in keyof Table]?: z.input<Table[Key]['schema']>;
};

/** Settings are options that have been checked and given their defaults. */
export type SettingsOf<Table extends OptionTable> = z.output<
  z.ZodObject<{ [Key in keyof Table]: Table[Key]['schema'] }>
>;

/** This schema accepts one string or a list of strings. */
export type Texts = z.ZodType<string[], string | readonly string[]>;

export const count = (min: number, max: number): z.ZodType<number, number> =>
  numeric(z.number().int().min(min).max(max));
export const seed = count(0, Number.MAX_SAFE_INTEGER).default(1);
export const seconds = numeric(z.number().positive().max(1e6));

/** Parses a percentage to a fraction. The % sign is required, since 0.1 could mean a tenth or a thousandth. */
export const percentage = z.string().transform((text, context) => {
  const match = /^(\d+(?:\.\d+)?)\s*%$/.exec(text);
  if (match) return Number(match[1]) / 100;
  context.addIssue(`expected a percentage such as 10%, found ${quote(text)}`);
  return z.NEVER;
});

/** Declares a flag that takes no value. An option whose flag begins with `--no-` is on by default. */
export function toggle(flag: string, help: string): OptionSpec & { schema: z.ZodDefault<z.ZodBoolean> } {
  return { flag, help, schema: z.boolean().default(flag.startsWith('--no-')) };
}

/** Checks options, naming a bad one as the flag that a user types. */
export function parseOptions<Table extends OptionTable>(table: Table, options: unknown): SettingsOf<Table> {
  return asFlags(() => parse(schemaOf(table), options) as SettingsOf<Table>);
}

export function schemaOf(table: OptionTable): z.ZodObject {
  return strictObject(Object.fromEntries(Object.entries(table).map(([key, { schema }]) => [key, schema])));
}

/** Rewords an error in an option's value so that it names the flag. */
export function asFlags<Result>(check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof DataError) || error.path.length === 0) throw error;
    throw new InputError(`${flagOf(String(error.path[0]))}: ${error.reason}`);
  }
}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
