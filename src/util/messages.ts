const MAX_LISTED = 12;

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Joins the items with commas, and counts those past `max` in place of listing them. */
export function formatList(items: readonly string[], max = MAX_LISTED): string {
  const rest = items.length > max ? [`and ${items.length - max} more`] : [];
  return [...items.slice(0, max), ...rest].join(', ');
}

/** Joins the items as a sentence does: "a, b and c". */
export function inProse(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Writes a repeatable flag once for each value, quoted so that it can be pasted into a shell. */
export function repeatFlag(flag: string, values: readonly string[]): string {
  return values.map((value) => `${flag} ${shellQuote(value)}`).join(' ');
}

export function shellQuote(word: string): string {
  // cmd knows only double quotes, and within them a literal one is written \".
  if (process.platform === 'win32')
    return /^[\w./:\\-]+$/.test(word) ? word : `"${word.replaceAll('"', '\\"')}"`;
  return /^[\w./:@+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Replaces the spaces and commas in an id, so that `--algorithms` can name it. */
export function asOneWord(id: string): string {
  return id.replace(/[\s,]+/g, '-');
}
