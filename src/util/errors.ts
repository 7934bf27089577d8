import { distance } from 'fastest-levenshtein';

/**
 * An input error reports bad usage or bad input. Its message is complete: the CLI prints nothing else, and
 * exits with 2.
 */
export class InputError extends Error {
  override name = 'InputError';
}

export type DataPath = readonly (string | number)[];

/**
 * A data error is a fault inside a JSON-like value. The code that read the value from a file turns `path`
 * into a line number.
 */
export class DataError extends InputError {
  constructor(
    readonly path: DataPath,
    readonly reason: string,
    /**
     * `detail` continues `path` to the exact spot. The message leaves it out, because `reason` names that
     * spot already.
     */
    readonly detail: DataPath = [],
  ) {
    super(path.length === 0 ? reason : `${formatPath(path)}: ${reason}`);
  }
}

function formatPath(path: DataPath): string {
  const step = (key: string | number): string =>
    typeof key === 'string' && /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${quote(key)}]`;
  return path.map(step).join('').replace(/^\./, '');
}

/** Formats a value for a message: quoted, and cut short. */
export function quote(value: unknown): string {
  let text: string;
  try {
    text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? String(value));
  } catch {
    // The value is circular, or nested too deeply to print.
    text = `a value of type ${typeof value}`;
  }
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns the end of a message about an unknown word: the likely spelling, or else all the choices. */
export function suggest(word: string, choices: readonly string[]): string {
  const distanceTo = (choice: string): number =>
    distance(word.slice(0, 80).toLowerCase(), choice.toLowerCase());
  const [nearest] = [...choices].sort((a, b) => distanceTo(a) - distanceTo(b));
  const isClose = nearest !== undefined && distanceTo(nearest) <= Math.min(3, Math.ceil(nearest.length / 3));
  return isClose ? `did you mean ${quote(nearest)}?` : `expected one of: ${choices.join(', ')}`;
}

/** A warning tells the user of something that does not stop the command. */
export type Warn = (message: string) => void;
