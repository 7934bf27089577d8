// A failure as files, and as a command that replays it.

import { join } from 'node:path';
import type { MapDefinition } from '../../maps/definition.js';
import type { Entrant } from '../../measure/entrants/entrant.js';
import { formatJson } from '../../util/json.js';
import { asOneWord, shellQuote } from '../../util/messages.js';
import { splitId } from '../../util/parameters.js';
import { joinLabel } from '../../util/paths.js';
import { writeAtomically } from '../../util/write.js';
import type { Failure } from './checker.js';

export const EVIDENCE_FILES = { map: 'map.json', routes: 'routes.json' };

export async function saveFailure({ definition, routes }: Failure, folder: string): Promise<void> {
  const named = routes.map(({ start, goal }, index) => ({
    name: index === routes.length - 1 ? 'fails' : `before-${index + 1}`,
    start,
    goal,
  }));
  const map = definition ? EVIDENCE_FILES.map : undefined;
  await writeAtomically({
    ...(definition && {
      [join(folder, EVIDENCE_FILES.map)]: formatJson(withoutUnusedSymbols(definition), 2),
    }),
    [join(folder, EVIDENCE_FILES.routes)]: formatJson({ ...(map && { map }), routes: named }, 2),
  });
}

export function withoutUnusedSymbols(map: MapDefinition): MapDefinition {
  if (map.type === 'graph') return map;
  const used = Object.entries(map.legend ?? {}).filter(([symbol]) =>
    map.rows.some((row) => row.includes(symbol)),
  );
  return { ...map, legend: Object.fromEntries(used) };
}

/** `mapFlags` load the map, where it was not saved. */
export function replayCommand(
  { id, foreign }: Entrant,
  folder: string,
  mapFlags: readonly string[],
  timeoutSeconds: number,
): string {
  const label = asOneWord(id);
  const entry = foreign?.given
    ? [foreign.given[0], joinLabel({ label: splitId(label)[0], target: foreign.given[1] })]
    : [];
  const once = ['--no-prime', '--warmup', '0', '--runs', '1', '--timeout', String(timeoutSeconds)];
  const words = [
    '--routes',
    join(folder, EVIDENCE_FILES.routes),
    ...mapFlags,
    ...entry,
    '--algorithms',
    label,
    ...once,
  ];
  return `npx petwars-bench run ${words.map(shellQuote).join(' ')}`;
}
