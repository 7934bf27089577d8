// Every file that a command writes, apart from those of a result folder, goes through here.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { isResultFile } from '../../results/folder.js';
import { InputError } from '../../util/errors.js';
import { isFile } from '../../util/paths.js';
import { requireNoInput } from '../../util/source.js';
import { type Text, writeAtomically } from '../../util/write.js';

export type FileContent = string | Iterable<string>;

/** These extensions name a format, whether or not a given command can write it. */
const FORMAT_OF_EXTENSION: Readonly<Record<string, string>> = {
  '.csv': 'csv',
  '.json': 'json',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.tex': 'latex',
  ...Object.fromEntries(
    ['html', 'htm', 'pdf', 'svg', 'png', 'tsv', 'xls', 'xlsx', 'xml', 'yaml', 'yml'].map((name) => [
      `.${name}`,
      name,
    ]),
  ),
};

/** Returns `--format`, or else the format that the extension of `--out` names, or else the first of `formats`. */
export function chooseFormat<Format extends string>(
  formats: readonly Format[],
  { format, out = '' }: { format?: Format; out?: string },
): Format {
  const wanted = format ?? FORMAT_OF_EXTENSION[extname(out).toLowerCase()] ?? formats[0];
  const found = formats.find((own) => own === wanted);
  if (found !== undefined) return found;
  throw new InputError(
    `--out: this command cannot write a ${extname(out)} file; choose another name, or give --format: ${formats.join(', ')}`,
  );
}

/** Throws if the file has been read as an input, or belongs to a run. A slow command should call this before its work. */
export function requireReplaceable(file: string): void {
  if (isResultFile(file))
    throw new InputError(
      `${file}: only run and merge write the files of a result folder; choose another --out`,
    );
  requireNoInput(file);
}

export function writeOutputFiles(files: Record<string, Text>): Promise<void> {
  Object.keys(files).forEach(requireReplaceable);
  return writeAtomically(files);
}

/** A map or a route file may be someone's work, so only `force` replaces a different one. */
export function writeNewFiles(files: Record<string, FileContent>, force: boolean): Promise<void> {
  for (const [file, content] of Object.entries(files)) {
    requireReplaceable(file);
    if (!force && isFile(file) && !hasContent(file, content))
      throw new InputError(`${file}: already exists; choose another --out, or replace it with --force`);
  }
  return writeAtomically(files);
}

function hasContent(file: string, content: FileContent): boolean {
  const wanted = createHash('sha256');
  for (const piece of typeof content === 'string' ? [content] : content) wanted.update(piece);
  return wanted.digest().equals(createHash('sha256').update(readFileSync(file)).digest());
}
