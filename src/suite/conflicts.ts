import { DRAWINGS } from '../problems/kinds.js';
import type { SuiteSettings } from './options.js';

/** The first option that cannot go with the others, and why. `spell` words a key as the user gave it. */
export function conflictIn(
  settings: SuiteSettings,
  spell: (key: string) => string,
): { key: string; message: string } | undefined {
  const has = (key: string): boolean => settings[key as keyof SuiteSettings] !== undefined;
  const rivals = [
    ['routes', 'randomRoutes'],
    [...DRAWINGS.map(({ name }) => name), 'unreachable'],
  ];
  for (const [key, other] of rivals.map((keys) => keys.filter(has)))
    if (other !== undefined)
      return { key, message: `${spell(key)} and ${spell(other)} exclude each other; give one` };
  const drawnOnly = DRAWINGS.filter(({ gather }) => gather === undefined).map(({ name }) => name);
  const key = has('randomRoutes') ? undefined : [...drawnOnly, 'within', 'unreachable'].find(has);
  return key === undefined
    ? undefined
    : { key, message: `${spell(key)} is for ${spell('randomRoutes')}, which is not given` };
}
