import { resolve } from 'node:path';
import { asOneWord } from '../../util/messages.js';
import type { TargetKind } from '../../util/paths.js';

/** For each file or command, the part that tells it from the others: `alice` for `class/alice/bench.ts`. */
export function shortNames(targets: readonly string[], kind: TargetKind): string[] {
  const all = targets.map((target) =>
    (kind === 'file' ? resolve(target).split(/[\\/]/) : target.trim().split(/[\\/\s]+/)).map(
      (part, index, parts) => (index === parts.length - 1 ? part.replace(/(?<=.)\.[a-z]\w*$/i, '') : part),
    ),
  );
  while (all.length > 0 && all.every((parts) => parts.length > 1 && parts[0] === all[0][0]))
    for (const parts of all) parts.shift();
  const lead = (parts: readonly string[], length: number): string => parts.slice(0, length).join('/');
  return all.map((parts) => {
    let length = 1;
    while (
      length < parts.length &&
      all.some((other) => other !== parts && lead(other, length) === lead(parts, length))
    )
      length++;
    return asOneWord(lead(parts, length));
  });
}
