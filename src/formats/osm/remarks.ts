import type { Source } from '../source.js';

const OPENING = '<remark';
const LONGEST_QUOTE = 300;

/** When Overpass runs out of time or memory, it still ends the file well, and only a remark tells. */
export async function requireWholeAnswer(source: Source, remarks: readonly string[]): Promise<void> {
  if (remarks.length === 0) return;
  const lines = await remarkLines(source);
  for (const [index, remark] of remarks.entries()) {
    if (!/error/i.test(remark)) continue;
    const words = remark
      .trim()
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .slice(0, LONGEST_QUOTE);
    source.doubt(
      {
        cause: `the file was cut short, since Overpass reports "${words}"`,
        remedy: 'run the query again with a higher [timeout:] or [maxsize:], or on a smaller area',
        assumed: 'the roads that it holds are taken for the whole map',
      },
      lines[index],
    );
  }
}

/** Takes a pass of its own, which only a file with a remark pays for. */
async function remarkLines(source: Source): Promise<number[]> {
  const lines: number[] = [];
  let line = 1;
  let rest = '';
  for await (const piece of source.pieces()) {
    const text = rest + piece;
    for (const [found] of text.matchAll(new RegExp(`\n|${OPENING}`, 'g'))) {
      if (found === OPENING) lines.push(line);
      else line++;
    }
    // A piece may end within the tag's name.
    rest = /<\w*$/.exec(text.slice(1 - OPENING.length))?.[0] ?? '';
  }
  return lines;
}
