/** Writes a repeatable flag once for each value, quoted so that it can be pasted into a shell. */
export function spelt(flag: string, values: readonly string[]): string {
  return values.map((value) => `${flag} ${shellWord(value)}`).join(' ');
}

export function shellWord(word: string): string {
  // cmd knows only double quotes, and within them a literal one is written \".
  if (process.platform === 'win32')
    return /^[\w./:\\-]+$/.test(word) ? word : `"${word.replaceAll('"', '\\"')}"`;
  return /^[\w./:@+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
