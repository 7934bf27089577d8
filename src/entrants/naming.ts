import { resolve } from 'node:path';
import type { TargetKind } from '../formats/labelled.js';

/** For each file or command, the part that tells it from the others: `alice` for `class/alice/bench.ts`. */
export function shortNames(targets: readonly string[], kind: TargetKind): string[] {
  const all = targets.map((target) =>
    (kind === 'file' ? resolve(target).split(/[\\/]/) : target.trim().split(/[\\/\s]+/)).map(
      (part, index, parts) => (index === parts.length - 1 ? part.replace(/(?<=.)\.[a-z]\w*$/i, '') : part),
    ),
  );
  const shareAt = (end: 0 | -1): boolean =>
    all.length > 0 && all.every((parts) => parts.length > 1 && parts.at(end) === all[0].at(end));
  while (shareAt(0)) for (const parts of all) parts.shift();
  while (shareAt(-1)) for (const parts of all) parts.pop();
  return all.map((parts) => asOneWord(parts.join('/')));
}

/** As `--algorithms` can name it. */
export function asOneWord(id: string): string {
  return id.replace(/[\s,]+/g, '-');
}
